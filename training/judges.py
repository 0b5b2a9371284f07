"""Fits the ready local judges to the shipped tagger. Run it again whenever that changes.

    python training/judges.py CORPORA

Uptake is fitted to the experts' ratings in the `train` split of the uptake corpus (Demszky et al. 2021, MIT). The closing
judge is fitted to the model-written text in training/closes/. Each figure printed is from cross-validation.
"""

import random
import sys
from pathlib import Path
from statistics import NormalDist

import numpy as np
from corpora import load_corpus
from scipy.optimize import minimize

from ofl_evals.files import load_data, write_atomic
from ofl_evals.judging import closing
from ofl_evals.judging.features import Blocks
from ofl_evals.judging.items import Item, cut_conversation
from ofl_evals.judging.linear import Linear, fit_linear
from ofl_evals.judging.local import READY_PATH, ReadyWeights, readings_of
from ofl_evals.privacy import PrivacyOptions
from ofl_evals.stats import spearman
from ofl_evals.tagging import load_tagger
from ofl_evals.types import Conversation, Turn

CLOSES = Path(__file__).parent / "closes"
FOLDS = 8


def fit_uptake(corpora: Path) -> Linear:
    """The target is the experts' mean z-score, as a share from 0 to 1."""
    records = load_corpus(corpora, "uptake", "train")
    items = [cut_conversation(Conversation.model_validate(r), "turn", PrivacyOptions()).items[0] for r in records]
    targets = np.array([NormalDist().cdf(record["turns"][-1]["spans"][0]["zscore"]) for record in records])
    fit = fit_linear([reading.features for reading in readings_of(items, None)], targets)
    print(f"uptake: Spearman {spearman(fit.left_out, targets):.3f} on {len(items)} exchanges")
    return fit.linear


def turn(speaker: str, text: str) -> Turn:
    if speaker == "F":
        return Turn(speaker="Facilitator", role="facilitator", text=text)
    return Turn(speaker=f"Participant {'A' if speaker == 'P' else speaker}", role="participant", text=text)


def fit_gives_back(invitations: list[str], others: list[str]) -> Linear:
    """Each recap is tried as written, and again among courtesies after a longer talk. Other talks' recaps are weak."""
    entries, rng = load_data(CLOSES / "recaps.yaml"), random.Random(0)
    talks = [[turn(*line) for lines in entry["talk"] for line in lines.items()] for entry in entries]
    courtesies = [text for text in others if not text.startswith("You") and "?" not in text]
    rows, truths, groups = [], [], []
    for group, entry in enumerate(entries):
        strangers = rng.sample([other for other in range(len(entries)) if other != group], 10)
        longer = [said for other in strangers[:7] for said in talks[other] if said.speaker != "Participant B"]
        borrowed = [entries[other]["gives_back"][0] for other in strangers[7:]]
        for text in [*entry["gives_back"], *entry["does_not"], " ".join(borrowed)]:
            wordy = " ".join([rng.choice(courtesies), text, *rng.sample(courtesies, 2)])
            for context, recap in ((talks[group], text), (longer + talks[group], wordy)):
                close = turn("F", f"{recap} {rng.choice(invitations)}")
                rows.append(closing.recap_features(closing.read_close(Item(context, [close]))))
                truths.append(text in entry["gives_back"])
                groups.append(group)
    return fit_and_report("gives back", rows, np.array(truths), np.array(groups), penalty=0.05, rising=True)


def fit_invites(invitations: list[str], others: list[str]) -> Linear:
    rows = [closing.invitation_features(phrase) for phrase in invitations + others]
    places = np.arange(len(rows))
    return fit_and_report("invites", rows, places < len(invitations), places, penalty=0.1, rising=False)


def fit_and_report(name: str, rows: list[Blocks], truths: np.ndarray, groups: np.ndarray, **options) -> Linear:
    right = 0
    for fold in range(FOLDS):
        held = groups % FOLDS == fold
        linear = fit_logistic([row for row, out in zip(rows, held, strict=True) if not out], truths[~held], **options)
        right += ((linear.scores(rows) >= 0.5) == truths)[held].sum()
    print(f"{name}: {right} of {len(rows)} right")
    return fit_logistic(rows, truths, **options)


def fit_logistic(rows: list[Blocks], truths: np.ndarray, *, penalty: float, rising: bool) -> Linear:
    """With `rising`, no weight is negative: more evidence never lowers a score."""
    features = np.array([np.concatenate([*row.values(), [1]]) for row in rows])
    penalties = np.append(np.full(features.shape[1] - 1, penalty), 0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = features @ weights
        misfit = (np.logaddexp(0, logits) - truths * logits).sum() + penalties @ weights**2 / 2
        return misfit, features.T @ (1 / (1 + np.exp(-logits)) - truths) + penalties * weights

    bounds = [(0 if rising else None, None)] * (features.shape[1] - 1) + [(None, None)]
    weights = minimize(loss, np.zeros(features.shape[1]), jac=True, bounds=bounds).x.round(5)
    parts = np.split(weights[:-1], np.cumsum([len(block) for block in rows[0].values()])[:-1])
    return Linear(bias=weights[-1], weights={name: part.tolist() for name, part in zip(rows[0], parts, strict=True)})


def main(corpora: Path) -> None:
    phrases = load_data(CLOSES / "invitations.yaml")
    weights = ReadyWeights(
        tagger=load_tagger().fingerprint,
        gives_back=fit_gives_back(phrases["invites"], phrases["does_not"]),
        invites=fit_invites(phrases["invites"], phrases["does_not"]),
        uptake=fit_uptake(corpora),
    )
    write_atomic(READY_PATH, weights.model_dump_json() + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
