"""An output folder: which name a conversation gets there, and what is already done."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, Field, JsonValue

from ofl_evals.benchmark import Benchmark, load_benchmark
from ofl_evals.errors import OflError
from ofl_evals.files import load_stored, slug, write_atomic
from ofl_evals.markdown import to_markdown
from ofl_evals.tables import conversation_row, to_csv

SUFFIXES = (".md", ".html", ".json")
_STALE_SECONDS = 60


class Rendered(NamedTuple):
    """A benchmark's files, ready to be written by another process."""

    name: str
    source_hash: str
    contents: dict[str, str]
    """By suffix."""
    row: dict[str, JsonValue]
    untagged: int


class Receipt(BaseModel):
    """Written after a conversation's files, so that its presence means that they are whole."""

    format_version: int = 1
    work: str
    """A hash of the conversation and of everything that shapes its result. Empty when work remains."""
    stem: str
    row: dict[str, JsonValue] = Field(default_factory=dict)


def render_all(benchmark: Benchmark) -> Rendered:
    from ofl_evals.report import render

    parts = [slug(benchmark.methodology or "") or "conversation", benchmark.date and benchmark.date.isoformat()]
    contents = {
        ".md": to_markdown(benchmark),
        ".html": render([benchmark]),
        ".json": benchmark.model_dump_json() + "\n",
    }
    name = "-".join(filter(None, parts))
    return Rendered(
        name, benchmark.source_hash, contents, conversation_row(benchmark), benchmark.signature_details.untagged
    )


def save(benchmark: Benchmark, folder: str | Path) -> Path:
    """Writes the Markdown, the report and the JSON, and returns the JSON's path."""
    return OutputFolder(Path(folder)).write(render_all(benchmark), plain_name=True)


def save_as(benchmark: Benchmark, path: Path) -> None:
    """Writes a benchmark over its own JSON file and the two beside it."""
    OutputFolder(path.parent).write_as(render_all(benchmark), path.stem, work=None)


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._receipts = path / ".ofl"

    def receipt(self, source_hash: str) -> Receipt | None:
        """A damaged receipt only means that the work is done again."""
        try:
            return load_stored(self._receipts / f"{slug(source_hash)}.json", Receipt)
        except OflError:
            return None

    def finished(self, source_hash: str, work: str) -> Path | None:
        receipt = self.receipt(source_hash)
        if receipt and receipt.work == work and all(self.file(receipt.stem, end).is_file() for end in SUFFIXES):
            return self.file(receipt.stem, ".json")
        return None

    def file(self, stem: str, suffix: str) -> Path:
        return self.path / f"{Path(stem).name}{suffix}"

    def earlier(self, source_hash: str) -> Benchmark | None:
        """What an earlier run wrote for this conversation, if a person has corrected it since."""
        receipt = self.receipt(source_hash)
        if receipt and receipt.row.get("corrected_moves") and self.file(receipt.stem, ".json").is_file():
            return load_benchmark(self.file(receipt.stem, ".json"))
        return None

    def write(self, rendered: Rendered, *, plain_name: bool, work: str = "") -> Path:
        """The plain name is the methodology and date alone. It goes to the first conversation that asks for it."""
        own = f"{rendered.name}-{slug(rendered.source_hash)[:10]}"
        receipt = self.receipt(rendered.source_hash)
        earlier = receipt.stem if receipt else None
        plain = earlier != own and (plain_name or earlier == rendered.name) and self._claim(rendered)
        return self.write_as(rendered, rendered.name if plain else own, work="" if rendered.untagged else work)

    def write_as(self, rendered: Rendered, stem: str, *, work: str | None) -> Path:
        """With `work` None, the conversation counts as done exactly as far as it did."""
        for suffix in SUFFIXES:
            write_atomic(self.file(stem, suffix), rendered.contents[suffix])
        earlier = self.receipt(rendered.source_hash)
        if work is not None or (earlier and earlier.stem == stem):
            receipt = Receipt(
                work=earlier.work if earlier and work is None else work or "", stem=stem, row=rendered.row
            )
            write_atomic(self._receipts / f"{slug(rendered.source_hash)}.json", receipt.model_dump_json())
        if work is None and (self.path / "corpus.csv").exists():
            self.write_table()
        return self.file(stem, ".json")

    def _claim(self, rendered: Rendered) -> bool:
        """Creating a file is the one step that two runs cannot both win."""
        claim = self._receipts / f"{rendered.name}.claim"
        with contextlib.suppress(OSError):
            if any(self.file(rendered.name, suffix).exists() for suffix in SUFFIXES):
                with self.file(rendered.name, ".json").open("rb") as file:
                    return f'"{rendered.source_hash}"'.encode() in file.read(4096)
            self._receipts.mkdir(parents=True, exist_ok=True)
            if claim.exists() and _is_stale(claim):
                claim.unlink()
            claim.touch(exist_ok=False)
            return True
        return False

    def write_table(self) -> Path:
        """One row for every conversation in the folder, whichever run wrote it."""
        written: list[Path] | None = None
        while written != (present := sorted(self._receipts.glob("*.json"))):
            written = present
            write_atomic(
                self.path / "corpus.csv", to_csv(sorted(self._rows(present), key=lambda row: str(row["file"])))
            )
        return self.path / "corpus.csv"

    def _rows(self, receipts: list[Path]) -> Iterator[dict[str, JsonValue]]:
        for path in receipts:
            receipt = self.receipt(path.stem)
            if receipt and self.file(receipt.stem, ".json").is_file():
                yield {"file": f"{receipt.stem}.json", **receipt.row}

    def sweep(self) -> None:
        """Removes what a killed run was in the middle of writing."""
        with contextlib.suppress(OSError):
            for partial in [*self.path.glob(".*.partial"), *self._receipts.glob(".*.partial")]:
                if _is_stale(partial):
                    partial.unlink()


def _is_stale(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > _STALE_SECONDS
