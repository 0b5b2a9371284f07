"""Decides which words of a conversation are names, from the word model, the speakers' labels and each other."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ofl_evals.privacy.records import word_set
from ofl_evals.privacy.roster import Roster
from ofl_evals.privacy.spellings import CALENDAR, PARTICLES, ROLES, SUFFIXES, TITLES
from ofl_evals.words import Reading
from ofl_evals.words.lexicon import look_up
from ofl_evals.words.tokens import fold, is_latin

# Probabilities of the word model, tuned on GUM's dev split.
FOUND = 0.3
"""Enough for a word that is seldom anything but a name."""
FOUND_ORDINARY = 0.5
"""Enough for an everyday word."""
SUPPORTED = 0.05
"""Enough when something else points to a name: a speaker's label, another mention, or the word beside it."""
CERTAIN = 0.95

_SHORT_TITLES = word_set("mr mrs ms mx dr prof cllr")
_NEVER = ROLES | TITLES | SUFFIXES | word_set("i i'm god ok okay um uh mm hmm mhm oh yeah")
_GREETINGS = word_set("thanks hi hello hey bye goodbye welcome sorry morning ahead dear cheers")
_BEFORE_DATE = word_set("in by of until till since next last early late mid this from before after during on every")
_STOPS = word_set(", . ? ! ... — : ;") | {""}
_SPELLED = re.compile(r"(?<![\w-])[^\W\d_](?:-[^\W\d_]){2,30}(?![\w-])|\b[A-Z](?: [A-Z]){3,30}\b")


class Mention(NamedTuple):
    turn: int
    start: int
    end: int
    words: tuple[str, ...]
    """Folded, without initials, particles and suffixes."""
    title_start: int
    """Where the title before the name starts, or else `start`."""
    own: bool = False
    """The speaker is giving their name."""


class Passage:
    """One turn's text as the word model read it."""

    def __init__(self, text: str, reading: Reading, kept: set[int]) -> None:
        self.text, self.reading, self.kept = text, reading, kept
        self.words = [fold(token) for token in reading.tokens]
        self.candidates = [i for i, token in enumerate(reading.tokens) if token[0].isalpha() and i not in kept]
        self.cased = any(token.istitle() and len(token) > 1 for token in reading.tokens)

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def title_before(self, index: int) -> int | None:
        if self.word(index - 1) == "." and self.word(index - 2) in _SHORT_TITLES:
            return index - 2
        return index - 1 if self.word(index - 1) in TITLES else None

    def capital(self, index: int) -> bool:
        """Has a capital that the start of a sentence does not explain."""
        if not self.reading.tokens[index][0].isupper():
            return False
        opens = self.word(index - 1) in ("", ".", "?", "!", "...", '"', ":", "…", "—", "-")
        return not opens or self.title_before(index) is not None

    def is_date(self, index: int) -> bool:
        beside = self.word(index - 1)[:1] + self.word(index + 1)[:1]
        dated = self.word(index - 1) in _BEFORE_DATE or any(map(str.isdigit, beside))
        return self.words[index] in CALENDAR and dated and self.word(index + 1) != "'s"

    def is_addressed(self, index: int) -> bool:
        """Stands apart, as the name of someone who is spoken to does."""
        before = self.word(index - 1)
        return (before in _STOPS or before in _GREETINGS) and self.word(index + 1) in _STOPS


