"""What the user tells about a conversation beside its transcript: agenda, ranks, survey and a label."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from ofl_evals.benchmark import Setting
from ofl_evals.errors import OflError
from ofl_evals.files import read_bytes
from ofl_evals.options import Options
from ofl_evals.privacy import Anonymized, PrivacyOptions, anonymize_conversation
from ofl_evals.privacy.roster import Roster
from ofl_evals.readers.content import Unreadable, decode, split_lines
from ofl_evals.readers.office import sheets, unpack, word_text
from ofl_evals.readers.tables import Rows, split_rows
from ofl_evals.speakers.people import find_people
from ofl_evals.types import Conversation, Turn
from ofl_evals.words.lexicon import look_up
from ofl_evals.words.tokens import fold

MAX_SETTING_BYTES = 2_000_000
MAX_ITEMS, MAX_ITEM_LENGTH = 200, 1000

_CLOCK = r"\d{1,2}[:.]\d\d(?: ?[ap]m)?"
_LIST_MARK = re.compile(
    rf"^(?:(?:[-*•◦–#>]+|\[[ xX]?\]|{_CLOCK}(?: ?[-–] ?{_CLOCK})?:?|\(?(?:\d{{1,3}}|[a-z])[.)]|\d(?:\.\d)+) )+", re.I
)
_LENGTH = re.compile(r"[ (\[,–-]+\d+ ?min(?:ute)?s?\.?[)\]]?$", re.I)
_HEADING = re.compile(r"(?:[^:]{0,40} )?agenda:?|agenda(?::| for| [-–]) .*|(?:topics|items):?", re.I)
_RATING = re.compile(
    r"([-+]?\d{1,3}(?:[.,]\d+)?(?:e[-+]?0?\d)?)(?: ?%| ?/ ?\d+| out of \d+| stars?| ?[-–=(.:] ?[^\W\d]\D{0,40})?", re.I
)
_NO_ANSWER = re.compile(
    r"\W*|#.*|n/?a|n\.a\.?|nan|null|none|skipped|no (?:answer|opinion)|not \w+|.*(?:know|to say)", re.I
)
_NO_RATING = re.compile(
    r"(?:\w+[ _])?(?:id|name|age|participant|respondent|response|row|#|no\.?|nr|number|timestamp|phone|table|group)"
    r"|duration.*|progress|finished|status|total points|how (?:old|many) .*|.* your age\??|",
    re.I,
)
_SUMMARY_ROW = re.compile(r"(?:grand )?(?:totals?|sum|average|avg|mean|median)\b:?(?: \w+)?", re.I)
_NUMBERED = re.compile(r"(\[(?:name|place|organisation)) \d+\]")
_SCALE_IN_WORDS = {
    1: r"strongly disagree|(?:very|extremely) (?:dis|un)satisfied",
    2: r"(?:somewhat )?(?:disagree|(?:dis|un)satisfied)",
    3: r"neutral|neither \w+ n?or \w+",
    4: r"(?:somewhat )?(?:agree|satisfied)",
    5: r"strongly agree|(?:very|extremely) satisfied",
}


def read_agenda(path: Path) -> tuple[str, ...]:
    """One item on each line, without its bullet, number, time or length."""
    lines = _read(path, table=False)
    tidied = (" ".join(" ".join(cells)[: MAX_ITEM_LENGTH + 1].replace("**", "").split()) for cells in lines)
    items = [_LENGTH.sub("", _LIST_MARK.sub("", line)) for line in tidied if any(map(str.isalpha, line))]
    items = list(dict.fromkeys(items[1:] if items and _HEADING.fullmatch(items[0]) else items))
    if not items:
        raise OflError(f"{path} holds no agenda. Write one item on each line.")
    _check_size(path, items, "items")
    return tuple(items)


def read_survey(path: Path) -> dict[str, list[float]]:
    """A table with a row for each respondent. Columns of ratings are read; names and comments are not."""
    rows = [[unicodedata.normalize("NFKC", cell).strip() for cell in row] for row in _read(path, table=True)]
    rows = [row for row in rows if any(row)]
    # A title or a note above the header fills fewer cells than it does.
    width = max((sum(map(bool, row)) for row in rows), default=0)
    at = next((place for place, row in enumerate(rows) if sum(map(bool, row)) >= max(width - 1, min(width, 2))), 0)
    if width == 1:
        at = next((max(place - 1, 0) for place, row in enumerate(rows) if _rating(row[0]) is not None), 0)
    header, *body = rows[at:] or [[]]
    body = [row for row in body if not _SUMMARY_ROW.fullmatch(next(filter(None, row)))]
    if any(_rating(cell) is not None for cell in header) or any(any(row[len(header) :]) for row in body):
        raise OflError(
            f"{path} has answers with no question above them. Give each column a heading, "
            "and put a cell that holds the delimiter in quotation marks."
        )
    _check_size(path, header, "columns")
    columns = list(_ratings(path, header, [row for row in body if any(_rating(cell) is not None for cell in row)]))
    if not columns:
        raise OflError(f"{path} holds no ratings. Give a table with questions in its header and numbers below.")
    return dict(zip(_told_apart(question for question, _ in columns), (given for _, given in columns), strict=True))


def _ratings(path: Path, header: list[str], body: Rows) -> Iterator[tuple[str, list[float]]]:
    for place, question in enumerate(header):
        cells = [row[place] for row in body if place < len(row) and not _NO_ANSWER.fullmatch(row[place])]
        answers = [answer for cell in cells if (answer := _rating(cell)) is not None]
        if len(answers) * 2 <= len(cells) or _NO_RATING.fullmatch(question):
            continue
        # Leaving out the answers in other words would bend the mean.
        if odd := next((cell for cell in cells if _rating(cell) is None), None):
            raise OflError(
                f"{path} has '{odd[:40]}' among the ratings of '{question}'. Write a number, or leave it empty."
            )
        yield " ".join(question.split()), answers


@lru_cache(maxsize=1024)
def _rating(cell: str) -> float | None:
    cell = " ".join(cell.removesuffix(".").split())
    if number := _RATING.fullmatch(cell):
        return float(number[1].replace(",", "."))
    return next((float(point) for point, words in _SCALE_IN_WORDS.items() if re.fullmatch(words, cell, re.I)), None)


def _read(path: Path, *, table: bool) -> Rows:
    """The rows of a workbook's first sheet, or of a text or Word file. Without `table`, a line is one cell."""
    content = read_bytes(path, limit=MAX_SETTING_BYTES)
    try:
        parts = unpack(content) if content.startswith(b"PK\x03\x04") else {}
        if parts and "word/document.xml" not in parts:
            return next(iter(sheets(parts)), [])
        lines = split_lines(word_text(parts["word/document.xml"]) if parts else decode(content))
        return split_rows([x for x in lines if not x.startswith("sep=")]) if table else [[line] for line in lines]
    except Unreadable as error:
        raise OflError(f"{path} {error}".replace("the transcript", "it")) from error


