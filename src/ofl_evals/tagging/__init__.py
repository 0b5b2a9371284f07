"""Gives every move its tags."""

from typing import Protocol

from ofl_evals.codebook import Codebook
from ofl_evals.tagging.local import LocalTagger, load_tagger
from ofl_evals.tagging.moves import Sentence, sentences_of, turn_tags, with_labels
from ofl_evals.tagging.segment import segment
from ofl_evals.types import Conversation

__all__ = ["LocalTagger", "Sentence", "Tagger", "load_tagger", "segment", "sentences_of", "turn_tags", "with_labels"]


class Tagger(Protocol):
    codebook: Codebook
    fingerprint: str

    def tag(self, conversation: Conversation) -> Conversation:
        """A copy of an anonymized conversation with its moves found and tagged."""
