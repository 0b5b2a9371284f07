"""What the user tells about a conversation beside its transcript: agenda, ranks, survey and a label."""

import re
from pathlib import Path

from ofl_evals.benchmark import Setting
from ofl_evals.errors import OflError
from ofl_evals.files import read_bytes
from ofl_evals.options import Options
from ofl_evals.privacy import Anonymized, PrivacyOptions, anonymize_conversation
from ofl_evals.privacy.roster import Roster
from ofl_evals.readers.content import Unreadable, decode, split_lines
from ofl_evals.readers.tables import split_rows
from ofl_evals.speakers.people import find_people
from ofl_evals.types import Conversation, Turn
from ofl_evals.words.tokens import fold

MAX_SETTING_BYTES = 2_000_000
_LIST_MARK = re.compile(r"^\s*(?:[-*•#]+|\d{1,3}[.)])\s+")
_NUMBER = re.compile(r"-?\d{1,3}(?:[.,]\d+)?(?=$|\s)")
_NOT_A_RATING = re.compile(r"(?:\w+[ _])?(?:id|name|age|participant|respondent|#|no\.?|timestamp|phone)|", re.I)


def read_agenda(path: Path) -> tuple[str, ...]:
    """One item on each line."""
    items = tuple(item for line in _lines(path) if (item := _LIST_MARK.sub("", line).strip()))
    if not items:
        raise OflError(f"{path} holds no agenda. Write one item on each line.")
    return items


def read_survey(path: Path) -> dict[str, list[float]]:
    """A table with a row for each respondent. Columns of numbers are ratings; the rest is not read."""
    lines = [line for line in _lines(path) if line.strip()]
    rows = split_rows(lines)
    first = next((i for i, row in enumerate(rows) if any(_NUMBER.match(cell.strip()) for cell in row) and i), None)
    survey = {}
    for place, question in enumerate(rows[first - 1] if first else []):
        cells = [row[place].strip() for row in rows[first:] if place < len(row) and row[place].strip()]
        answers = [float(number[0].replace(",", ".")) for cell in cells if (number := _NUMBER.match(cell))]
        if len(answers) * 2 > len(cells) and not _NOT_A_RATING.fullmatch(question.strip()):
            survey[question.strip()] = answers
    if not survey:
        raise OflError(f"{path} holds no ratings. Give a CSV file with questions in its header and numbers below.")
    return survey


def _lines(path: Path) -> list[str]:
    try:
        return split_lines(decode(read_bytes(path, limit=MAX_SETTING_BYTES)))
    except Unreadable as error:
        raise OflError(f"{path} is not a text file. Save it as plain text or CSV.") from error


def anonymized_setting(options: Options, anonymized: Anonymized) -> Setting:
    cast = {label: anonymized.name_map[label] for label in anonymized.conversation.speakers if label in anonymized.name_map}
    labels = {names[0]: label for label, names in cast.items()}
    ranks = {
        labels[person[0]]: without_known_names(rank, anonymized)
        for name, rank in options.ranks.items()
        for person in find_people([name], list(cast.values()), flag="--rank")
    }
    texts = [without_known_names(text, anonymized) for text in (*options.agenda, *options.survey)]
    if texts:
        notes = Conversation(turns=[Turn(speaker=None, text=text) for text in texts])
        cleaned = anonymize_conversation(notes, PrivacyOptions(keep=options.privacy.keep, remove=options.privacy.remove))
        texts = [turn.text for turn in cleaned.conversation.turns]
    survey = dict(zip(texts[len(options.agenda) :], options.survey.values(), strict=True))
    return Setting(agenda=texts[: len(options.agenda)], ranks=ranks, survey=survey)


def without_known_names(text: str, anonymized: Anonymized) -> str:
    """Replaces only people of this conversation, since methods too are named after people."""
    names = Roster(anonymized.name_map, []).exact if text else {}
    return re.sub(r"[^\W\d_]+", lambda word: "[name]" if fold(word[0]) in names else word[0], text)
