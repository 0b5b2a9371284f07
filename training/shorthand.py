"""The short codes in which labels and written conversations are stored.

Run as a script, it checks files of written conversations and counts their tags.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HOW = {
    "oq": "open-question",
    "cq": "closed-question",
    "pr": "probing-question",
    "cl": "clarifying-question",
    "ch": "challenge",
    "pa": "paraphrase",
    "su": "summary",
    "re": "redirect",
    "en": "encouragement",
    "tm": "time-management",
    "in": "instruction",
    "st": "statement",
    "bc": "backchannel",
}
WHY = {
    "ag": "agreement-building",
    "pe": "preference-elicitation",
    "es": "error-surfacing",
    "pt": "perspective-taking",
    "sy": "synthesis",
    "id": "ideation",
    "cr": "conflict-resolution",
    "is": "information-sharing",
    "rb": "relationship-building",
}
GROUP = "g"
MARKED_NAME = re.compile(r"\{([^{}]+)\}")


def expand(how: str, why: str) -> dict[str, list[str]]:
    """Tags from comma-separated codes, checked against the codebook's guidance."""
    hows, whys = how.split(","), [] if why == "-" else why.split(",")
    if unknown := (set(hows) - set(HOW)) | (set(whys) - set(WHY)):
        raise ValueError(f"unknown or misplaced codes {sorted(unknown)}")
    if len(hows) > 1 and {"st", "bc"} & set(hows):
        raise ValueError("st and bc stand alone")
    if (hows == ["bc"]) == bool(whys):
        raise ValueError("bc takes '-' as its why, and every other move needs a why")
    forms = len({"oq", "cq"} & set(hows))
    if forms > 1 or (not forms and {"pr", "cl"} & set(hows)):
        raise ValueError("a question takes exactly one of oq and cq")
    return {"how": [HOW[code] for code in hows], "why": [WHY[code] for code in whys]}


def read_written(path: Path) -> Iterator[dict[str, Any]]:
    """Conversations from a file of `## title`, `@Speaker` and `how why to|text` lines.

    A star after the speaker marks a facilitator, and braces in the text mark people's names.
    """
    for block in re.split(r"^## ", path.read_text(encoding="utf-8"), flags=re.M)[1:]:
        title, *lines = filter(None, map(str.strip, block.splitlines()))
        speakers = {line.strip("@*") for line in lines if line.startswith("@")}
        turns: list[dict[str, Any]] = []
        for line in lines:
            if line.startswith("@"):
                role = "facilitator" if line.endswith("*") else "participant"
                turns.append({"speaker": line.strip("@*"), "role": role, "text": "", "moves": []})
                continue
            try:
                _add_move(turns[-1], line, speakers)
            except (ValueError, IndexError) as error:
                raise ValueError(f"{path.name}, {title}: {error}: {line}") from None
        yield {"id": f"{path.stem}/{title}", "turns": turns}


def _add_move(turn: dict[str, Any], line: str, speakers: set[str]) -> None:
    codes, marked = line.split("|", 1)
    how, why, to = codes.split()
    if to != GROUP and to not in speakers - {turn["speaker"]}:
        raise ValueError(f"{to} is not another speaker of this conversation")
    start = len(turn["text"]) + bool(turn["text"])
    turn["text"] = (turn["text"] + " " + MARKED_NAME.sub(r"\1", marked.strip())).strip()
    addressee = None if to == GROUP else to
    turn["moves"].append({"start": start, "end": len(turn["text"]), "tags": expand(how, why), "addressee": addressee})


if __name__ == "__main__":
    conversations = [c for name in sys.argv[1:] for c in read_written(Path(name))]
    moves = [move for c in conversations for turn in c["turns"] for move in turn["moves"]]
    print(len(conversations), "conversations,", len(moves), "moves")
    print(Counter(tag for move in moves for tags in move["tags"].values() for tag in tags).most_common())
