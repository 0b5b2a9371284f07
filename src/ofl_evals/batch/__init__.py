"""Processes files and folders into an output folder, on one core, all of them, or a cluster."""

from ofl_evals.batch.run import Outcome, Preview, preview, process

__all__ = ["Outcome", "Preview", "preview", "process"]
