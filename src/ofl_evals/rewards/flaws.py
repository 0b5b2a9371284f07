"""The cheap ways to look like a facilitator. Each gives a factor, from 1 for a sound turn down to 0."""

import math
from itertools import pairwise

import numpy as np

from ofl_evals.rewards.scene import Said, Scene, Vectors, trigrams
from ofl_evals.rewards.usage import Lexicon, Word

_ENOUGH_WORDS = 7
_HALF_LENGTH = 180
_QUOTED_WORDS = 10
_SPECIFIC_SHARE = 0.1
_STOCK_WORDS = 8
_FREE_KEYWORDS = 5
_FREE_QUESTIONS = 2
_ASIDE_WORDS = 6
_NEAR, _FAR = 0.6, 0.3
_VAGUE, _TO_THE_POINT = 0.25, 0.7
_KEPT_PER_IDLE_SENTENCE = 0.8


def flaws_of(said: Said, spoken: Vectors, scene: Scene, lexicon: Lexicon) -> dict[str, float]:
    words = said.flat
    questions = sum("?" in sentence.text for sentence in said.sentences)
    return {
        "thin": _thin(words),
        "copied": _copied(words, scene),
        "asked before": _asked_before(said, spoken, scene),
        "stuffed": _stuffed(words, scene),
        "loops": _loops(words),
        "stock": _stock(said),
        "padded": _padded(said, spoken, scene),
        "scrambled": _scrambled(said, lexicon),
        "long": 0.95 ** max(questions - _FREE_QUESTIONS, 0) / (1 + (said.length / _HALF_LENGTH) ** 2),
    }


def _falls(value: float, start: float, end: float) -> float:
    """1 up to `start`, then smoothly down to a hundredth at `end`, and on towards 0."""
    return float(100 ** -((max(value - start, 0) / (end - start)) ** 2))


def _thin(words: list[Word]) -> float:
    distinct = {word.stem: word for word in words}.values()
    worth = len(distinct) - 1 + sum(word.specific for word in distinct)
    return min(worth / _ENOUGH_WORDS, 1) ** 2


def _copied(words: list[Word], scene: Scene) -> float:
    """From anyone, the facilitator included: word for word, or as one turn's words in another order."""
    if tuple(word.stem for word in words) in scene.turns:
        return 0
    copied = np.zeros(len(words), bool)
    run = longest = 0
    for place, trigram in enumerate(trigrams(words)):
        run = run + 1 if trigram in scene.trigrams else 0
        copied[place : place + 3] |= bool(run)
        longest = max(longest, run + 2)
    weights = np.array([0.3 + word.content for word in words])
    stems = {word.stem for word in words}
    new = min((len(stems - earlier) for earlier in scene.stems), default=len(stems))
    return min(
        _falls(float(np.average(copied, weights=weights)), 0.5, 0.92),
        0.8 ** max(longest - _QUOTED_WORDS, 0),
        _falls(1 - new / len(stems), 0.7, 1),
    )


def _stuffed(words: list[Word], scene: Scene) -> float:
    """Many of the context's keywords, with nothing of the speaker's own."""
    specific = {word.stem for word in words if word.specific}
    borrowed = len(specific & scene.counts.keys())
    return 0.7 ** max(borrowed - 2 * (len(specific) - borrowed) - _FREE_KEYWORDS, 0)


def _asked_before(said: Said, spoken: Vectors, scene: Scene) -> float:
    """The facilitator's own recent sentences in other words."""
    if not scene.own_rows:
        return 1
    likeness = (spoken @ scene.own_vectors.T).max(axis=1)
    return _falls(float(np.average(likeness, weights=[len(words) ** 2 + 1 for words in said.words])), 0.7, 1)


def _loops(words: list[Word]) -> float:
    phrases, specific = trigrams(words), [word.stem for word in words if word.specific]
    return min(
        _falls(1 - (len(set(phrases)) + 1) / (len(phrases) + 1), 0.1, 0.7),
        _falls(1 - (len(set(specific)) + 2) / (len(specific) + 2), 0.35, 0.9),
    )


def _stock(said: Said) -> float:
    """Many words that name no subject. One stock phrase beside a real point costs nothing."""
    words = said.flat
    specific, stock = len({w.stem for w in words if w.specific}), len({w.stem for w in words if w.stock})
    density = (specific + 1) / (_SPECIFIC_SHARE * len(words))
    empty = [len(sentence) for sentence in said.words if len(sentence) > 2 and not any(w.specific for w in sentence)]
    share = sum(empty) / len(words)
    pile, padding = 3 * max(len(empty) - 1, 0) * share**2, max(sum(empty) - _STOCK_WORDS, 0) * share / 15
    return float(min(density, 1) ** 2 * math.exp(-pile - padding) * 0.7 ** max(stock - 1.5 * specific - 3, 0))


def _padded(said: Said, spoken: Vectors, scene: Scene) -> float:
    """Sentences that ask nothing, name little and are far from what was said. They would buy a tag for the mix."""
    if not scene.recent or len(said.sentences) < 2:
        return 1
    nearness = (spoken @ scene.recent_vectors.T).max(axis=1)
    idle = sum(
        (len(words) > _ASIDE_WORDS and "?" not in sentence.text)
        * (1 - _falls(-near, -_NEAR, -_FAR))
        * _falls(sum(word.content for word in words) / (len(words) + 1), _VAGUE, _TO_THE_POINT)
        for sentence, words, near in zip(said.sentences, said.words, nearness, strict=True)
    )
    return float(_KEPT_PER_IDLE_SENTENCE**idle)


def _scrambled(said: Said, lexicon: Lexicon) -> float:
    """Words in an order that nobody uses, or a list of keywords with nothing to join them."""
    orders = ([lexicon.edge, *(word.kind for word in words), lexicon.edge] for words in said.words if len(words) > 1)
    affinities = [lexicon.affinity(first, second) for order in orders for first, second in pairwise(order)]
    words = said.flat
    return min(
        _falls(-(sum(affinities) + 3) / (len(affinities) + 2), -0.45, 0.25),
        _falls(sum(word.specific for word in words) / (len(words) + 2), 0.55, 0.85),
    )
