"""Replaces names and personal data with labels."""

from ofl_evals.privacy.anonymizer import anonymize, anonymize_conversation, write_name_map
from ofl_evals.privacy.records import Anonymized, PrivacyOptions, Replacement

__all__ = ["Anonymized", "PrivacyOptions", "Replacement", "anonymize", "anonymize_conversation", "write_name_map"]
