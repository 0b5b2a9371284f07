"""Works out who is who: one label for each person, and who facilitates."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ofl_evals.errors import OflError
from ofl_evals.types import Conversation


class Cast(NamedTuple):
    conversation: Conversation
    aliases: dict[str, list[str]]
    chosen_by: Literal["user", "file", "behaviour"]


def identify(
    conversation: Conversation, *, facilitators: Sequence[str] = (), merge: Sequence[Sequence[str]] = ()
) -> Cast:
    speakers = conversation.speakers
    chosen = conversation.speakers_with("facilitator") or [s for s in speakers if s.startswith("Facilitator")]
    chosen_by: Literal["user", "file", "behaviour"] = "file"
    if facilitators:
        chosen, chosen_by = [s for s in speakers if any(n.lower() in s.lower() for n in facilitators)], "user"
        if not chosen:
            raise OflError(f"No speaker matches {', '.join(facilitators)}. The speakers are: {'; '.join(speakers)}.")
    elif not chosen:
        asking = Counter(t.speaker for t in conversation.turns if t.speaker and "?" in t.text)
        chosen, chosen_by = sorted(speakers, key=lambda s: -asking[s])[:1], "behaviour"
    turns = [
        turn.model_copy(update={"role": "facilitator" if turn.speaker in chosen else "participant"})
        for turn in conversation.turns
    ]
    return Cast(Conversation(id=conversation.id, turns=turns), {s: [s] for s in speakers}, chosen_by)
