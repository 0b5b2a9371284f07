"""A conversation against references: distances, gaps and how far to rely on them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ofl_evals.codebook import Codebook
from ofl_evals.signatures.counting import Floats, tally
from ofl_evals.signatures.distance import Yardstick, estimate, interval_of
from ofl_evals.signatures.types import Gap, Match, Verdict
from ofl_evals.types import Conversation, Shares

if TYPE_CHECKING:
    from ofl_evals.references import Reference


class Ranking(NamedTuple):
    matches: list[Match]
    """Nearest first."""
    verdict: Verdict


def distances_to(counts: Floats, reference: "Reference") -> Floats:
    """The distance of each row of counts, whose columns are `codebook.columns()`. Chance is not taken out."""
    yardstick = Yardstick(reference.signature.shares)
    gaps = yardstick.place(counts) - yardstick.place(yardstick.row(reference.signature.shares))
    return np.asarray(np.linalg.norm(gaps * yardstick.present(counts), axis=-1))


def distance_to(counts: Shares, reference: "Reference") -> float:
    """The distance of counts or shares, over the dimensions that have any. Chance is not taken out."""
    return float(distances_to(Yardstick(reference.signature.shares).row(counts), reference))


def rank(conversation: Conversation, codebook: Codebook, references: Sequence["Reference"]) -> Ranking:
    """Compares a tagged conversation with references that its own tagger built."""
    tallies = tally(conversation, codebook)
    moves = min(len(part.weights) for part in tallies.values())
    if not references or not moves:
        return Ranking(
            [], Verdict(too_short=True, nothing_near=False, too_close_to_call=[], words="Nothing to compare.")
        )
    yardstick = Yardstick(references[0].signature.shares)
    own = estimate(tallies, yardstick)
    shares = yardstick.shares(np.concatenate([part.counts for part in tallies.values()]))
    matches = []
    for reference in references:
        theirs = yardstick.row(reference.signature.shares)
        gap = own.point - yardstick.place(theirs)
        squares = gap**2 - own.noise.diagonal()
        distance = max(squares.sum(), 0) ** 0.5
        gaps = [
            Gap(
                dimension=name,
                tag=tag,
                share=shares[i],
                reference_share=theirs[i],
                words=f"{tag}: {shares[i]:.0%} here, {theirs[i]:.0%} in {reference.title}.",
            )
            for i in np.argsort(-squares)[:3]
            for name, tag in [yardstick.columns[i]]
        ]
        matches.append(
            Match(
                reference=reference.id,
                title=reference.title,
                distance=distance,
                interval=interval_of(gap, own.noise, own.freedom),
                provenance=reference.provenance,
                similarity=0.5 ** ((distance / reference.typical_distance / 2) ** 2),
                by_dimension={
                    name: max(squares[columns].sum(), 0) ** 0.5 for name, columns in yardstick.dimensions.items()
                },
                gaps=gaps,
            )
        )
    matches.sort(key=lambda match: match.distance)
    words = f"The nearest method is {matches[0].title}."
    return Ranking(matches, Verdict(too_short=moves < 20, nothing_near=False, too_close_to_call=[], words=words))