def _check_size(path: Path, texts: list[str], noun: str) -> None:
    if len(texts) > MAX_ITEMS or any(len(text) > MAX_ITEM_LENGTH for text in texts):
        raise OflError(
            f"{path} is past the limit of {MAX_ITEMS} {noun} of {MAX_ITEM_LENGTH:,} characters each. "
            "Check that it is the right file, or shorten it."
        )


def _told_apart(texts: Iterable[str]) -> Iterator[str]:
    """Numbers a text that came before, so that neither replaces the other as a key."""
    seen: Counter[str] = Counter()
    for text in texts:
        seen[text] += 1
        yield text if seen[text] == 1 else f"{text} ({seen[text]})"


def anonymized_setting(options: Options, anonymized: Anonymized) -> Setting:
    """The user's agenda, ranks and survey, with speakers' labels for names and no personal data."""
    speakers = [label for label in anonymized.conversation.speakers if label in anonymized.name_map]
    cast = [anonymized.name_map[label] for label in speakers]
    ranks = {
        speakers[cast.index(person)]: rank.casefold()
        for name, rank in options.ranks.items()
        for person in find_people([name], cast, flag="--rank")
    }
    titles = {rank.casefold(): rank for rank in options.ranks.values()}
    cleaned = iter(_cleaned([*options.agenda, *options.survey, *titles.values()], options, anonymized))
    agenda = [next(cleaned) for _ in options.agenda]
    survey = dict(zip(_told_apart([next(cleaned) for _ in options.survey]), options.survey.values(), strict=True))
    titles = dict(zip(titles, _told_apart(cleaned), strict=True))
    return Setting(agenda=agenda, ranks={label: titles[rank] for label, rank in ranks.items()}, survey=survey)


def _cleaned(texts: list[str], options: Options, anonymized: Anonymized) -> list[str]:
    if not texts:
        return []
    privacy, names = options.privacy, _known_names(anonymized)
    notes = Conversation(turns=[Turn(speaker=None, text=text) for text in texts])
    rules = PrivacyOptions(
        keep=privacy.keep, remove=privacy.remove, places=privacy.places, organisations=privacy.organisations
    )
    try:
        turns = anonymize_conversation(notes, rules).conversation.turns
    except OflError as error:
        raise OflError("The agenda, survey or ranks are not in English, which is all that the models read.") from error
    # These numbers were given apart from the conversation's, and would point at other people.
    unnumbered = (_NUMBERED.sub(r"\1]", turn.text) for turn in turns)
    return [_without(names, text, keep_everyday=True) for text in unnumbered]


def _known_names(anonymized: Anonymized) -> set[str]:
    return set(Roster(anonymized.name_map, []).exact)


def _without(names: set[str], text: str, *, keep_everyday: bool = False) -> str:
    def replaced(word: re.Match[str]) -> str:
        # "What will we do" names no Will.
        everyday = keep_everyday and word[0].islower() and look_up(fold(word[0])).ordinary
        return "[name]" if fold(word[0]) in names and not everyday else word[0]

    return re.sub(r"[^\W\d_]+", replaced, text)


def without_known_names(text: str, anonymized: Anonymized) -> str:
    """Replaces only people of this conversation, since methods too are named after people."""
    return _without(_known_names(anonymized), text) if text else text
