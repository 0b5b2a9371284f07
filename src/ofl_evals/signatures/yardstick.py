"""The space in which signatures are compared."""

import numpy as np

from ofl_evals.codebook import Codebook
from ofl_evals.signatures.counting import Floats, to_shares
from ofl_evals.signatures.types import Signature
from ofl_evals.types import Shares

USUAL_DISTANCE = 0.12
_FLOOR = 0.01
_WEIGHTS = {"who": 0.3}


class Yardstick:
    """Turns counts into points, between which the distance is the straight line."""

    def __init__(self, layout: Shares) -> None:
        self.columns = [(name, tag) for name, tags in layout.items() for tag in tags]
        owners = np.array([name for name, _ in self.columns])
        self.dimensions = {name: owners == name for name in layout}
        self.scale = np.array([_WEIGHTS.get(name, 1) for name, _ in self.columns]) / 2
        self.reach = self.scale**2 / 4

    def row(self, counts: Shares) -> Floats:
        return np.array([counts.get(name, {}).get(tag, 0.0) for name, tag in self.columns])

    def shares(self, counts: Floats) -> Floats:
        return np.concatenate([to_shares(counts[..., own]) for own in self.dimensions.values()], axis=-1)

    def place(self, counts: Floats) -> Floats:
        return np.asarray(np.sqrt(self.shares(counts) + _FLOOR) * self.scale)

    def present(self, counts: Floats) -> Floats:
        """1 for the columns of each dimension that has any count."""
        has_counts = (own * (counts[..., own].sum(axis=-1, keepdims=True) > 0) for own in self.dimensions.values())
        return np.asarray(sum(has_counts), dtype=float)

    def blame(self, ours: Floats, theirs: Floats) -> Floats:
        """Each tag's part of the squared distance between two rows of shares."""
        return np.asarray((self.place(ours) - self.place(theirs)) ** 2 * self.present(ours) * self.present(theirs))


def yardstick_for(source: Codebook | Signature) -> Yardstick:
    if isinstance(source, Signature):
        return Yardstick(source.shares)
    return Yardstick({name: dict.fromkeys(dimension.tags, 0.0) for name, dimension in source.dimensions.items()})
