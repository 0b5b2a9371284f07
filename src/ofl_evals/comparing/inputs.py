"""Opens conversations, and gets each the tags that make it comparable."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ofl_evals.benchmark import Benchmark
from ofl_evals.codebook import Codebook
from ofl_evals.errors import OflError
from ofl_evals.options import Options
from ofl_evals.pipeline import as_it_is, choose_tagger, hash_of
from ofl_evals.privacy import anonymize_conversation
from ofl_evals.readers.sources import Paths
from ofl_evals.stored import open_all
from ofl_evals.tagging import load_tagger
from ofl_evals.types import Conversation


@dataclass(frozen=True)
class Entry:
    """An anonymized conversation. A raw one has no tagger yet."""

    source: Path
    id: str
    conversation: Conversation
    guessed: tuple[str, ...] = ()
    """The real names of facilitators who were chosen from behaviour, for the user's own screen."""
    date: datetime.date | None = None
    target: str | None = None
    codebook: Codebook | None = None
    tagger: str | None = None


@dataclass(frozen=True)
class Tagged:
    conversation: Conversation
    codebook: Codebook
    tagger: str
    notes: tuple[str, ...] = ()


def open_entries(paths: Paths, options: Options) -> Iterator[Entry]:
    for source, item in open_all(paths, format=options.format):
        if isinstance(item, OflError):
            raise item
        try:
            if isinstance(item, Benchmark):
                entry = _processed(source, as_it_is(item, options.privacy))
            else:
                entry = _anonymized(source, item, options)
        except OflError as error:
            raise OflError(f"{source}: {error}") from error
        yield entry


def _processed(source: Path, benchmark: Benchmark) -> Entry:
    entry = Entry(source, benchmark.id, benchmark.conversation, date=benchmark.date, target=benchmark.target)
    return replace(entry, codebook=benchmark.codebook, tagger=benchmark.signature_details.tagger)


def _anonymized(source: Path, raw: Conversation, options: Options) -> Entry:
    if not raw.speakers:
        raise OflError("It names no speakers, and comparing needs them. Export it with speaker names.")
    conversation, _, names, chosen_by, *_ = anonymize_conversation(raw, options.privacy)
    guessed = conversation.speakers_with("facilitator") if chosen_by == "behaviour" else []
    real = tuple(names.get(label, [label])[0] for label in guessed)
    return Entry(source, conversation.id or hash_of(raw)[:10], conversation, guessed=real)


class Taggers:
    """The tags that a file holds come first unless the options name a tagger; the shipped tagger comes last."""

    def __init__(self, options: Options) -> None:
        self.named = choose_tagger(options) if options.llm or options.model else None

    def preferred(self, entry: Entry) -> str:
        return self.named.fingerprint if self.named else entry.tagger or load_tagger().fingerprint

    def tag(self, entry: Entry, suits: Callable[[str], object]) -> Tagged | None:
        """The entry as tagged by the first tagger whose fingerprint suits. No other tagger sees the text."""
        preferred = self.preferred(entry)
        chosen = next(filter(suits, (preferred, entry.tagger or preferred, load_tagger().fingerprint)), None)
        if chosen is None:
            return None
        notes = [f"Only like is compared with like, so the tags are from {chosen}, not {preferred}."]
        notes = notes if chosen != preferred else []
        if entry.codebook and chosen == entry.tagger:
            return Tagged(entry.conversation, entry.codebook, chosen, tuple(notes))
        if any(move.labelled_by == "human" for _, _, move in entry.conversation.counted_moves()):
            notes.append("The conversation was tagged again, so the corrections in its file were not used.")
        tagger = self.named if self.named and chosen == preferred else load_tagger()
        return Tagged(tagger.tag(entry.conversation), tagger.codebook, chosen, tuple(notes))

    def tag_like(self, entry: Entry, fingerprint: str) -> Tagged:
        if tagged := self.tag(entry, fingerprint.__eq__):
            return tagged
        raise OflError(
            f"The comparison needs {entry.source} tagged by {fingerprint}, since signatures from different taggers "
            "are never compared. Name that tagger with --model or --llm."
        )

    def shared_by(self, entries: list[Entry]) -> str:
        """One tagger for all of these: the one that each prefers, else the shipped one."""
        preferred = {self.preferred(entry) for entry in entries}
        return preferred.pop() if len(preferred) == 1 else load_tagger().fingerprint
