"""How a line answers the ones before it: agreeing, disagreeing, or taking them up."""

import re
from collections.abc import Iterator, Sequence

from ofl_evals.metrics import cues
from ofl_evals.metrics.keywords import keywords
from ofl_evals.metrics.talk import FORMS, REFLECTIONS, Hold, Line, Talk, once

STANCE_TAGS = ("agreement-building", "challenge")
UPTAKE_TAGS = (*REFLECTIONS, "probing-question", "clarifying-question")

_REPLY_HOLDS, _REPLY_LINES = 3, 3
_RELATED, _A_SHARED_WORD, _SURELY_PROBES = 0.55, 0.15, 0.7


def replies(talk: Talk, hold: Hold) -> Iterator[Line]:
    """The opening lines of what others say next."""
    for later in talk.holds[hold.index + 1 : hold.index + 1 + _REPLY_HOLDS]:
        if later.speaker != hold.speaker:
            yield from later.lines[:_REPLY_LINES]


def related(talk: Talk, lines: Sequence[Line], other: Line) -> bool:
    """Whether a line is about the same thing as some of these."""
    terms = keywords(talk)
    if not terms[other.index]:
        return False
    shared = len(terms[other.index].keys() & {stem for line in lines for stem in terms[line.index]})
    return talk.likeness(lines, [other]) + _A_SHARED_WORD * min(shared, 2) >= _RELATED


def taken_up_by(talk: Talk, lines: Sequence[Line]) -> Line | None:
    """The first reply that gives these lines back, asks into them, or goes on with their subject."""
    hold = talk.hold_of[lines[-1].index]
    for reply in replies(talk, hold):
        direct = talk.hold_of[reply.index].index == hold.index + 1 and reply.addressee in (hold.speaker, None)
        builds = reply.has(*REFLECTIONS) or reply.chance("probing-question") >= _SURELY_PROBES
        if (direct and builds) or related(talk, lines, reply):
            return reply
    return None


def _says(cue: re.Pattern[str], line: Line) -> re.Match[str] | None:
    """The wording, unless it is denied or only supposed."""
    said = cue.search(line.plain)
    return said if said and not cues.UNSAID.search(" ".join(line.plain[: said.start()].split()[-4:])) else None


def _stance(talk: Talk, line: Line) -> int:
    hold = talk.hold_of[line.index]
    if not hold.index:
        return 0
    if line.has(*FORMS):
        return -line.has("challenge")
    if _says(cues.DISAGREES, line):
        return -1
    place, before = line.index - hold.lines[0].index, talk.lines[hold.lines[0].index - 1]
    objects = bool(cues.BUT.match(line.plain))
    said = _says(cues.AGREES, line) or (place < 2 and _says(cues.APPROVES, line))
    if said and not objects:
        return int(not cues.RESERVED.search(line.plain, said.end()))
    # Yes and no to a question of fact, or on being given the floor, are answers and not stances.
    reacts = place == 0 and (before.has("agreement-building") or not before.has(*FORMS, "instruction"))
    # "Yes. But that..." objects in its second sentence.
    turns_on = objects and line.words > 4 and (reacts or (place == 1 and hold.lines[0].words < 4))
    against, joins = line.chance("challenge") + 0.36 * turns_on, line.chance("agreement-building")
    if reacts:
        against += 0.5 * bool(cues.NO.match(line.plain)) + 0.5 * line.chance("error-surfacing")
        joins += 0.2 + 0.22 * bool(cues.YES.match(line.plain) and not objects)
    return -1 if against >= 0.5 else int(place < 2 and joins >= 0.5)


@once
def stances(talk: Talk) -> dict[Line, int]:
    """The participants' lines that agree (1) or disagree (-1)."""
    return {line: stance for line in talk.tagged("participant", *STANCE_TAGS) if (stance := _stance(talk, line))}


@once
def dissents(talk: Talk) -> dict[Hold, list[Line]]:
    found: dict[Hold, list[Line]] = {}
    for line, stance in stances(talk).items():
        if stance < 0:
            found.setdefault(talk.hold_of[line.index], []).append(line)
    return found
