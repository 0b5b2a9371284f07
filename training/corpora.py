"""Reads the public corpora, which stay outside the project."""

import gzip
import json
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def load_corpus(folder: Path, name: str, *splits: str) -> list[Record]:
    """The conversations of one corpus in the given splits."""
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [record for record in map(json.loads, lines) if record["split"] in splits]
