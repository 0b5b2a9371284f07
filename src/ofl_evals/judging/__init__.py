"""Judges turns and conversations against rubrics, and calibrates judges to people's labels."""

from ofl_evals.judging.calibration import Calibration
from ofl_evals.judging.fitting import Calibrated, calibrate, preview_calibrating, save_calibration
from ofl_evals.judging.labels import Labels
from ofl_evals.judging.pack_files import save_pack
from ofl_evals.judging.packs import Pack, load_pack, sample_pack
from ofl_evals.judging.results import Result
from ofl_evals.judging.rubric import Point, Rubric, load_rubric
from ofl_evals.judging.scoring import Judgement, judge, judge_conversations, preview_judging

__all__ = [
    "Calibrated",
    "Calibration",
    "Judgement",
    "Labels",
    "Pack",
    "Point",
    "Result",
    "Rubric",
    "calibrate",
    "judge",
    "judge_conversations",
    "load_pack",
    "load_rubric",
    "preview_calibrating",
    "preview_judging",
    "sample_pack",
    "save_calibration",
    "save_pack",
]
