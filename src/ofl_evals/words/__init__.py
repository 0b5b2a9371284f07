"""The word model: which words name a person, a place or an organisation, and where sentences start."""

from ofl_evals.words.model import Reading, read_words, sentence_starts

__all__ = ["Reading", "read_words", "sentence_starts"]