class NameFinder:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.known: set[str] = set()
        """Words found to be names anywhere in the conversation."""

    def _stands_out(self, passage: Passage, index: int) -> bool:
        """A name on the evidence of this place alone."""
        word, chance = passage.words[index], passage.reading.person[index]
        if len(word) < 2 or word in _NEVER or passage.is_date(index):
            return False
        if not word.isascii() and not is_latin(word):
            return True
        title = passage.title_before(index)
        if title is not None and passage.words[title] in _SHORT_TITLES:
            return passage.capital(index) or chance > SUPPORTED or (not passage.cased and look_up(word).name_like)
        if chance < SUPPORTED:
            return False
        entry = look_up(word)
        if chance > (FOUND_ORDINARY if entry.ordinary else FOUND):
            return True
        return (passage.capital(index) or not entry.ordinary) and bool(self.roster.matching(word))

    def _learn(self, passages: Sequence[Passage], found: list[set[int]]) -> None:
        """Weighs all uses of a word, so that one doubtful use does not make a name of a product."""
        chances: dict[str, list[float]] = defaultdict(list)
        for passage, indexes in zip(passages, found, strict=True):
            for index in indexes:
                chances[passage.words[index]] = []
        for passage, indexes in zip(passages, found, strict=True):
            for index in passage.candidates:
                if (word := passage.words[index]) in chances:
                    ruled = index in indexes and (passage.title_before(index) is not None or not is_latin(word))
                    chances[word].append(1.0 if ruled else passage.reading.person[index])
        for word, values in chances.items():
            usual = sum(values) / len(values) > FOUND / 2
            entry = look_up(word)
            if usual or max(values) > CERTAIN or entry.name_like or entry.ordinary or self.roster.matching(word):
                self.known.add(word)

    def _is_use_of_name(self, passage: Passage, index: int) -> bool:
        """Whether a word that is a name somewhere in the conversation is one here."""
        word, chance = passage.words[index], passage.reading.person[index]
        entry, speaker = look_up(word), word in self.roster.exact
        if passage.is_date(index):
            return False
        if not entry.ordinary and word not in CALENDAR and word not in PARTICLES and len(word) > 2:
            return True
        if passage.capital(index) and (speaker or entry.name_like or chance > SUPPORTED / 5):
            return True
        written = passage.reading.tokens[index]
        if speaker and passage.is_addressed(index) and (entry.name_like or entry.first_name or entry.rarity > 3):
            return True
        if speaker and not entry.ordinary and word not in PARTICLES:
            return True
        return chance > (FOUND if passage.cased and written.islower() else SUPPORTED / (5 if speaker else 1))

    def _resembles_speaker(self, passage: Passage, index: int) -> bool:
        """A nickname or a misheard name that the model overlooked."""
        word = passage.words[index]
        entry = look_up(word)
        if word in _NEVER or word in CALENDAR or not (entry.name_like or not entry.row):
            return False
        return passage.capital(index) and not passage.reading.tokens[index].isupper() and bool(self.roster.matching(word))

    def _continues(self, passage: Passage, index: int, name: int) -> bool:
        """Whether the word belongs to the name beside it."""
        word = passage.word(index)
        if not word[:1].isalpha() or len(word) < 2 or word in _NEVER or index in passage.kept:
            return False
        entry, chance = look_up(word), passage.reading.person[index]
        if self.roster.exact.get(word, set()) & self.roster.exact.get(passage.words[name], set()):
            return True
        if passage.capital(index) and word not in CALENDAR:
            return chance > SUPPORTED or (index > name and (entry.name_like or not entry.row))
        return chance > (FOUND if entry.ordinary else SUPPORTED)

    def _grow(self, passage: Passage, names: set[int]) -> set[int]:
        spans, waiting = passage.reading.spans, list(names)
        while waiting:
            name = waiting.pop()
            for step in (-1, 1):
                index = name + step
                hyphen = passage.word(index) == "-" and 0 < index < len(spans) - 1
                if hyphen and spans[index - 1][1] + 1 == spans[index + 1][0]:
                    index += step
                elif step == 1 and passage.word(index) in PARTICLES and index not in names:
                    index += 1 + (passage.word(index + 1) in PARTICLES or passage.word(index + 1) == "-")
                if index not in names and self._continues(passage, index, name):
                    names.add(index)
                    waiting.append(index)
        return names

    def find(self, passages: Sequence[Passage]) -> Iterator[Mention]:
        found = [{i for i in passage.candidates if self._stands_out(passage, i)} for passage in passages]
        self._learn(passages, found)
        for turn, (passage, indexes) in enumerate(zip(passages, found, strict=True)):
            names = {index for index in indexes if passage.words[index] in self.known}
            for index in passage.candidates:
                word = passage.words[index]
                if word in self.known or word in self.roster.exact:
                    if self._is_use_of_name(passage, index):
                        names.add(index)
                elif passage.reading.tokens[index][0].isupper() and self._resembles_speaker(passage, index):
                    names.add(index)
            names = self._grow(passage, names)
            self.known.update(passage.words[index] for index in names)
            for run in self._runs(passage, sorted(names)):
                yield _mention(turn, passage, run)
            for match in _SPELLED.finditer(passage.text):
                word = fold(match[0][::2])
                if word in self.known or word in self.roster.exact or (len(word) > 3 and look_up(word).name_like):
                    yield Mention(turn, *match.span(), (word,), match.start())

    def _runs(self, passage: Passage, names: list[int]) -> Iterator[list[int]]:
        """Groups the words of each name."""
        run: list[int] = []
        for index in names:
            if run:
                between = passage.words[run[-1] + 1 : index] if index - run[-1] < 6 else ["?"]
                initials = re.fullmatch(r"(?:[b-hj-z] |[a-z] \. )+", " ".join(between) + " ")
                linked = initials or all(word in PARTICLES or word == "-" for word in between)
                ours, theirs = (self.roster.exact.get(passage.words[i]) for i in (run[-1], index))
                if not linked or len(run) > 4 or (ours and theirs and not ours & theirs):
                    yield run
                    run = []
            run.append(index)
        if run:
            yield run


def _mention(turn: int, passage: Passage, run: list[int]) -> Mention:
    """The name with its initials, leading particle and suffix."""
    first, last = run[0], run[-1]
    tokens, spans, chances = passage.reading.tokens, passage.reading.spans, passage.reading.person

    def is_initial(index: int) -> bool:
        word = passage.word(index)
        sure = len(word) == 1 and word.isalpha() and (word not in "ai" or passage.word(index + 1) == ".")
        return sure and (chances[index] > FOUND or (index > last and tokens[index].isupper()))

    while first > run[0] - 6:
        step = 2 if passage.word(first - 1) in (".", "-") else 1
        if not is_initial(first - step) and not (passage.word(first - step) in PARTICLES and chances[first - step] > FOUND):
            break
        first -= step
    comma = passage.word(last + 1) == ","
    if passage.word(last + 1 + comma) in SUFFIXES:
        last += 1 + comma
    elif is_initial(last + 1):
        last += 1
    if last > run[-1] and passage.word(last + 1) == "." and last + 2 < len(tokens) and not tokens[last + 2][0].isupper():
        last += 1
    words = tuple(passage.words[index] for index in run)
    title = passage.title_before(first)
    own = passage.word(first - 1) in ("'m", "am") or passage.word(first - 2) in ("name", "this")
    words = tuple(word for word in words if word not in PARTICLES or word == words[0]) or words
    return Mention(turn, spans[first][0], spans[last][1], words, spans[first if title is None else title][0], own)
