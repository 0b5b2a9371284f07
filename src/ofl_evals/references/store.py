"""Finds the shipped references and the user's own."""

from functools import cache
from pathlib import Path

from ofl_evals.catalog import PACKAGE, user_folder
from ofl_evals.errors import OflError
from ofl_evals.files import load_stored, slug
from ofl_evals.references.types import Reference

SHIPPED = PACKAGE / "references"


@cache
def _read(path: Path, written: int) -> Reference:
    return load_stored(path, Reference)


def _in_folder(folder: Path) -> list[Reference]:
    return [_read(path, path.stat().st_mtime_ns) for path in sorted(folder.glob("[!_.]*.json"))]


def all_references() -> list[Reference]:
    """The shipped references, then the user's, whichever tagger built them."""
    return _in_folder(SHIPPED) + _in_folder(user_folder("references"))


def library(fingerprint: str) -> list[Reference]:
    """The references that were built with this tagger."""
    return [reference for reference in all_references() if reference.signature.tagger == fingerprint]


def find_reference(name: str) -> Reference | None:
    """By id or title, forgiving of case and spacing."""
    return next((r for r in all_references() if slug(name) in (slug(r.id), slug(r.title))), None)


def load_reference(name: str | Path) -> Reference:
    """A reference by id or title, or from a file."""
    if found := find_reference(str(name)):
        return found
    if Path(name).is_file():
        return load_stored(Path(name), Reference)
    raise OflError(f"'{name}' is neither a file nor a reference: {', '.join(r.id for r in all_references())}.")
