"""Tells processed files from raw transcripts, and opens either."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from ofl_evals.benchmark import Benchmark, load_benchmark
from ofl_evals.errors import OflError
from ofl_evals.files import parse_stored
from ofl_evals.readers import read
from ofl_evals.types import Conversation

_OPENING_BYTES = 1_000_000
_PROCESSED = re.compile(rb'(?<!\\)"(?:source_hash|signature_details)"\s*:')


def open_source(source: Path, *, format: str | None = None) -> Iterator[Conversation | Benchmark]:
    """The benchmarks of a processed file, or the conversations of a raw one."""
    if not is_processed(source):
        yield from read(source, format=format)
    elif source.suffix.lower() == ".json":
        yield load_benchmark(source)
    else:
        yield from _benchmark_lines(source)


def is_processed(source: Path) -> bool:
    if source.suffix.lower() not in (".json", ".jsonl"):
        return False
    try:
        with source.open("rb") as file:
            return bool(_PROCESSED.search(file.read(_OPENING_BYTES)))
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
