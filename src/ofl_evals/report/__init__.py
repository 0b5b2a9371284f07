"""The HTML report: one file that opens offline."""

from ofl_evals.report.document import render, write_report

__all__ = ["render", "write_report"]
