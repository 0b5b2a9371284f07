"""Where each turn, move and phase lies along a conversation, in thousandths of its length."""

from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ofl_evals.benchmark import Benchmark
from ofl_evals.report.page import plain
from ofl_evals.types import Turn

WIDTH = 1000
_THINNEST = 1.6
_WORDS_PER_SECOND = 2.5
_TICKS = 5

Span = tuple[float, float]


class Lane(NamedTuple):
    label: str
    turns: list[int]
    path: str
    """SVG, one unit high."""
    leads: bool = False
    column: tuple[str, str] | None = None
    """The dimension and tag, in a lane of moves."""


class Phase(NamedTuple):
    label: str
    turns: range
    span: Span


class Timeline(NamedTuple):
    timed: bool
    """Whether the axis is the clock. Otherwise it is the words spoken."""
    spans: list[Span]
    """For each turn."""
    speakers: list[Lane]
    moves: list[Lane]
    phases: list[Phase]
    ticks: list[tuple[float, str]]


def clock(seconds: float) -> str:
    minutes, second = divmod(int(max(seconds, 0)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


def seconds_of(turns: list[Turn]) -> list[Span] | None:
    """When each turn starts and ends, or None unless the file's clock runs forward through all of them."""
    starts = [turn.start for turn in turns if turn.start is not None]
    if len(starts) < max(len(turns), 2) or starts[-1] <= starts[0] or any(b < a - 60 for a, b in pairwise(starts)):
        return None
    last = starts[-1] + len(turns[-1].text.split()) / _WORDS_PER_SECOND
    return [
        (start, max(turn.end or following, start))
        for turn, start, following in zip(turns, starts, [*starts[1:], last], strict=True)
    ]


def timeline_of(benchmark: Benchmark, shown: list[str], phases: list[dict[str, Any]]) -> Timeline:
    """Speakers who are not `shown` share one lane."""
    turns = benchmark.turns
    seconds = seconds_of(turns)
    raw = seconds or list(pairwise(accumulate((len(turn.text.split()) or 1 for turn in turns), initial=0)))
    first, last = min((start for start, _ in raw), default=0), max((end for _, end in raw), default=1)
    scale = WIDTH / (last - first)
    spans = [(round((start - first) * scale, 1), round((end - first) * scale, 1)) for start, end in raw]
    places = [step * WIDTH / (_TICKS - 1) for step in range(_TICKS)]
    ticks = [(x, clock(first + x / scale) if seconds else f"{x / scale:,.0f}") for x in places]
    bands = [
        Phase(phase["label"], range(start, end + 1), (spans[start][0], spans[end][1]))
        for phase in phases
        if 0 <= (start := phase["first_turn"]) <= (end := phase["last_turn"]) < len(turns)
    ]
    return Timeline(
        bool(seconds), spans, _speaker_lanes(benchmark, shown, spans), _move_lanes(benchmark, spans), bands, ticks
    )


def _speaker_lanes(benchmark: Benchmark, shown: list[str], spans: list[Span]) -> list[Lane]:
    marks: dict[str | None, list[tuple[int, Span]]] = {speaker: [] for speaker in [*shown, None]}
    for index, turn in enumerate(benchmark.turns):
        marks.get(turn.speaker, marks[None]).append((index, spans[index]))
    return [
        _lane(speaker or "Everyone else", found)._replace(leads=speaker in benchmark.facilitators)
        for speaker, found in marks.items()
        if found
    ]


def _move_lanes(benchmark: Benchmark, spans: list[Span]) -> list[Lane]:
    dimensions = benchmark.codebook.dimensions
    name = "how" if "how" in dimensions else next(iter(dimensions))
    marks: dict[str, list[tuple[int, Span]]] = {
        tag: [] for tag, rule in dimensions[name].tags.items() if not rule.stands_alone
    }
    for index, turn in enumerate(benchmark.turns):
        start, end = spans[index]
        step = (end - start) / (len(turn.text) or 1)
        for move in turn.moves if turn.role == "facilitator" else []:
            for tag in marks.keys() & (move.tags or {}).get(name, []):
                marks[tag].append((index, (start + move.start * step, start + move.end * step)))
    return [_lane(plain(tag), found)._replace(leads=True, column=(name, tag)) for tag, found in marks.items() if found]


def _lane(label: str, marks: list[tuple[int, Span]]) -> Lane:
    path = "".join(
        f"M{min(start, WIDTH - _THINNEST):.1f} 0v1h{max(end - start, _THINNEST):.1f}V0z" for _, (start, end) in marks
    )
    return Lane(label, list(dict.fromkeys(index for index, _ in marks)), path)
