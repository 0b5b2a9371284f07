"""Makes a reference from tagged conversations."""

from collections.abc import Iterable

import numpy as np

from ofl_evals.codebook import Codebook
from ofl_evals.references.types import Method, Reference
from ofl_evals.signatures.counting import by_tag, tally, to_shares
from ofl_evals.signatures.distance import Yardstick
from ofl_evals.signatures.types import Provenance, Signature
from ofl_evals.types import Conversation


def reference_from(
    method: Method,
    conversations: Iterable[Conversation],
    codebook: Codebook,
    fingerprint: str,
    *,
    provenance: Provenance = "measured",
    basis: str = "",
) -> Reference:
    tallies = [tally(conversation, codebook) for conversation in conversations]
    counts = {name: np.array([t[name].counts for t in tallies]) for name in codebook.dimensions}
    shares = {name: to_shares(rows) for name, rows in counts.items()}
    mean = by_tag(codebook, {name: to_shares(rows.mean(axis=0)) for name, rows in shares.items()})
    spread = by_tag(codebook, {name: rows.std(axis=0) for name, rows in shares.items()})
    errors = {name: {tag: 2 * sd / len(tallies) ** 0.5 for tag, sd in tags.items()} for name, tags in spread.items()}
    yardstick = Yardstick(mean)
    gaps = yardstick.place(np.hstack(list(counts.values()))) - yardstick.place(yardstick.row(mean))
    signature = Signature(
        codebook=codebook.id,
        tagger=fingerprint,
        shares=mean,
        counts=by_tag(codebook, {name: rows.sum(axis=0) for name, rows in counts.items()}, 1),
        intervals={
            n: {t: (max(mean[n][t] - e, 0), min(mean[n][t] + e, 1)) for t, e in es.items()} for n, es in errors.items()
        },
        moves={name: sum(len(t[name].weights) for t in tallies) for name in codebook.dimensions},
    )
    return Reference(
        **method.model_dump(include=set(Method.model_fields)),
        provenance=provenance,
        basis=basis,
        conversations=len(tallies),
        signature=signature,
        spread=spread,
        typical_distance=max(float(np.median(np.linalg.norm(gaps, axis=1))), 0.05),
    )
