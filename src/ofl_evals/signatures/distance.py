"""The distance between signatures, and its interval."""

from typing import NamedTuple

import numpy as np

from ofl_evals.signatures.counting import Floats, Tally, to_shares
from ofl_evals.signatures.types import Interval
from ofl_evals.types import Shares

_FLOOR = 0.01
_WEIGHTS = {"who": 0.3}


class Yardstick:
    """Turns counts into points, between which the distance is the straight line."""

    def __init__(self, layout: Shares) -> None:
        self.columns = [(name, tag) for name, tags in layout.items() for tag in tags]
        owners = np.array([name for name, _ in self.columns])
        self.dimensions = {name: owners == name for name in layout}
        self.scale = np.array([_WEIGHTS.get(name, 1) for name, _ in self.columns]) / 2

    def row(self, counts: Shares) -> Floats:
        return np.array([counts.get(name, {}).get(tag, 0.0) for name, tag in self.columns])

    def shares(self, counts: Floats) -> Floats:
        return np.concatenate([to_shares(counts[..., own]) for own in self.dimensions.values()], axis=-1)

    def place(self, counts: Floats) -> Floats:
        return np.asarray(np.sqrt(self.shares(counts) + _FLOOR) * self.scale)

    def present(self, counts: Floats) -> Floats:
        """1 for the columns of each dimension that has any count."""
        return np.asarray(
            sum(own * (counts[..., own].sum(axis=-1, keepdims=True) > 0) for own in self.dimensions.values())
        )


class Estimate(NamedTuple):
    """Where a conversation lies, and how far chance could have moved it."""

    point: Floats
    noise: Floats
    """The covariance of `point`."""
    freedom: float


def estimate(tallies: dict[str, Tally], yardstick: Yardstick) -> Estimate:
    parts = [tallies[name] for name in yardstick.dimensions]
    point = yardstick.place(np.concatenate([part.counts for part in parts]))
    replicates = yardstick.place(np.hstack([part.replicates for part in parts]))
    inflation = np.concatenate([np.full(len(part.counts), 1 / part.left_out - 1) for part in parts])
    centre = replicates.mean(axis=0)
    deviations = (replicates - centre) * np.sqrt(inflation / len(replicates))
    return Estimate(point - inflation * (centre - point), deviations.T @ deviations, 1.5 * float(inflation.min()))


def interval_of(gap: Floats, noise: Floats, freedom: float) -> Interval:
    """The true distances that could well have given this one."""
    squared = gap @ gap - noise.trace()
    along = gap @ noise @ gap / max(gap @ gap, 1e-12)
    critical = (1.96 + 2.4 / freedom + 3 / freedom**2) ** 2
    middle = squared + 2 * critical * along
    half = max(middle**2 - squared**2 + 2 * critical * (noise**2).sum(), 0) ** 0.5
    return float(max(middle - half, 0) ** 0.5), float(max(middle + half, 0) ** 0.5)
