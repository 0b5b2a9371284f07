"""The two prose families, labelled lines and header then body, and text that names nobody."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from ofl_evals.readers import furniture
from ofl_evals.readers.content import Unreadable
from ofl_evals.readers.labels import Trust, ends_sentence
from ofl_evals.readers.layouts import LEADING_STAMP, LONE_STAMP
from ofl_evals.readers.lines import Line, Reading, find_speakers
from ofl_evals.readers.segments import Segment, decode_entities, to_conversation, unescape_markdown
from ofl_evals.readers.times import seconds
from ofl_evals.types import Conversation

_SPACES = re.compile(r"\s{2,}|[^\S \t]")
_TITLE_MARK = re.compile(r"#{1,6} (?![a-z])")
_ALL_BOLD = re.compile(r"(\*\*|__)[^*_]{1,100}\1")
_MARKDOWN = re.compile(r"#{1,6} |\*\*|__")


@dataclass
class _Draft:
    speaker: str | None
    start: float | None = None
    lines: list[str] = field(default_factory=list)


def read_prose(raw_lines: list[str], format: str | None = None, *, markdown: bool = False) -> Conversation:
    raw_lines = furniture.without_line_numbers(furniture.without_frontmatter(raw_lines))
    markdown = markdown or any(_MARKDOWN.match(line) for line in raw_lines)
    lines = [_to_line(unescape_markdown(line) if markdown else line) for line in raw_lines]
    reading = None
    if format != "unlabelled":
        lines, reading = _transcript_within(lines, format)
    if reading is None and format not in (None, "unlabelled"):
        raise Unreadable(f"has no speakers in the {format} layout. Leave out --format, and the layout is detected.")
    drafts = list(_drafts(lines, reading) if reading else _unlabelled(lines))
    if drafts and drafts[-1].lines:
        speakers = {draft.speaker for draft in drafts if draft.speaker}
        drafts[-1].lines[-1] = furniture.without_stop_notice(drafts[-1].lines[-1], speakers)
    segments = (
        Segment(
            draft.speaker and decode_entities(draft.speaker),
            decode_entities(furniture.without_inserts("\n".join(draft.lines))),
            draft.start,
        )
        for draft in drafts
    )
    return to_conversation(segments, merge=bool(reading and reading.layout.merges))


def _to_line(raw: str) -> Line:
    text = _SPACES.sub(lambda run: "\t" if "\t" in run[0] else " " * min(len(run[0]), 2), raw.strip())
    if furniture.is_rule(text) or furniture.is_notice(text):
        return Line("")
    title = _TITLE_MARK.match(raw)
    return Line(text[title.end() :] if title else text, indented=raw[:1].isspace(), is_title=bool(title))


def _transcript_within(lines: list[Line], format: str | None) -> tuple[list[Line], Reading | None]:
    """The lines between the notes above and the notes below, and their speakers."""
    title = next((i for i, line in enumerate(lines) if furniture.is_transcript_title(line.text)), None)
    if title is not None and _is_front_matter(lines[:title], format):
        lines = lines[title + 1 :]
    body = lines[furniture.header_length([line.text for line in lines]) :]
    reading = find_speakers(body, format)
    if reading is None:
        return lines, None
    regulars = reading.regulars
    sure = [label.line for label in reading.labels if label.speaker in regulars or label.start is not None]
    if not sure or reading.layout.trust is Trust.CERTAIN:
        return body, reading
    titles = [index for index in range(len(body)) if _opens_notes(body, index)]
    start = _end_of_notes(body, reading, sure[0]) if titles and titles[0] < reading.labels[0].line else 0
    end = next((index for index in titles if index > sure[-1] + 2 - bool(body[index].is_title)), len(body))
    body = [Line("")] * start + body[start:end]
    return body, reading._replace(labels=[label for label in reading.labels if start <= label.line < end])


def _is_front_matter(lines: list[Line], format: str | None) -> bool:
    """Whether what stands above the word `Transcript` is notes, and not a conversation in which it was said."""
    if any(furniture.is_notes_title(line.text) for line in lines[:40]):
        return True
    reading = find_speakers(lines[furniture.header_length([line.text for line in lines]) :], format)
    if reading is None:
        return True
    spoken = [label for label in reading.labels if label.start is not None or ends_sentence(label.text)]
    return not reading.regulars and not spoken


def _opens_notes(lines: list[Line], index: int) -> bool:
    line = lines[index]
    set_apart = line.is_title or (not line.text.endswith(":") and (index == 0 or not lines[index - 1].text))
    return furniture.is_notes_title(line.text) and not line.indented and (set_apart or index < 6)


def _end_of_notes(lines: list[Line], reading: Reading, first_sure: int) -> int:
    """Notes end at the first regular speaker, or at someone who speaks once in the paragraph just above."""
    earlier = [label for label in reading.labels if label.line < first_sure]
    if earlier and earlier[-1].after_blank and " " in earlier[-1].speaker:
        return earlier[-1].line
    stamps = [index for index in range(first_sure) if LONE_STAMP.fullmatch(lines[index].text)]
    return stamps[-1] if stamps else first_sure


def _drafts(lines: list[Line], reading: Reading) -> Iterator[_Draft]:
    labels = {label.line: label for label in reading.labels}
    family, first = reading.layout.formats[0], reading.labels[0].line
    speech_from = next(
        (i for i in range(first) if not lines[i].is_title and furniture.reads_as_speech(lines[i].text)), first
    )
    while 0 < speech_from < first and len(lines[speech_from - 1].text) > 55 and not lines[speech_from - 1].is_title:
        speech_from -= 1
    draft, next_start = _Draft(None), None
    for index, line in enumerate(lines):
        stamp = LONE_STAMP.fullmatch(line.text) if reading.layout.trust is not Trust.CERTAIN else None
        if label := labels.get(index):
            yield draft
            start = next_start if label.start is None else label.start
            draft, next_start = _Draft(label.speaker, start, [label.text] if label.text else []), None
        elif stamp and stamp[2]:
            yield draft
            draft = _Draft(draft.speaker, seconds(stamp[1]))
        elif (
            stamp
            and not draft.lines
            and draft.speaker
            and draft.start is None
            and _speech_follows(lines, labels, index)
        ):
            draft.start = seconds(stamp[1])
        elif stamp and (family == "lines" or reading.labels[0].start is None) and (draft.lines or not draft.speaker):
            next_start = seconds(stamp[1])
        elif stamp and (index == 0 or not lines[index - 1].text) and _speech_follows(lines, labels, index):
            # Otter leaves the name out where it knows none.
            yield draft
            draft, speech_from = _Draft(None, seconds(stamp[1])), min(speech_from, index)
        elif line.text and index >= speech_from and not _is_section_title(line, draft, reading):
            if reading.layout.merges and family == "lines":
                yield draft
                draft = _Draft(None)
            leading = LEADING_STAMP.match(line.text)
            draft.lines.append(line.text[leading.end() :] if leading else line.text)
    yield draft


def _speech_follows(lines: list[Line], labels: Container[int], index: int) -> bool:
    following = next((i for i in range(index + 1, min(index + 3, len(lines))) if lines[i].text), None)
    return following is not None and following not in labels


def _is_section_title(line: Line, draft: _Draft, reading: Reading) -> bool:
    if reading.layout.trust is Trust.CERTAIN:
        return False
    return line.is_title or bool(draft.lines and _ALL_BOLD.fullmatch(line.text) and not ends_sentence(line.text))


def _unlabelled(lines: list[Line]) -> Iterator[_Draft]:
    """Each line is a turn, or each paragraph where times head them."""
    draft = None
    for line in lines:
        if stamp := LONE_STAMP.fullmatch(line.text):
            yield (draft := _Draft(None, seconds(stamp[1])))
        elif not line.text or line.is_title:
            continue
        elif leading := LEADING_STAMP.match(line.text):
            yield _Draft(None, seconds(leading[0]), [line.text[leading.end() :]])
        elif draft:
            draft.lines.append(line.text)
        else:
            yield _Draft(None, None, [line.text])
