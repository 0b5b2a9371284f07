"""A conversation against the library, against one method, or against another conversation."""

import datetime
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, Field

from ofl_evals.comparing.inputs import Entry, Tagged, Taggers, open_entries
from ofl_evals.errors import OflError
from ofl_evals.options import Options
from ofl_evals.pipeline import DEFAULTS
from ofl_evals.readers.sources import Paths
from ofl_evals.references import Reference, library
from ofl_evals.references.store import load_versions
from ofl_evals.signatures import Contrast, Match, Signature, Verdict, contrast, rank, signature_of
from ofl_evals.types import Shares


class Compared(BaseModel):
    """What every comparison tells of a conversation."""

    format_version: int = 1
    id: str
    date: datetime.date | None
    tagger: str
    signature: Shares
    notes: list[str]
    source: Path = Field(exclude=True)
    """Like `guessed`, it may hold a real name, so it is never written out."""
    guessed: tuple[str, ...] = Field(exclude=True)
    """Facilitators who were chosen from behaviour."""


class Comparison(Compared):
    target: str | None
    comparison: list[Match]
    """Nearest first."""
    verdict: Verdict

    def match_with(self, reference: str | None) -> Match | None:
        """With None, the nearest."""
        return next((match for match in self.comparison if reference in (None, match.reference)), None)


class Difference(Compared):
    other: str
    """The id of the conversation that this one was compared with."""
    contrast: Contrast


def compare(paths: Paths, reference: str | Path | None = None, options: Options = DEFAULTS) -> Iterator[Comparison]:
    """Ranks the library for each conversation. `reference`, a name or a file, is the target and joins the ranking."""
    versions = {version.signature.tagger: version for version in load_versions(reference)} if reference else {}
    taggers = Taggers(options)
    for entry in open_entries(paths, options):
        tagged = taggers.tag(entry, versions.get if versions else library)
        if not tagged:
            raise OflError(
                f"{f'The reference {reference} was built with' if versions else 'The library has'} another tagger "
                f"than {entry.source} has ({', '.join(versions) or 'see `ofl reference list`'}). Name that tagger with "
                "--model or --llm, or build the reference again with `ofl reference build`."
            )
        yield _ranked(entry, tagged, versions.get(tagged.tagger))


def compare_conversations(paths: Paths, other: str | Path, options: Options = DEFAULTS) -> Iterator[Difference]:
    """How far each conversation is from the one in `other`."""
    others = list(open_entries(other, options))
    if len(others) != 1:
        raise OflError(
            f"{other} holds {len(others)} conversations, and one is needed to compare with. "
            "To compare with all of them, make them a reference with `ofl reference build`."
        )
    taggers = Taggers(options)
    versions: dict[str, Tagged] = {}
    for entry in open_entries(paths, options):
        fingerprint = taggers.shared_by([entry, *others])
        theirs = versions[fingerprint] = versions.get(fingerprint) or taggers.tag_like(others[0], fingerprint)
        ours = taggers.tag_like(entry, fingerprint)
        found = contrast(ours.conversation, theirs.conversation, ours.codebook, fingerprint)
        if found is None:
            raise OflError(f"{entry.source} or {other} has no tagged move by a facilitator. Check --facilitator.")
        told = dict(_told(entry, ours))
        told["notes"] += [f"Of the other conversation: {note}" for note in theirs.notes]
        told["guessed"] += others[0].guessed
        yield Difference(**told, other=others[0].id, contrast=found)


def _ranked(entry: Entry, tagged: Tagged, target: Reference | None) -> Comparison:
    references = {reference.id: reference for reference in library(tagged.tagger)}
    if target:
        references[target.id] = target
    matches, verdict = rank(tagged.conversation, tagged.codebook, list(references.values()))
    aim = target.id if target else entry.target if entry.target in references else None
    return Comparison(**dict(_told(entry, tagged)), target=aim, comparison=matches, verdict=verdict)


def _told(entry: Entry, tagged: Tagged) -> Compared:
    signature = signature_of(tagged.conversation, tagged.codebook, tagged.tagger)
    return Compared(
        id=entry.id,
        date=entry.date,
        tagger=tagged.tagger,
        signature=signature.shares,
        notes=[*tagged.notes, *_notes_on(signature)],
        source=entry.source,
        guessed=entry.guessed,
    )


def _notes_on(signature: Signature) -> Iterator[str]:
    if signature.untagged:
        yield f"{signature.untagged} moves could not be tagged and are left out."
    if signature.corrected:
        yield f"{signature.corrected} moves carry human corrections; the rest are model-labelled."
