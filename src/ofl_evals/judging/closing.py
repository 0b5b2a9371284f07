"""What the local closing judge sees: whether a close gives back the participant's own points, and invites correction."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ofl_evals.judging import cues
from ofl_evals.judging.features import Blocks, rarity, specificity, stem, word_bag, words_of
from ofl_evals.judging.items import Item
from ofl_evals.tagging import load_tagger, sentences_of

_CLAUSE_END = re.compile(r"[;:,] | [-–—] |[–—]| (?=(?:and|but|while|because|though|so) )")
_CLAUSE_WORDS = 3
_SPECIFIC = 0.25
_POINTS = 3
_ZIPF = 0.3
"""A word of frequency rank r, or a form of it, is about this share of talk divided by r."""
_SHORT_TALK, _LUCK = 40, 0.05
_PROMPTED = 0.3
_UNRELATED, _AKIN = 0.15, (0.45, 0.8)
"""Likeness of vectors: of clauses on different subjects, and of words from barely related to alike in meaning."""


class Close(NamedTuple):
    phrases: list[str]
    """Its sentences, and the two ends of the long ones, where an invitation may sit."""
    recap: list[str]
    """Its clauses, without advice and what it gives to other people."""
    own: list[str]
    """The clauses of whoever it addresses."""
    others: list[str]
    """The clauses of everyone else, the facilitator included."""
    prompted: set[str]
    """The stems that someone else used first."""
    reflects: float
    """The tagger's highest probability that one of its sentences gives something back."""
    framed: bool
    """Whether it presents anything as heard from the participant."""

    def texts(self) -> list[str]:
        """All that needs a vector."""
        return [*self.phrases, *self.recap, *self.own, *self.others, *_specific(self.recap + self.own)]


def read_close(item: Item) -> Close:
    tagged = load_tagger().tag(item.conversation, from_turn=len(item.context))
    sentences = sentences_of(tagged)
    hows = [move.probabilities.get("how", {}) for move in tagged.turns[-1].moves]
    earlier = [sentence for sentence in sentences if sentence.turn < len(item.context)]
    closing = [sentence.text for sentence in sentences[len(earlier) :]]
    addressed = _addressed(item, closing)
    first_users: dict[str, str | None] = {}
    for sentence in reversed(earlier):
        first_users |= dict.fromkeys(map(stem, words_of(sentence.text)), sentence.speaker)
    ends = [end for text in closing if len(parts := _clauses([text])) > 1 for end in (parts[0], parts[-1])]
    return Close(
        phrases=closing + ends,
        recap=list(_given_back(closing)),
        own=_clauses(sentence.text for sentence in earlier if sentence.speaker in addressed),
        others=_clauses(sentence.text for sentence in earlier if sentence.speaker not in addressed),
        prompted={word for word, speaker in first_users.items() if speaker not in addressed},
        reflects=min(max(how.get("paraphrase", 0) + how.get("summary", 0) for how in hows), 1),
        framed=any(cues.FRAME.search(sentence) for sentence in closing[:-1] or closing),
    )


def invitation_features(phrase: str) -> Blocks:
    words = words_of(phrase)
    checks, asks = bool(cues.CHECKS.search(phrase)), bool(cues.ASKS.search(phrase))
    about_the_recap = bool({"i", "me", "that", "this", "anything", "any", "something"} & set(words))
    invites = checks and asks and about_the_recap
    against = bool(cues.REFUSES.search(phrase)), bool(cues.ELSEWHERE.search(phrase))
    return {
        "cues": np.array([checks, asks, checks and asks, invites, *against], float),
        "meaning": load_tagger().embed([phrase])[0].astype(float),
        "wording": word_bag([*words, *map(" ".join, pairwise(["^", *words]))]),
    }


