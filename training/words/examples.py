"""Turns the corpora and the model-written text into an endless stream of labelled, augmented tokens."""

import random
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from corpora import load_corpus
from faker.providers.person.en_US import Provider as Americans
from shorthand import MARKED_NAME
from words.vocabulary import KINDS, Vocabulary, listed_names, read_seeds

from ofl_evals.words.tokens import EDGE, LABEL, TOKEN, fold

# A label is the set of classes that the token may have, so that unmarked text teaches only what is certain.
PLAIN, PERSON, PLACE, ORGANISATION = 1, 2, 4, 8
ANY = 15
NOBODY = ANY & ~PERSON
MARKS = {"person": PERSON, "location": PLACE, "gpe": PLACE, "corporation": ORGANISATION, "organization": ORGANISATION}
MARKS |= {"group": PLAIN | ORGANISATION, "product": NOBODY, "creative-work": ANY, "street_address": ANY}
SHARES = {"ami": 20, "mrda": 16, "umod": 9, "plato": 3, "uptake": 3, "wnut17": 4, "pii_synthetic": 1, "written": 20}
SHARES |= {"templates": 11, "named": 13}
"""Each source's share of the tokens. `named` is every turn of the others that holds a name."""
TITLES = {"mr", "mrs", "ms", "miss", "dr", "professor", "sir", "doctor", "mister"}
MAX_TURN = 90


class Token(NamedTuple):
    text: str
    label: int = PLAIN
    starts: bool = False
    hidden: bool = False
    """Shown to the model as a word outside the lexicon."""


class Names:
    """Draws stand-ins of each kind."""

    def __init__(self, vocabulary: Vocabulary, rng: random.Random) -> None:
        self.rng, self.seeds = rng, read_seeds()
        self.world = {part: listed_names(part) for part in ("first", "last")}
        self.american = {
            part: (list(names), list(accumulate(weight**0.5 for weight in names.values())))
            for part, names in (("first", Americans.first_names), ("last", Americans.last_names))
        }
        lower, title, _ = vocabulary.log_ranks.T
        self.ordinary = {word for word, rank in zip(vocabulary.words, lower - title, strict=True) if rank < -0.25}
        self.guessed = {}
        for kind in KINDS:
            likely = vocabulary.kinds[:, KINDS.index(kind)] > (0.9 if kind in ("person", "plain") else 0.7)
            rows = np.flatnonzero(likely & ((lower > 4.3) if kind == "plain" else (lower > title)))
            weights = 10 ** -vocabulary.log_ranks[rows].min(1)
            self.guessed[kind] = ([vocabulary.words[row].title() for row in rows], list(accumulate(weights.tolist())))

    def _weighted(self, pool: tuple[list[str], list[float]]) -> str:
        return self.rng.choices(pool[0], cum_weights=pool[1])[0]

    def _tokens(self, text: str, label: int, hide: float) -> list[Token]:
        return [Token(m[0], label, hidden=self.rng.random() < hide) for m in TOKEN.finditer(text)]

    def _person(self, part: str) -> list[Token]:
        draw = self.rng.random()
        if draw < 0.35:
            return self._tokens(self._weighted(self.american[part]), PERSON, 0.01)
        if draw < (0.55 if part == "first" else 0.7):
            return self._tokens(self._weighted(self.guessed["person"]), PERSON, 0.08)
        name = self.rng.choice(self.rng.choice(self.world[part]))
        return self._person(part) if fold(name) in self.ordinary else self._tokens(name, PERSON, 0.1)

    def draw(self, slot: str) -> list[Token]:
        rng = self.rng
        if slot == "name":
            slot = rng.choice(("first", "first", "last", "full"))
        if slot in ("first", "last", "full") and rng.random() < 0.06:
            return [Token(LABEL)]
        if slot == "full":
            middle = self._tokens(rng.choice("ABCDEFGHJKLMRSTW") + rng.choice((".", "")), PERSON, 0)
            particle = self._tokens(rng.choice(("van", "de", "al-", "von", "van der", "da", "bin", "El")), PERSON, 0)
            between = rng.choices(([], middle, self._person("first"), particle), (86, 5, 6, 3))[0]
            # Any word can be a surname.
            odd = self._tokens(self._weighted(self.guessed["plain"]), PERSON, 0)
            return self._person("first") + between + (odd if rng.random() < 0.04 else self._person("last"))
        if slot in ("first", "last"):
            return self._person(slot)
        label = {"place": PLACE, "organisation": ORGANISATION, "thing": PLAIN | ORGANISATION}.get(slot, PLAIN)
        if slot in ("time", "quality"):
            return self._tokens(rng.choice(self.seeds[slot]), label, 0)
        if slot == "thing" and rng.random() < 0.3:
            return self._tokens(self._weighted(self.guessed["plain"]), label, 0.5)
        text = rng.choice(self.seeds[slot]) if rng.random() < 0.55 else self._weighted(self.guessed[slot])
        return self._tokens(text, label, 0.15)


