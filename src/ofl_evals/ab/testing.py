"""From two sets of files to the result of an A/B test."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Literal, NamedTuple

from ofl_evals.ab.differences import Difference, Sample, differences, shared_pairs
from ofl_evals.ab.results import AbResult, Gate, Member, Quote, RubricChange, TagChange
from ofl_evals.codebook import Codebook
from ofl_evals.comparing.inputs import Entry, Tagged, Taggers, open_entries
from ofl_evals.errors import OflError
from ofl_evals.judging import judge_conversations
from ofl_evals.judging.judges import Llms, RubricLike, as_list, judge_for, open_rubric
from ofl_evals.options import Options
from ofl_evals.pipeline import DEFAULTS
from ofl_evals.readers.sources import Paths
from ofl_evals.references import Reference
from ofl_evals.references.store import load_versions
from ofl_evals.report.page import counted
from ofl_evals.signatures import Signature, move_weights, rank, signature_of
from ofl_evals.signatures.ranking import ENOUGH_MOVES
from ofl_evals.types import Conversation

ALPHA = 0.05
_ALPHA_UNPROMPTED = 0.002
"""For the tags, when the distance shows no difference. So a false finding of either kind stays near `ALPHA`."""
_FEW = 6
_QUOTED_WORDS = range(5, 41)


class Measured(NamedTuple):
    member: Member
    signature: Signature
    conversation: Conversation


def ab_test(
    a: Paths,
    b: Paths,
    reference: str | Path,
    options: Options = DEFAULTS,
    *,
    rubrics: Sequence[RubricLike] = (),
    judges: Llms = None,
    threshold: float | None = None,
) -> AbResult:
    """Tests whether B's conversations lie nearer to a method than A's. Those that share an id are paired.

    With a `threshold`, the gate passes if B is surely nearer by more than that, and clearly worse on no rubric; one
    below 0 lets B be that much further. Only `judges`, the LLMs for the rubrics, or `options.llm` send text anywhere.
    """
    if threshold is not None and not math.isfinite(threshold):
        raise OflError(f"The threshold is {threshold}. Give a distance, such as 0 or -0.3.")
    if as_list(judges) and not rubrics:
        raise OflError("--llm names a judge for rubrics, and no rubric was given. Add --rubric, or leave it out.")
    versions = {version.signature.tagger: version for version in load_versions(reference)}
    opened = [open_rubric(rubric) for rubric in rubrics]
    for rubric in opened:
        judge_for(rubric, as_list(judges))  # A judge that cannot work is refused before the long part.
    taggers, sides = Taggers(options), [list(open_entries(paths, options)) for paths in (a, b)]
    aim = _version_for(versions, taggers, sides[0] + sides[1])
    tagged = [[(entry.id, taggers.tag_like(entry, aim.signature.tagger)) for entry in side] for side in sides]
    result = _compare_tagged(tagged[0], tagged[1], aim)
    result.rubrics = [_rubric_change(rubric, judges, sides, ALPHA / len(opened)) for rubric in opened]
    if guessed := sum(bool(entry.guessed) for side in sides for entry in side):
        where = counted(guessed, "conversation")
        result.notes.append(f"In {where} the facilitator was chosen from behaviour; --facilitator overrides.")
    result.gate = None if threshold is None else _gate(result, threshold)
    return result


def _version_for(versions: dict[str, Reference], taggers: Taggers, entries: list[Entry]) -> Reference:
    """Both sides and the method must share one tagger."""
    return versions.get(taggers.shared_by(entries)) or next(iter(versions.values()))


def _compare_tagged(a: list[tuple[str, Tagged]], b: list[tuple[str, Tagged]], reference: Reference) -> AbResult:
    sides = [list(measured(side, reference)) for side in (a, b)]
    for name, side in zip("AB", sides, strict=True):
        if not side:
            raise OflError(f"No conversation in {name} has a facilitator's move. --facilitator names the facilitator.")
    result = compare_measured(sides[0], sides[1], reference, a[0][1].codebook)
    result.notes = [*dict.fromkeys(note for _, one in (*a, *b) for note in one.notes), *result.notes]
    for name, given, kept in zip("AB", (a, b), sides, strict=True):
        if lost := len(given) - len(kept):
            result.notes.append(
                f"Left out of {name}, for lack of a facilitator's move: {counted(lost, 'conversation')}."
            )
    for change in result.tags:
        change.example = _example(change, "B" if change.change > 0 else "A", sides[change.change > 0], a[0][1].codebook)
    return result


def measured(side: Sequence[tuple[str, Tagged]], reference: Reference) -> Iterator[Measured]:
    for name, tagged in side:
        signature = signature_of(tagged.conversation, tagged.codebook, tagged.tagger)
        for match in rank(tagged.conversation, tagged.codebook, [reference]).matches:
            member = Member(id=name, distance=match.distance, moves=min(filter(None, signature.moves.values())))
            yield Measured(member, signature, tagged.conversation)


def compare_measured(a: list[Measured], b: list[Measured], reference: Reference, codebook: Codebook) -> AbResult:
    samples = [_samples([(one.member.id, [one.member.distance]) for one in side]) for side in (a, b)]
    pairs = set(shared_pairs(*samples))
    distance = _only(differences(samples[0], samples[1], alpha=ALPHA))
    alpha = (ALPHA if distance and distance.significant else _ALPHA_UNPROMPTED) / len(codebook.dimensions)
    tags = [change for name in codebook.dimensions for change in _tag_changes(a, b, name, reference, alpha)]
    members = [[one.member.model_copy(update={"paired": one.member.id in pairs}) for one in side] for side in (a, b)]
    return AbResult(
        reference=reference.id,
        title=reference.title,
        provenance=reference.provenance,
        tagger=reference.signature.tagger,
        typical_distance=reference.typical_distance,
        a=members[0],
        b=members[1],
        pairs=len(pairs),
        distance=distance,
        tags=sorted(tags, key=lambda change: (not change.significant, -abs(change.change))),
        notes=list(_notes(a, b)),
    )


def _samples(rows: list[tuple[str, list[float]]]) -> list[Sample]:
    """An id that repeats on its side pairs with nothing."""
    uses = Counter(name for name, _ in rows)
    return [Sample(name if uses[name] == 1 else None, values) for name, values in rows]


def _only(found: list[Difference] | None) -> Difference | None:
    return found[0] if found else None


def _tag_changes(
    a: list[Measured], b: list[Measured], dimension: str, reference: Reference, alpha: float
) -> Iterator[TagChange]:
    aim, families = reference.signature.shares[dimension], len(reference.signature.shares)
    signatures = ([(m.member.id, m.signature) for m in side if m.signature.moves[dimension]] for side in (a, b))
    first, second = (_samples([(id, [s.shares[dimension][tag] for tag in aim]) for id, s in own]) for own in signatures)
    for tag, found in zip(aim, differences(first, second, alpha=alpha) or (), strict=False):
        if found.a or found.b or aim[tag]:
            found.p = min(found.p * families, 1)
            yield TagChange(**dict(found), dimension=dimension, tag=tag, reference_share=aim[tag])


def _example(change: TagChange, name: Literal["A", "B"], side: list[Measured], codebook: Codebook) -> Quote | None:
    """From the conversation with the largest share of the tag."""
    dimension, tag = change.dimension, change.tag
    richest = max(side, key=lambda one: (one.signature.shares[dimension][tag], one.member.id))
    everyone = codebook.dimensions[dimension].counts == "everyone"
    moves = [
        (
            len(move.text.split()) in _QUOTED_WORDS,
            move_weights(move, codebook).get(dimension, {}).get(tag, 0),
            i,
            move.text,
        )
        for i, turn, move in richest.conversation.counted_moves()
        if (everyone or turn.role == "facilitator") and tag in (move.tags or {}).get(dimension, [])
    ]
    return Quote(side=name, conversation=richest.member.id, turn=max(moves)[2], text=max(moves)[3]) if moves else None


def _notes(a: list[Measured], b: list[Measured]) -> Iterator[str]:
    if 2 <= min(len(a), len(b)) < _FEW:
        yield f"With fewer than {_FEW} conversations on a side, only a very large difference can show."
    shorter, longer = sorted(median(one.member.moves for one in side) for side in (a, b))
    if shorter < ENOUGH_MOVES and longer > 2 * shorter:
        yield (
            f"One side's conversations usually have {shorter:g} moves and the other's {longer:g}. Very short "
            "conversations lie further from any method, so length may be part of the difference."
        )
    if corrected := sum(one.signature.corrected for one in a + b):
        yield f"People corrected {counted(corrected, 'move')}; the rest are model-labelled."


def _rubric_change(rubric: RubricLike, judges: Llms, sides: list[list[Entry]], alpha: float) -> RubricChange:
    entries = sides[0] + sides[1]
    results = judge_conversations([entry.conversation for entry in entries], rubric, llm=judges).results
    scores = iter(result.score for result in results)
    first, second = (
        _samples([(entry.id, [score]) for entry in side if (score := next(scores)) is not None]) for side in sides
    )
    unjudged = [result for result in results if result.score is None]
    return RubricChange(
        rubric=results[0].rubric,
        judge=results[0].judge,
        score=_only(differences(first, second, alpha=alpha)),
        unjudged=len(unjudged),
        reason=unjudged[0].reason if unjudged else None,
    )


def _gate(result: AbResult, threshold: float) -> Gate:
    """What could not be measured never passes."""
    if result.interval is None:
        return Gate(threshold=threshold, passed=False, words="Gate failed: there is no interval to test.")
    least = result.interval[0]
    faults = [f"B's gain may be as low as {least:+.3f}, and must be above {threshold:g}"] * (least <= threshold)
    for change in result.rubrics:
        if change.score is None:
            faults.append(f"too few conversations were judged on {change.rubric}")
        elif change.score.significant and change.score.change < 0:
            faults.append(f"B is clearly worse on {change.rubric}")
    passing = f"Gate passed: B's gain is at least {least:+.3f}, above {threshold:g}."
    return Gate(
        threshold=threshold, passed=not faults, words=f"Gate failed: {'; '.join(faults)}." if faults else passing
    )
