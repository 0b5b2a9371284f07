"""Judges turns and conversations against rubrics, and calibrates judges to people's labels."""

from ofl_evals.judging.rubric import Point, Rubric, load_rubric

__all__ = ["Point", "Rubric", "load_rubric"]
