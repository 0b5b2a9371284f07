"""Expands the paths that a user names into the files to read."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ofl_evals.errors import OflError

STANDARD_INPUT = "-"
CONVOKIT_UTTERANCES = "utterances.jsonl"
TEXT_SUFFIXES = tuple(".txt .text .md .markdown .vtt .srt .sbv .json .jsonl .ndjson .csv .tsv".split())  # noqa: SIM905
TRANSCRIPT_SUFFIXES = (*TEXT_SUFFIXES, ".docx", ".xlsx")
_HIDDEN_PREFIXES = (".", "~$", "__MACOSX")
_NOT_TRANSCRIPTS = {"readme.md", "readme.txt"}
_OWN_MARKDOWN = re.compile(rb"---\r?\nformat_version: ")
_OWN_TABLE = re.compile(rb"(?:\xef\xbb\xbf)?\"?file\"?[,;]")


def find_sources(paths: Iterable[str | Path]) -> list[Path]:
    """Each named file, and the transcripts in each named folder and below it, once each.

    A ConvoKit folder is one source. In a folder, hidden files, lock files and side outputs are skipped.
    """
    sources: dict[Path, Path] = {}
    for path in map(Path, paths):
        if str(path) != STANDARD_INPUT and not os.path.exists(path):  # noqa: PTH110 (never raises, unlike Path.exists)
            raise OflError(f"{path} does not exist. Check the path.")
        found = list(_transcripts_in(path)) if str(path) != STANDARD_INPUT and path.is_dir() else [path]
        if not found:
            raise OflError(
                f"The folder {path} holds no transcript. Add files that end in {', '.join(TRANSCRIPT_SUFFIXES)}."
            )
        for source in found:
            sources.setdefault(source.resolve(), source)
    return list(sources.values())


def is_convokit(folder: Path) -> bool:
    return (folder / CONVOKIT_UTTERANCES).is_file() and (folder / "speakers.json").is_file()


def _transcripts_in(folder: Path) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    except OSError as error:
        raise OflError(f"Cannot read the folder {folder}: {error.strerror}. Check its permissions.") from error
    names = {entry.name for entry in entries}
    if is_convokit(folder):
        yield folder
        return
    for entry in entries:
        if entry.name.startswith(_HIDDEN_PREFIXES) or entry.name.lower() in _NOT_TRANSCRIPTS:
            continue
        if entry.is_dir():
            # A link to a folder can lead back up the tree.
            if not entry.is_symlink():
                yield from _transcripts_in(entry)
        elif entry.suffix.lower() in TRANSCRIPT_SUFFIXES and not _is_side_output(entry, names):
            yield entry


def _is_side_output(path: Path, neighbours: set[str]) -> bool:
    """The corpus table, or the Markdown beside a processed file. A user's own file of such a name is read."""
    is_table = path.name == "corpus.csv"
    if not is_table and (path.suffix != ".md" or f"{path.stem}.json" not in neighbours):
        return False
    try:
        with path.open("rb") as file:
            return bool((_OWN_TABLE if is_table else _OWN_MARKDOWN).match(file.read(100)))
    except OSError:
        return False  # The reader names the cause.
