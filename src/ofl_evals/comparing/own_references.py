"""The user's own references: built from transcripts, described by a pattern file."""

from pathlib import Path
from typing import NamedTuple

from ofl_evals.comparing.inputs import Entry, Taggers, open_entries
from ofl_evals.errors import OflError
from ofl_evals.files import slug
from ofl_evals.options import Options
from ofl_evals.pipeline import DEFAULTS
from ofl_evals.readers.sources import Paths
from ofl_evals.references import Method, Reference, find_method, reference_from
from ofl_evals.references.patterns import read_pattern
from ofl_evals.references.store import place_for, save, versions_of
from ofl_evals.signatures.types import Provenance


class Built(NamedTuple):
    reference: Reference
    path: Path
    notes: list[str]


def build_reference(
    paths: Paths,
    name: str,
    options: Options = DEFAULTS,
    *,
    description: str | None = None,
    provenance: Provenance = "measured",
    out: Path | None = None,
    replace: bool = False,
) -> Built:
    """Measures a method's signature on its conversations, and saves it in the user's library or as `out`.

    A method that is already known by that name, shipped or imported, lends its description and criteria.
    """
    method = find_method(name) or Method(id=_id_of(name), title=name.strip())
    if description:
        method = method.model_copy(update={"description": description})
    if out and out.suffix.lower() != ".json":
        raise OflError(f"A reference is stored as JSON. End the name {out} with .json.")
    # A processed file beside its transcript is still one conversation.
    entries = list({_text_of(entry): entry for entry in open_entries(paths, options)}.values())
    taggers = Taggers(options)
    fingerprint = taggers.shared_by(entries)
    path = _free(out or place_for(method.id, fingerprint), replace)
    tagged = [taggers.tag_like(entry, fingerprint) for entry in entries]
    conversations = [one.conversation for one in tagged]
    if untagged := sum(
        move.tags is None and turn.role == "facilitator" for c in conversations for _, turn, move in c.counted_moves()
    ):
        raise OflError(f"{untagged} moves could not be tagged, and a reference needs them all. Run it again.")
    basis = f"The user's own {'transcripts' if provenance == 'measured' else 'written conversations'}."
    reference = reference_from(
        method, conversations, tagged[0].codebook, fingerprint, provenance=provenance, basis=basis
    )
    notes = list(dict.fromkeys(note for one in tagged for note in one.notes))
    if skipped := len(entries) - reference.conversations:
        notes.append(f"{skipped} of the conversations had no move by a facilitator, and were left out.")
    return Built(reference, save(reference, path), notes)


def import_pattern(file: str | Path, *, name: str | None = None, replace: bool = False) -> Method:
    """Adds the description and criteria in an OFL pattern file to the user's library.

    References that the user built under that id take them on; otherwise they wait for `build_reference`.
    """
    method = read_pattern(Path(file))
    method.id = _id_of(name) if name else method.id
    path = _free(place_for(method.id, None), replace)
    for reference in versions_of(method.id):
        if reference.description and not replace:
            raise OflError(f"'{method.id}' has a description already. Add --replace, or give another --id.")
        save(reference.model_copy(update=dict(method)), place_for(method.id, reference.signature.tagger))
    save(method, path)
    return method


def _text_of(entry: Entry) -> tuple[str, ...]:
    return tuple(turn.text for turn in entry.conversation.turns)


def _id_of(name: str) -> str:
    if not slug(name):
        raise OflError(f"'{name}' has no letter or digit to make an id from. Give a name such as team-retro.")
    return slug(name)


def _free(path: Path, replace: bool) -> Path:
    if path.exists() and not replace:
        raise OflError(f"{path} exists already. Add --replace to write over it, or choose another name.")
    return path
