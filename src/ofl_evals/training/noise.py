"""Shows training sentences as other transcribers might have written them, so that tags do not hang on their habits."""

import random
import re

_BARE_SHARE, _VERBATIM_SHARE = 0.22, 0.25
_PUNCTUATION = re.compile(r"[^\w\s'’]+")
_OPENERS = ("Um,", "Uh,", "And, um,", "Okay,", "Yeah,", "Well,", "You know,", "I mean,", "And", "Right,")
_FILLERS = ("um,", "uh,", "you know,", "like,", "kind of", "sort of")


def as_transcribed(texts: list[str], rng: random.Random) -> list[str]:
    """One transcriber's version of neighbouring sentences: with fillers, without punctuation, or as they are."""
    if rng.random() < _VERBATIM_SHARE:
        texts = [_with_fillers(text, rng) if text.count(" ") > 2 else text for text in texts]
    return [_PUNCTUATION.sub(" ", text) for text in texts] if rng.random() < _BARE_SHARE else texts


def _with_fillers(text: str, rng: random.Random) -> str:
    words = [rng.choice(_OPENERS)] if rng.random() < 0.4 else []
    for word in text.split():
        draw = rng.random()
        if draw < 0.05:
            words.append(rng.choice(_FILLERS))
        words.append(f"{word}-{word}" if draw > 0.96 and word.isalpha() else word)
    return " ".join(words)
