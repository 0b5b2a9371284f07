"""Reads transcripts of any known layout into conversations."""

import sys
from collections.abc import Iterator
from pathlib import Path

from ofl_evals.errors import OflError
from ofl_evals.readers.content import Unreadable
from ofl_evals.readers.convokit import read_convokit
from ofl_evals.readers.detect import FORMATS, read_stream
from ofl_evals.readers.sources import CONVOKIT_UTTERANCES, STANDARD_INPUT, find_sources, is_convokit
from ofl_evals.types import Conversation

__all__ = ["FORMATS", "find_sources", "parse", "read"]


def read(path: str | Path, *, format: str | None = None) -> Iterator[Conversation]:
    """The conversations of a file, a ConvoKit folder or standard input (`-`), one at a time and not anonymized.

    The layout is detected from the content unless `format` names one of `FORMATS`.
    """
    if format is not None and format.lower() not in FORMATS:
        raise OflError(f"'{format}' is not a format. Leave out --format, or use one of: {', '.join(FORMATS)}.")
    name = "Standard input" if str(path) == STANDARD_INPUT else str(path)
    found = False
    try:
        for conversation in _read_source(Path(path), format and format.lower()):
            if any(turn.text.strip() for turn in conversation.turns):
                found = True
                yield conversation
    except Unreadable as error:
        raise OflError(f"{name} {error}") from error
    except FileNotFoundError as error:
        raise OflError(f"{name} does not exist. Check the path.") from error
    except OSError as error:
        raise OflError(f"Cannot read {name}: {error.strerror}. Check the path and its permissions.") from error
    if not found:
        raise OflError(f"{name} is empty: it holds no speech. Export the transcript again.")


def parse(path: str | Path, *, format: str | None = None) -> list[Conversation]:
    """What a file holds, not anonymized. `read` gives the same one conversation at a time."""
    return list(read(path, format=format))


def _read_source(path: Path, format: str | None) -> Iterator[Conversation]:
    if str(path) == STANDARD_INPUT:
        yield from read_stream(sys.stdin.buffer, "", format)
    elif path.name == CONVOKIT_UTTERANCES and is_convokit(path.parent):
        yield from read_convokit(path.parent)
    elif not path.is_dir():
        with path.open("rb") as file:
            yield from read_stream(file, path.suffix.lower(), format)
    elif (path / CONVOKIT_UTTERANCES).is_file():
        yield from read_convokit(path)
    else:
        raise Unreadable("is a folder, and not a ConvoKit corpus. Name one file in it.")