def recap_features(close: Close) -> Blocks:
    """How much of the close is specific and the participant's, word by word and point by point."""
    said, own = _specific(close.recap), _specific(close.own)
    if not (said and own):
        return {"words": np.zeros(3), "points": np.zeros(_POINTS), "manner": np.zeros(2)}
    # The longer someone has talked, the more words and meanings match by chance.
    spoken = sum(clause.count(" ") + 1 for clause in close.own)
    luck = _LUCK * np.log(max(spoken / _SHORT_TALK, 1))
    weights = np.array([specificity(word) * np.exp(-spoken * _ZIPF / 10 ** rarity(word)) for word in said])
    weights[[stem(word) in close.prompted for word in said]] *= _PROMPTED
    akin = np.interp(_likeness(said, own).max(axis=1) - luck, _AKIN, (0, 1))
    echoed = weights @ np.maximum(np.isin(list(map(stem, said)), list(map(stem, own))), akin)
    total = sum(map(specificity, said)) + 1
    return {
        "words": np.array([np.log1p(echoed), echoed / total, min(total / 6, 1)]),
        "points": _best_matches(close, luck),
        "manner": np.array([close.reflects, close.framed]),
    }


def _best_matches(close: Close, luck: float) -> np.ndarray:
    """Each clause and each point counts once, and a clause that is nearer to what someone else said counts for less."""
    near = _likeness(close.recap, close.own)
    rival = _likeness(close.recap, close.others).max(axis=1, initial=0)
    near -= np.maximum(rival - near.max(axis=1), 0)[:, None]
    near = (near - luck) * np.outer(_substance(close.recap), _substance(close.own))
    best = []
    for _ in range(_POINTS):
        clause, point = np.unravel_index(near.argmax(), near.shape)
        best.append(max(near[clause, point], _UNRELATED))
        near[clause], near[:, point] = 0, 0
    return np.array(best)


def _likeness(first: list[str], second: list[str]) -> np.ndarray:
    return np.asarray(load_tagger().embed(first) @ load_tagger().embed(second).T)


def echoed_words(close: Close) -> list[str]:
    own = set(map(stem, _specific(close.own))) - close.prompted
    return sorted((word for word in _specific(close.recap) if stem(word) in own), key=specificity, reverse=True)


def _addressed(item: Item, closing: list[str]) -> set[str | None]:
    """Those whom the close calls by name; else the last speaker, if it says "you" to one person; else everyone."""
    participants = [turn.speaker for turn in item.context if turn.role != "facilitator"]
    if cues.TO_ALL.search(item.text):
        return set(participants)
    called: set[str | None] = {name for sentence in closing for name in cues.CALLED.findall(sentence)}
    to_one = len(re.findall(r"\byou\b", re.sub(r"(?i)thank you", "", item.text))) > 1
    return called or set(participants[-1:] if to_one and not re.search(cues.PARTICIPANT, item.text) else participants)


def _given_back(closing: list[str]) -> Iterable[str]:
    """Once a close turns to other people's views or its own, it stays there until it says "you" again."""
    theirs = True
    for sentence in closing:
        before = theirs
        for clause in _clauses([sentence]):
            turned, back = cues.NOT_THEIRS.search(clause), cues.THEIRS.search(clause)
            theirs = bool(back and back.start() < turned.start()) if turned else theirs or bool(back)
            if theirs:
                yield clause
        theirs = before if cues.BULLET.match(sentence) else theirs


def _clauses(sentences: Iterable[str]) -> list[str]:
    clauses: list[str] = []
    for sentence in sentences:
        start = 0
        for end in _CLAUSE_END.finditer(sentence):
            long_enough = len(sentence[start : end.start()].split()) >= _CLAUSE_WORDS
            if long_enough and sentence.count(" ", end.end()) >= _CLAUSE_WORDS - 1:
                clauses.append(sentence[start : end.start()])
                start = end.end()
        clauses.append(sentence[start:])
    return clauses


def _specific(texts: Iterable[str]) -> list[str]:
    words = {stem(word): word for text in texts for word in words_of(text) if specificity(word) >= _SPECIFIC}
    return [word for root, word in words.items() if root not in cues.COURTESY]


def _substance(clauses: list[str]) -> np.ndarray:
    return np.array([min(sum(map(specificity, _specific([clause]))), 1) for clause in clauses])