class Examples:
    def __init__(self, corpora: Path, vocabulary: Vocabulary, seed: int = 0) -> None:
        self.rng = random.Random(seed)
        self.vocabulary, self.names = vocabulary, Names(vocabulary, self.rng)
        self.row = {word: row for row, word in enumerate(vocabulary.words)}
        self.guesses: dict[tuple[str, bool], int] = {}
        here = Path(__file__).parent
        lines = (here / "sentences.txt").read_text(encoding="utf-8").splitlines()
        self.templates = [line for line in lines if not line.startswith("#")]
        self.turns = {name: list(self._corpus(corpora, name)) for name in list(SHARES)[:7]}
        self.turns["written"] = list(self._written(here.parent / "written"))
        everything = [turn for name, turns in self.turns.items() if name != "plato" for turn in turns]
        self.turns["named"] = [turn for turn in everything if any(token.label == PERSON for token in turn)]

    def _guess(self, word: str, capital: bool) -> int:
        """The label of an unmarked word; `capital` if it has one in mid-sentence."""
        row = self.row.get(word, 0)
        if not word.isalpha() or len(word) == 1:
            return PLAIN
        if not row:
            return ANY if capital else PLAIN | ORGANISATION
        (lower, title, _), kinds = self.vocabulary.log_ranks[row], self.vocabulary.kinds[row]
        if not capital and lower - title < 0.15:
            return PLAIN
        if lower - title > 0.15 and kinds[1:4].max() > 0.9:
            return (PERSON, PLACE, ORGANISATION)[kinds[1:4].argmax()]
        return ANY if kinds[1] > 0.1 or self.vocabulary.listed[row].any() else NOBODY

    def _label(self, text: str, marks: list[tuple[int, int, int]], *, complete: bool, cased: bool) -> list[list[Token]]:
        """The text in pieces of whole sentences. With `complete`, every person is among the marks."""
        pieces: list[list[Token]] = [[]]
        starts, before = True, ""
        for match in TOKEN.finditer(text):
            written, word = match[0], fold(match[0])
            key = (word, written[0].isupper() and not starts)
            if key not in self.guesses:
                self.guesses[key] = self._guess(*key)
            label = self.guesses[key]
            if cased and written.islower():
                label = PLAIN
            elif complete:
                label = label & NOBODY or NOBODY
            elif not cased and word not in self.row and word.isalpha():
                label = ANY
            elif before in TITLES and word.isalpha() and label != PLAIN:
                label = PERSON
            if match["word"]:
                label = next((mark for start, end, mark in marks if start <= match.start() < end), label)
            opens = starts and written[0].isalnum()
            if opens and len(pieces[-1]) > MAX_TURN:
                pieces.append([])
            pieces[-1].append(Token(written, PLAIN if word in TITLES else label, opens))
            ends = written in "?!" or (written == "." and before not in TITLES and (len(before) > 1 or not cased))
            starts = (starts and not opens) or (ends and not text[match.end() : match.end() + 1].isalnum())
            before = word if match["word"] else before
        return [piece for piece in pieces if piece and (len(piece) > 4 or self.rng.random() < 0.25)]

    def _corpus(self, folder: Path, name: str) -> Iterator[list[Token]]:
        for record in load_corpus(folder, name, "train"):
            for turn in record["turns"]:
                text = turn["text"]
                marks = [(s["start"], s["end"], MARKS[s["entity"]]) for s in turn["spans"] if s.get("entity") in MARKS]
                if name == "mrda":
                    text = re.sub(r"\S+- |\b[a-z]\.(?= )|[|\"]| -(?= )", " ", text).replace("==", ".")
                elif name == "umod":
                    text = re.sub(r"\(?http\S+|&\S*|[*\[\]>]", " ", text)
                elif name == "uptake":
                    text = re.sub(r"\[[^\]]*\]", "", re.sub(r"Student [A-Z]\b", "Jennifer", text))
                complete = name in ("wnut17", "pii_synthetic")
                yield from self._label(text, marks, complete=complete, cased=name not in ("mrda", "wnut17"))

    def _written(self, folder: Path) -> Iterator[list[Token]]:
        for path in sorted(folder.glob("*.txt")):
            for block in re.split(r"^[@#].*$", path.read_text(encoding="utf-8"), flags=re.M):
                marked = " ".join(line.partition("|")[2] for line in block.splitlines()).strip()
                found = enumerate(MARKED_NAME.finditer(marked))
                marks = [(m.start() - 2 * n, m.end() - 2 * n - 2, PERSON) for n, m in found]
                yield from self._label(MARKED_NAME.sub(r"\1", marked), marks, complete=True, cased=True)

    def _template(self) -> list[Token]:
        tokens: list[Token] = []
        for line in self.rng.choices(self.templates, k=self.rng.choice((1, 1, 2))):
            for index, part in enumerate(MARKED_NAME.split(line)):
                if index % 2:
                    tokens += self.names.draw(part)
                else:
                    tokens += [Token(m[0], NOBODY if m[0].istitle() else PLAIN) for m in TOKEN.finditer(part)]
        starts = True
        for index, token in enumerate(tokens):
            if starts and (token.text[0].isalnum() or token.text == LABEL):
                tokens[index], starts = token._replace(starts=True), False
            elif token.text in ".?!" and token.label != PERSON and fold(tokens[index - 1].text) not in {*TITLES, "v"}:
                starts = True
        return tokens

    def _substitute(self, turn: list[Token]) -> list[Token]:
        """Swaps names for others, and puts names and look-alikes where pronouns stood."""
        rng, out = self.rng, []
        for index, token in enumerate(turn):
            word, new = token.text.lower(), None
            if token.label == PERSON:
                if index and turn[index - 1].label == PERSON:
                    continue
                long = index + 1 < len(turn) and turn[index + 1].label == PERSON
                titled = any(before.text.lower() in TITLES for before in turn[max(index - 2, 0) : index])
                new = self.names.draw("full" if long else "last" if titled else rng.choice(("first", "name")))
            elif word in ("he", "she", "him", "his") and rng.random() < 0.4:
                new = self.names.draw("name") + [Token("'s")] * (word == "his")
            elif word in ("them", "somebody", "someone") and rng.random() < 0.05:
                new = self.names.draw("name")
            elif word == "it" and rng.random() < 0.05:
                new = self.names.draw(rng.choice(("thing", "thing", "thing", "organisation")))
            elif token.label in (PLACE, ORGANISATION) and rng.random() < 0.3:
                new = self.names.draw("place" if token.label == PLACE else "organisation")
            elif token.label == PLAIN and len(word) > 3 and self.row.get(word, 0) > 1500:
                draw = rng.random()
                if draw < 0.07:
                    token = token._replace(hidden=True)
                elif draw < 0.09:
                    new = self.names.draw("thing")
                elif draw < 0.11:
                    token = token._replace(text=word.title())
            out += [new[0]._replace(starts=token.starts), *new[1:]] if new else [token]
        return out

    def _restyle(self, turn: list[Token]) -> tuple[list[Token], bool]:
        """The turn as a person or a speech recognizer might write it, and whether its punctuation is gone."""
        draw = self.rng.random()
        bare, lower = draw < 0.46, 0.04 < draw < 0.66
        if self.rng.random() < 0.1 and len(turn) > 8:
            turn = turn[self.rng.randrange(4) : -self.rng.randrange(1, 4)]
        if bare:
            turn = [token for token in turn if token.text[-1].isalnum() or token.text in (LABEL, "-")]
        if self.rng.random() < 0.3:
            turn = [token for token in turn if token.starts or token.text.lower() not in ("uh", "um")]
        if lower:
            return [token._replace(text=token.text.lower()) for token in turn], bare
        # Text that had no capitals gets the usual ones.
        capital = [t.starts or t.text == "i" or (t.label != PLAIN and t.text.islower()) for t in turn]
        return [
            t._replace(text=t.text[0].upper() + t.text[1:]) if up else t for t, up in zip(turn, capital, strict=True)
        ], bare

    def stream(self) -> Iterator[tuple[Token, bool]]:
        """Tokens of unrelated turns, each with whether it teaches sentence starts."""
        lengths = {name: np.mean([len(turn) for turn in turns]) for name, turns in self.turns.items()}
        weights = [share / lengths.get(name, 14) for name, share in SHARES.items()]
        while True:
            source = self.rng.choices(list(SHARES), weights)[0]
            turn = self._template() if source == "templates" else self._substitute(self.rng.choice(self.turns[source]))
            turn, bare = self._restyle(turn)
            yield Token(EDGE), False
            for token in turn:
                yield token, bare and source not in ("wnut17", "pii_synthetic")
