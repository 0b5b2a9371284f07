"""Counts tags into signatures, and measures how far apart signatures are."""

from ofl_evals.signatures.counting import move_weights, signature_of
from ofl_evals.signatures.ranking import Ranking, contrast, distance_to, distances_to, plain_distances_to, rank
from ofl_evals.signatures.types import Contrast, Gap, Match, Signature, Verdict

__all__ = [
    "Contrast",
    "Gap",
    "Match",
    "Ranking",
    "Signature",
    "Verdict",
    "contrast",
    "distance_to",
    "distances_to",
    "move_weights",
    "plain_distances_to",
    "rank",
    "signature_of",
]
