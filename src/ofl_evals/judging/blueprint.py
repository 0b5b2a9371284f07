"""Reads the `should` and `should_not` points of a weval blueprint, and computes its text functions."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

_SHOULD = ("should", "points", "expect", "expects", "expectations")
_FUNCTION = re.compile(
    r"(?P<negated>not_)?(?P<blind>i)?(?P<test>contains_word|contains|starts_with|ends_with|match(?:es)?)"
    r"(?:_(?P<count>any_of|all_of|at_least_n_of))?"
)
_TESTS: dict[str, Callable[[str], str]] = {
    "contains": re.escape,
    "contains_word": lambda word: rf"(?<!\w){re.escape(word)}(?!\w)",
    "starts_with": lambda start: rf"\A{re.escape(start)}",
    "ends_with": lambda end: rf"{re.escape(end)}\Z",
}


def blueprint_fields(documents: list[Any], chosen: str | None) -> dict[str, Any]:
    """A rubric's fields, from the chosen prompt or from all. A ValueError's message continues the file's name."""
    entries = [entry for document in documents for entry in _as_list(document) if isinstance(entry, dict)]
    header = entries[0] if entries else {}
    prompts = [prompt for entry in entries for prompt in _as_list(entry.get("prompts", entry)) if _has_points(prompt)]
    if not prompts:
        raise ValueError("holds no rubric. Write a `criterion`, or `should` and `should_not` points.")
    if chosen:
        ids = [str(prompt.get("id", number)) for number, prompt in enumerate(prompts, start=1)]
        if chosen not in ids:
            raise ValueError(f"has no prompt '{chosen}'. Its prompts are: {', '.join(ids)}.")
        prompts = [prompts[ids.index(chosen)]]
    shared = definitions if isinstance(definitions := header.get("point_defs"), dict) else {}
    sides = {
        side: [point for prompt in prompts for name in names for point in _points(prompt.get(name), shared)]
        for side, names in (("should", _SHOULD), ("should_not", ("should_not",)))
    }
    if len(prompts) > 1 and any("path" in point for point in sides["should"]):
        raise ValueError("has several prompts, and alternative paths. Pick one prompt by adding #ID or #1 to the name.")
    # Any one way of doing wrong counts against a turn, so `should_not` has no alternatives.
    sides["should_not"] = [point | {"path": None} for point in sides["should_not"]]
    unrun = {point["check"][0] for points in sides.values() for point in points if not _can_be_scored(point)}
    notes = [f"The points of {len(prompts)} prompts together; FILE#ID picks one."] * (len(prompts) > 1)
    notes += [f"Left out and never run: ${', $'.join(sorted(unrun))}."] * bool(unrun)
    kept = {side: list({repr(p): p for p in points if _can_be_scored(p)}.values()) for side, points in sides.items()}
    return kept | {"title": str(header.get("title") or ""), "source": " ".join(["A weval blueprint.", *notes])}


def run_check(name: str, argument: Any, text: str) -> float | None:
    """The score of a text function, or None for one that runs code or calls a service."""
    if name == "word_count_between":
        (low, high), words = argument, len(text.split())
        return float(words / low if words < low else high / words if words > high else 1)
    if not (function := _FUNCTION.fullmatch(name)):
        return None
    needed, wanted = argument if function["count"] == "at_least_n_of" else (1, argument)
    as_pattern, flags = _TESTS.get(function["test"], str), re.IGNORECASE if function["blind"] else 0
    found = [bool(re.search(as_pattern(str(one)), text.strip(), flags)) for one in _as_list(wanted)]
    score = min(sum(found) / (len(found) if function["count"] == "all_of" else needed), 1)
    return float(1 - score if function["negated"] else score)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _has_points(prompt: Any) -> bool:
    return isinstance(prompt, dict) and any(prompt.get(name) for name in (*_SHOULD, "should_not"))


def _points(entries: Any, shared: dict[str, Any]) -> Iterator[dict[str, Any]]:
    paths = 0
    for entry in _as_list(entries):
        if isinstance(entry, list):
            yield from (_point(step, shared) | {"path": paths} for step in entry)
            paths += 1
        else:
            yield _point(entry, shared)


def _point(entry: Any, shared: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(entry, dict):
        return {"text": entry}
    weight = {"weight": given} if (given := entry.get("weight", entry.get("multiplier"))) is not None else {}
    if "$ref" in entry:
        if (defined := shared.get(str(entry["$ref"]))) is None:
            raise ValueError(f"refers to the point '{entry['$ref']}', which `point_defs` lacks. Define it.")
        return _point({"$js": defined} if isinstance(defined, str) else defined, {}) | weight
    calls = [(str(name)[1:], argument) for name, argument in entry.items() if str(name).startswith("$")]
    calls += [(str(entry["fn"]), entry.get("arg", entry.get("fnArgs")))] if "fn" in entry else []
    if calls:
        return {"text": f"${calls[0][0]}: {json.dumps(calls[0][1], default=str)}", "check": calls[0]} | weight
    # A mapping with one key is a criterion and its citation.
    return {
        "text": entry.get("point") or entry.get("text") or (next(iter(entry)) if len(entry) == 1 else None)
    } | weight


def _can_be_scored(point: dict[str, Any]) -> bool:
    try:
        return "check" not in point or run_check(point["check"][0], point["check"][1], "") is not None
    except (TypeError, ValueError, ZeroDivisionError, re.error) as error:
        raise ValueError(f"has a function that cannot be computed ({point['text']}). Correct its argument.") from error
