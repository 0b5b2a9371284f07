"""What surrounds the speech in a prose transcript: headers, summaries, notices and line numbers."""

import re
from collections.abc import Collection
from itertools import pairwise

from ofl_evals.readers.labels import COLON, LABEL, Shape, ends_sentence, shape_of

_NOTICE = re.compile(
    r"(?:Transcription|Meeting) ended after \d[\d:]*\W*"
    r"|This editable transcript was computer generated.*|You should review Gemini.s notes.*"
    r"|Transcribed by (?:https?://)?\S+\.\w+/?|VIEW RECORDING\b.*|AI-generated content may be incorrect\.?"
    r"|Transcript\. Use arrow keys.*"
    r"|(?i:[\[(]?(?:end|start|beginning) of (?:the )?(?:transcript|interview|recording|audio|file)[\d: ]*[\])]?"
    r"|[\[(](?:recording|interview|audio) (?:starts|begins|ends|stops|started|ended)[\d: ]*[\])]|page \d+ of \d+)"
)
_TEAMS_NOTICE = re.compile(r"(.{1,100}) (?:started|stopped) transcription")
_RULE = re.compile(r"[-=_*—]{3,}")
_TRANSCRIPT_TITLE = re.compile(r"\W{0,9}(?:(?:full|meeting|raw) )?transcript(?:ion)?\W{0,9}", re.I)
_NOTES_TITLE = re.compile(
    r"\W{0,9}(?:(?:ai|meeting|suggested|key) )?"
    r"(?:summary(?: keywords)?|notes|overview|action items|next steps|takeaways|highlights|details|outline|keywords"
    r"|attendees|participants|speakers)\W{0,9}",
    re.I,
)
_FIELD = re.compile(rf"[-*_ ]{{0,4}}({LABEL})(?:{COLON}|\t)")
_LINE_NUMBER = re.compile(r"\s{0,12}[\[(L]?(\d{1,6})[.):\]|]?(?:\s|$)")
_INSERTS = re.compile(
    r"(?:ACTION ITEM|SCREEN SHARING|BOOKMARK|HIGHLIGHT):[^\n]{0,400}? - WATCH: \S+"
    r"|\A\s{0,9}Replying to [\"“][^\n]{0,200}(?:\n[^\n]{0,60}){0,3}?[\"”]:? ?(?:\n|\Z)"
)
_REACTION = re.compile(
    r"Reacted to [\"“].{0,200} with \S{1,20}|Removed an? \S{1,20} reaction from [\"“].{0,200}", re.DOTALL
)


def is_notice(line: str) -> bool:
    line = line.strip("#*_ ")
    teams = _TEAMS_NOTICE.fullmatch(line)
    if teams and ":" not in line and shape_of(teams[1]) in (Shape.NAME, Shape.POSSIBLE) and len(teams[1]) > 2:
        return True
    return bool(_NOTICE.fullmatch(line))


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line))


def is_transcript_title(line: str) -> bool:
    return bool(_TRANSCRIPT_TITLE.fullmatch(line))


def is_notes_title(line: str) -> bool:
    return bool(_NOTES_TITLE.fullmatch(line))


def is_field(line: str) -> bool:
    """A line such as `Date: 3 March`."""
    field = _FIELD.match(line)
    return bool(field and field[1].strip("*_ ") and shape_of(field[1]) is Shape.FIELD)


def reads_as_speech(line: str) -> bool:
    """Whether a line above the first speaker is speech and not a title."""
    if line.startswith(("#", "[", "(")) or is_field(line):
        return False
    return ends_sentence(line.rstrip(")]")) or sum(word.islower() for word in line.split()) >= 9


def header_length(lines: list[str]) -> int:
    """How many lines a block of fields takes at the top. `Interviewer: Jo Bell` in such a block is no turn."""
    length = 0
    for index, line in enumerate(lines[:40]):
        field = _FIELD.match(line)
        value = line[field.end() :].strip("*_ ") if field else ""
        if not value:
            if reads_as_speech(line) or (field and not is_field(line)):
                break
        elif is_field(line):
            length = index + 1
        elif ends_sentence(value.rstrip(")")) or len(value) > 100 or shape_of(value) is not Shape.NAME:
            break
        elif length and length == index and len(value.split()) + any(map(str.isdigit, value)) > 1:
            length += 1
    return length


def without_frontmatter(lines: list[str]) -> list[str]:
    if lines[:1] == ["---"] and "---" in lines[1:200]:
        end = lines.index("---", 1)
        if all(line[:1] in " -#" or line[0].islower() for line in lines[1:end]):
            return lines[end + 1 :]
    return lines


def without_line_numbers(lines: list[str]) -> list[str]:
    """Takes off the numbers when the file numbers its lines or turns, and leaves a list inside speech alone."""
    numbers = {index: match for index, line in enumerate(lines) if (match := _LINE_NUMBER.match(line))}
    counted: set[int] = set()
    for (first, a), (second, b) in pairwise(numbers.items()):
        if 0 < int(b[1]) - int(a[1]) <= max(5, second - first):
            counted |= {first, second}
    # A line of speech that begins with a number breaks the pairs on both sides of it.
    values = {int(numbers[index][1]) for index in counted}
    for index, match in numbers.items():
        if int(match[1]) not in values and not values.isdisjoint((int(match[1]) - 1, int(match[1]) + 1)):
            counted.add(index)
    bare = [line[numbers[index].end() :].lstrip() if index in counted else line for index, line in enumerate(lines)]
    labelled = [index in counted for index, line in enumerate(bare) if _FIELD.match(line) and not is_field(line)]
    most_turns = sum(labelled) * 2 > len(labelled) and labelled[:8].count(False) <= labelled[:8].count(True)
    return bare if most_turns or len(counted) >= 0.8 * sum(map(bool, lines)) else lines


def without_inserts(text: str) -> str:
    """A turn's text without what a vendor put into it: action items, reactions and `Replying to`."""
    return "" if _REACTION.fullmatch(text.strip()) else _INSERTS.sub(" ", text)


def without_stop_notice(text: str, speakers: Collection[str]) -> str:
    """Teams sticks its stop notice to the last turn."""
    spoken = text.removesuffix(" stopped transcription")
    names = [name for name in speakers if spoken.endswith(name)] if spoken != text else []
    return spoken.removesuffix(max(names, key=len)) if names else text
