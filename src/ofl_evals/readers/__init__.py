"""Reads transcripts of any known layout into conversations."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from ofl_evals.errors import OflError
from ofl_evals.files import read_bytes
from ofl_evals.readers.sources import find_sources
from ofl_evals.types import Conversation, Turn

__all__ = ["find_sources", "parse", "read"]


def read(path: str | Path, *, format: str | None = None) -> Iterator[Conversation]:
    """The conversations of one source, one at a time."""
    content = sys.stdin.buffer.read() if str(path) == "-" else read_bytes(Path(path), limit=100_000_000)
    text = content.decode("utf-8-sig", "replace").strip()
    if not text:
        raise OflError(f"{path} is empty. Export the transcript again.")
    if text.startswith("{"):
        try:
            records = [json.loads(text)]
        except ValueError:
            records = [json.loads(line) for line in text.split("\n") if line.strip()]
        for record in records:
            keys = ("speaker", "text", "start", "end", "role")
            turns = [Turn(**{key: turn.get(key) for key in keys}) for turn in record["turns"]]
            yield Conversation(id=record.get("id"), turns=turns)
        return
    turns, start, cues = [], None, text.startswith("WEBVTT")
    for line in text.splitlines():
        speaker, colon, speech = line.partition(": ")
        if time := re.match(r"(\d+):(\d+):([\d.]+) -->", line):
            start = int(time[1]) * 3600 + int(time[2]) * 60 + float(time[3])
        elif colon and cues and turns and turns[-1].speaker == speaker.strip():
            turns[-1].text += " " + speech.strip()
        elif colon:
            turns.append(Turn(speaker=speaker.strip(), text=speech.strip(), start=start))
        elif line.strip() and not cues:
            turns.append(Turn(speaker=None, text=line.strip()))
    yield Conversation(turns=turns)


def parse(path: str | Path, *, format: str | None = None) -> list[Conversation]:
    """What a file holds, not anonymized."""
    return list(read(path, format=format))
