"""Chooses the facilitators from what the speakers do, with the weights that training/facilitator.py fits."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ofl_evals.speakers.conduct import Features, conduct_of
from ofl_evals.speakers.role_labels import hint_of
from ofl_evals.types import Conversation

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_HINT_WEIGHT = 5.0
"""In log-odds: a label such as `Host` settles a doubtful case, and yields to clear behaviour."""


class Weights(NamedTuple):
    leads: Features
    """The speaker with the highest sum leads."""
    co_leads: Features
    """Another speaker whose sum is above zero facilitates too."""


@cache
def shipped_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


def detect_facilitators(conversation: Conversation, candidates: Mapping[str, Sequence[str]]) -> list[str]:
    """Those of the candidates, each given with their labels, who act as facilitators. The main one comes first."""
    hints = {name: hint_of(labels[0]) for name, labels in candidates.items()}
    return choose(conduct_of(conversation), hints, shipped_weights())


def choose(conduct: Mapping[str, Features], hints: Mapping[str, int], weights: Weights) -> list[str]:
    leads = {name: weighted(conduct[name], weights.leads) + _HINT_WEIGHT * hint for name, hint in hints.items()}
    leader, *others = sorted(leads, key=leads.__getitem__, reverse=True)
    partners = [
        name
        for name in others
        if weighted(beside(conduct[name], conduct[leader], weights.leads), weights.co_leads)
        + _HINT_WEIGHT / 2 * hints[name]
        > 0
    ]
    # Somebody has to be facilitated.
    return [leader, *partners[: max(0, len(conduct) - 2)]]


def beside(features: Features, leader: Features, leads: Features) -> Features:
    """A speaker's features as a second facilitator, who also trails the first by little."""
    return features | {"trails_by": weighted(leader, leads) - weighted(features, leads), "constant": 1.0}


def weighted(features: Features, weights: Features) -> float:
    return sum(weight * features[name] for name, weight in weights.items())
