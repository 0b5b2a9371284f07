"""Writes anonymized, tagged conversations in the forms that other tools read."""

from ofl_evals.exports.exporting import KINDS, Exported, export

__all__ = ["KINDS", "Exported", "export"]
