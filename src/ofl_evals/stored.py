"""Tells processed files from raw transcripts, and opens either."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ofl_evals.benchmark import Benchmark, load_benchmark
from ofl_evals.errors import OflError
from ofl_evals.files import parse_stored
from ofl_evals.readers import find_sources, read
from ofl_evals.readers.segments import storable
from ofl_evals.readers.sources import CONVOKIT_UTTERANCES, Paths
from ofl_evals.types import Conversation

_OPENING_BYTES = 1_000_000
_PROCESSED = re.compile(rb'(?<!\\)"(?:source_hash|signature_details)"\s*:')

_EXPORTED = re.compile(rb'"ofl_version"\s*:')


class Item(NamedTuple):
    source: Path
    content: Conversation | Benchmark | OflError


def open_all(paths: Paths, *, format: str | None = None) -> Iterator[Item]:
    """Everything that the paths hold, in order. A file that cannot be read gives its error, and the rest follow.

    Among several files, a conversation without an id takes its file's name, which anonymizing then checks.
    """
    sources = find_sources(paths)
    for source in sources:
        try:
            for number, content in enumerate(open_source(source, format=format), start=1):
                if content.id is None and len(sources) > 1:
                    content.id = storable(source.stem) + f"-{number}" * (number > 1)
                yield Item(source, content)
        except OflError as error:
            yield Item(source, error)


def open_source(source: Path, *, format: str | None = None) -> Iterator[Conversation | Benchmark]:
    """The benchmarks of a processed file, or the conversations of a raw one."""
    if folder := _own_corpus(source):
        from ofl_evals.exports.convokit import read_corpus

        yield from read_corpus(folder)
    elif not _holds_benchmarks(source):
        yield from read(source, format=format)
    elif source.suffix.lower() == ".json":
        yield load_benchmark(source)
    else:
        yield from _benchmark_lines(source)


def is_processed(source: Path) -> bool:
    return bool(_own_corpus(source)) or _holds_benchmarks(source)


def _holds_benchmarks(source: Path) -> bool:
    return source.suffix.lower() in (".json", ".jsonl") and _holds(source, _PROCESSED)


def _own_corpus(source: Path) -> Path | None:
    """The folder of a ConvoKit corpus that `ofl export` wrote."""
    folder = source.parent if source.name == CONVOKIT_UTTERANCES else source
    return folder if _holds(folder / "corpus.json", _EXPORTED) else None


def _holds(path: Path, mark: re.Pattern[bytes]) -> bool:
    try:
        with path.open("rb") as file:
            return bool(mark.search(file.read(_OPENING_BYTES)))
    except OSError:
        return False  # The reader names the cause.


def _benchmark_lines(source: Path) -> Iterator[Benchmark]:
    """What `ofl process --json` printed."""
    with source.open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            try:
                data = json.loads(line) if line.strip() else None
            except (ValueError, RecursionError) as error:
                raise OflError(f"{source} is not valid JSON at line {number}. Write it again.") from error
            if data is not None:
                yield parse_stored(data, Benchmark, f"{source}, line {number},")
