"""Whether a turn's moves are the ones that the conversation lacks, by the method's mix."""

import math
from collections.abc import Sequence

import numpy as np

from ofl_evals.references import Reference
from ofl_evals.rewards.scene import Said, Scene
from ofl_evals.signatures import move_weights, plain_distances_to
from ofl_evals.signatures.counting import Floats, to_shares
from ofl_evals.tagging import Sentence
from ofl_evals.types import Move

_ASSUMED_MOVES = 6
"""A conversation starts as if it had this many moves in the method's own mix, so that the first few do not rule."""
_FULL_MOVE_WORDS = 12
_HEARD_SENTENCES = 3


class Needs:
    """What one more move of each tag is worth to a conversation, in standard deviations of the method's own moves.

    A tag loses worth as it is used, so no single tag stays the best. A turn is worth the mean of its moves, so neither
    more moves nor a little of everything raise it.
    """

    def __init__(self, scene: Scene, reference: Reference) -> None:
        self._scene, tagger = scene, scene.tagger
        dimensions, columns = tagger.codebook.dimensions, tagger.codebook.columns()
        self._columns = columns
        led = [name for name, dimension in dimensions.items() if dimension.counts == "facilitators"] or list(dimensions)
        self._dimensions = np.array([[owner == name for owner, _ in columns] for name in led])
        aim = np.array([reference.signature.shares[name][tag] for name, tag in columns]) * self._dimensions.any(axis=0)
        so_far = _ASSUMED_MOVES * aim + self._weights(scene.sentences, scene.own_rows).sum(axis=0)
        gains = -(plain_distances_to(so_far + np.eye(len(columns)) * self._dimensions.any(axis=0), reference) ** 2)
        gains -= self._dimensions @ (aim * gains) @ self._dimensions
        self._worth = gains / math.sqrt(aim @ gains**2 + 1e-12)

    def met_by(self, said: Said) -> float:
        """From 0 to 1. A turn in the method's own mix gets one half, and one with no counted move gets 0."""
        heard = self._scene.sentences[-_HEARD_SENTENCES:]
        speaker = next((sentence.speaker for sentence in reversed(heard) if sentence.role == "facilitator"), "")
        sentences = heard + [sentence._replace(speaker=speaker) for sentence in said.sentences]
        sizes = np.array([min(len(words), _FULL_MOVE_WORDS) for words in said.words])
        counts = sizes @ self._weights(sentences, range(len(heard), len(sentences)))
        if not counts.any():
            return 0
        return (1 + math.tanh(to_shares(counts * self._dimensions).sum(axis=0) @ self._worth)) / 2

    def _weights(self, sentences: list[Sentence], rows: Sequence[int]) -> Floats:
        """What each of these sentences adds to a signature, a row for each."""
        tagger, columns = self._scene.tagger, self._columns
        labels = tagger.label(tagger.score(sentences, rows), rows) if rows else []
        found = (move_weights(Move.model_construct(start=0, end=0, **label), tagger.codebook) for label in labels)
        table = [[weights.get(name, {}).get(tag, 0.0) for name, tag in columns] for weights in found]
        return np.asarray(np.reshape(table, (-1, len(columns))) * self._dimensions.any(axis=0))
