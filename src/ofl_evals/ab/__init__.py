"""Tests whether one set of conversations is nearer to a method than another."""

from ofl_evals.ab.results import AbResult
from ofl_evals.ab.testing import ab_test
from ofl_evals.ab.view import write_view

__all__ = ["AbResult", "ab_test", "write_view"]
