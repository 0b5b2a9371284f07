"""Replaces names and personal data with labels."""

from ofl_evals.privacy.anonymizer import anonymize, anonymize_conversation
from ofl_evals.privacy.name_map import load_name_map, write_name_map
from ofl_evals.privacy.phrases import read_phrases
from ofl_evals.privacy.records import Anonymized, PrivacyOptions, Replacement

__all__ = [
    "Anonymized",
    "PrivacyOptions",
    "Replacement",
    "anonymize",
    "anonymize_conversation",
    "load_name_map",
    "read_phrases",
    "write_name_map",
]
