"""A flat map of how references relate."""

from collections.abc import Sequence

import numpy as np

from ofl_evals.references.types import Reference
from ofl_evals.signatures.distance import Yardstick
from ofl_evals.signatures.types import Signature

Point = tuple[float, float]


class MethodMap:
    """References on a plane, in units of distance."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self._yardstick = Yardstick(references[0].signature.shares)
        places = np.array([self._yardstick.place(self._yardstick.row(r.signature.shares)) for r in references])
        self._centre = places.mean(axis=0)
        self._axes = np.linalg.svd(places - self._centre)[2][:2].T
        self.points: dict[str, Point] = {r.id: self.locate(r.signature) for r in references}
        self.too_close: list[tuple[str, str]] = [
            (a.id, b.id)
            for i, a in enumerate(references)
            for j, b in enumerate(references[:i])
            if np.linalg.norm(places[i] - places[j]) < (a.typical_distance + b.typical_distance) / 2
        ]
        """Pairs that one conversation often cannot tell apart."""

    def locate(self, signature: Signature) -> Point:
        """Where a conversation lies among the references."""
        x, y = (self._yardstick.place(self._yardstick.row(signature.shares)) - self._centre) @ self._axes
        return float(x), float(y)
