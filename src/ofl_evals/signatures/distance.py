"""The distance between signatures, with chance taken out, and its interval."""

from typing import NamedTuple

import numpy as np

from ofl_evals.signatures.counting import Floats, Tally, counts_of
from ofl_evals.signatures.types import Interval
from ofl_evals.signatures.yardstick import Yardstick
from ofl_evals.stats import t_critical

_NEVER_CHANCE = 0.15
"""This part of a squared distance always stays, so that a few moves never match a method perfectly."""
_UNSEEN = 1.0
"""The noise of a move that the conversation was too short to show, which the jackknife cannot know of."""


class Estimate(NamedTuple):
    """Where a conversation lies, and how far chance could have moved it."""

    shares: Floats
    point: Floats
    noise: Floats
    """The covariance of `point`."""
    freedom: float
    """The degrees of freedom behind `noise`."""
    moves: int
    """In the dimension that has fewest."""
    present: Floats
    """1 for the columns of the dimensions that have moves."""


class Distance(NamedTuple):
    value: float
    interval: Interval
    by_dimension: dict[str, float]
    gap: Floats


def estimate(tallies: dict[str, Tally], yardstick: Yardstick) -> Estimate:
    parts = list(tallies.values())
    counts = counts_of(tallies)
    point, replicates = yardstick.place(counts), yardstick.place(np.hstack([part.replicates for part in parts]))
    present, widths = yardstick.present(counts), [len(part.counts) for part in parts]
    inflation = np.repeat([1 / part.left_out - 1 for part in parts], widths) * present
    sizes = np.repeat([max(len(part.weights), 1) for part in parts], widths)
    centre = replicates.mean(axis=0)
    deviations = (replicates - centre) * np.sqrt(inflation / len(replicates))
    unseen = np.diag(present * _UNSEEN * yardstick.reach / sizes**2)
    seen = [part for part in parts if len(part.weights)]
    return Estimate(
        shares=yardstick.shares(counts),
        point=point - inflation * (centre - point),
        noise=deviations.T @ deviations + unseen,
        freedom=1.5 * min((1 / part.left_out - 1 for part in seen), default=1),
        moves=min((len(part.weights) for part in seen), default=0),
        present=present,
    )


def distance_between(own: Estimate, other: Estimate | Floats, yardstick: Yardstick) -> Distance:
    """`other` is another conversation, or a reference's shares, which are taken as exact."""
    if isinstance(other, Estimate):
        point, present, noise, freedom = (
            other.point,
            other.present,
            own.noise + other.noise,
            min(own.freedom, other.freedom),
        )
    else:
        point, present, noise, freedom = yardstick.place(other), yardstick.present(other), own.noise, own.freedom
    present = present * own.present
    gap, noise = (own.point - point) * present, noise * np.outer(present, present)
    squared = max(gap @ gap - noise.trace(), _NEVER_CHANCE * gap @ gap)
    parts = {
        name: max((gap**2 - noise.diagonal())[columns].sum(), _NEVER_CHANCE * (gap**2)[columns].sum())
        for name, columns in yardstick.dimensions.items()
        if present[columns].any()
    }
    total = sum(parts.values()) or 1
    value, (low, high) = float(squared**0.5), _interval(gap, noise, freedom)
    return Distance(
        value=round(value, 4),
        interval=(round(min(low, value), 4), round(max(high, value), 4)),
        by_dimension={name: round(float(squared * part / total) ** 0.5, 4) for name, part in parts.items()},
        gap=gap,
    )


def _interval(gap: Floats, noise: Floats, freedom: float) -> Interval:
    """The true distances D that could well have given this gap.

    The squared gap has mean D² + tr(noise) and variance 4 D² s² + 2 tr(noise²), where s² is the noise along the
    gap. Setting its deviation to the critical value gives a quadratic in D².
    """
    squared = max(gap @ gap - noise.trace(), 0)
    along = gap @ noise @ gap / max(gap @ gap, 1e-12)
    critical = t_critical(freedom) ** 2
    middle = squared + 2 * critical * along
    half = (middle**2 - squared**2 + 2 * critical * (noise**2).sum()) ** 0.5
    return float(max(middle - half, 0) ** 0.5), float((middle + half) ** 0.5)
