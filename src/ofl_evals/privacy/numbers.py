"""Finds phone, card, account and ID numbers, in digits or in words, and tells them from amounts, dates and counts."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ofl_evals.privacy.records import Span

_UNITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: str(n) for n, word in enumerate(f"{_UNITS} {_TEENS}".split())}
_VALUES |= {word: f"{n}0" for n, word in enumerate(_TENS.split(), start=2)} | {"oh": "0", "o": "0", "nought": "0"}
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_ZEROS = {"hundred": "00", "thousand": "000"}
NUMBER_WORD = "(?:{})".format("|".join(sorted([*_VALUES, *_ZEROS], key=len, reverse=True)))

_SPOKEN_PART = rf"(?:{NUMBER_WORD}|double|triple|treble|\d{{1,5}})\b"
# The look at the first two letters spares most words the long list.
_OPENINGS = "|".join(sorted({word[:2] for word in (*_VALUES, *_ZEROS, *_REPEATS, "plus") if word != "o"}))
_SPOKEN = re.compile(
    rf"\b(?={_OPENINGS}|o\b|\d)(?:plus )?{_SPOKEN_PART}"
    rf"(?:[ ,.-]{{1,3}}(?:(?:uh|um|er|dash|then),? )?{_SPOKEN_PART}){{2,}}",
    re.I,
)
_WRITTEN = re.compile(r"(?<![\w+])(?:\(?\+ ?|\()?\d+(?:(?:[ ./-]| ?\) ?-?| ?\(| - )\d+)*(?: ?(?:x|ext\.?) ?\d{1,5}\b)?")
_DATE_OR_TIME = re.compile(
    r"(?<![\d.+/-])(?:(?:19|20)\d\d([./-])[01]?\d\1[0-3]?\d|[0-3]?\d([./-])[0-3]?\d\2(?:19|20)\d\d|\d\d?(?::\d\d){1,2}"
    r"|[012]?\d\.[0-5][05] ?- ?[012]?\d\.[0-5][05])(?![./-]?\d)"
)
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4})(?: (?=[A-Z]{0,3}\d)[A-Z\d]{1,4}){2,7})\b", re.I)
_SHAPED_ID = re.compile(
    r"\b(?:\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d{3}\.\d{3}\.\d{3}-\d\d|[A-Z]{5}\d{4}[A-Z]"
    r"|(?<!\d\.)(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}\d{1,3}(?!\.\d)|(?:[\da-fA-F]{1,4}:){5,7}[\da-fA-F]{1,4}"
    r"|[A-Z]{1,3}\d{7,12}[A-Z]?|\d{8}[A-Z]|[A-Z]{2}\d\d (?!AND|THE|FOR)[A-Z]{3}|0x[\da-fA-F]{40})\b"
)
# Keys and tokens: long, with digits strewn among the letters.
_SECRET = re.compile(r"(?<![\w-])(?=[\w-]{20})(?:[A-Za-z_-]{1,30}+\d{1,30}+){4}[\w-]*+")
_CUE_AFTER = re.compile(r",? (?:is|that's|that is) (?:(?:my|his|her|our|their|the) (?!number))?", re.I)
_CODE = re.compile(r"(?<![\w/-])(?:[A-Z]{1,4} )?(?=[\w/-]{0,20}\d)[^\W_]+(?:[/-][^\W_]+| \d+\b| [A-Z]\b(?! [a-z]))*")
_NUMBERED = r" (?:number|no\b|code|id\b|#)"
_CUES = re.compile(
    r"\b(?:(?P<card>card|visa|mastercard|amex|cvv|cvc|security code)"
    r"|(?P<account>account|acct|iban|sort code|routing|bsb|swift code)"
    r"|(?P<id>passport|licen[cs]e|ssn|social security|my social|national insurance|id|pin|passcode|password|aadhaar"
    r"|number plate|registration|mrn|(?:nhs|ni|tax|policy|reference|ref|case|claim|member|membership|customer|patient"
    r"|student|employee|staff|badge|record|booking|order|serial|insurance|medicare|identity|identification|access"
    rf"|confirmation|tracking|payroll){_NUMBERED})"
    r"|(?P<phone>(?:tele|cell)?phone[ds]?|tel|mobile|cell|landline|fax|whatsapp|call(?:ed|ing)?|ring|rang|dial"
    r"|text|reach|contact|hotline|helpline|extension|ext"
    r"|(?:my|his|her|their|our|your|the|new|home|work) number(?! of)))\b",
    re.I,
)
# What may stand between a cue and a short number: "my PIN is 4821", but not "the account lost 4821".
_LINKING = re.compile(
    r"(?:(?<=: )(?:sure|yes|yeah|yep|okay|ok|oh|so|well|right|of course)\b"
    r"|[\s,:#.'’-]|\b(?:is|was|s|it|its|that|number|no|code|plate|ends?|ending|in|with|uh|um|reads|the|last|four"
    r"|digits|are|me|us|him|her|them|back|on|at)\b)*",
    re.I,
)
_VANITY_PHONE = re.compile(r"\b1[ -]8\d\d-(?=[A-Z\d-]{7})[A-Z\d]{1,11}(?:-[A-Z\d]{1,8}){0,2}\b")
_RESULTS = re.compile(r"\b(?:scores?|scored|marks|grades|ages|aged|results|readings)\b(?: were| are| of|:)? $", re.I)
_CURRENCY = re.compile(r"(?:[$€£¥₹]|\b(?:usd|eur|gbp)) ?$", re.I)
_UNIT = re.compile(
    r" ?(?:%|[€£]|(?:percent|dollars?|euros?|pounds?|yen|rupees|people|users|times|years|days|hours|minutes|seconds"
    r"|bytes|blocks|gas|votes|tonnes|tons|miles|km|metres|meters|units|million|billion)\b)",
    re.I,
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"(?:\d\d?(?:st|nd|rd|th)?|(?:(?:twenty|thirty)[ -])?(?:first|second|third|[a-z]{3,9}th))"
_YEAR = rf"(?:,? (?:\d{{4}}|(?:nineteen|twenty|two thousand(?: and)?)(?:[ -]{NUMBER_WORD}){{1,2}}))?"
_BIRTH_DATE = re.compile(
    r"\b(?:born|date of birth|birth ?date|birthday|dob)(?:[ ,:]|\b(?:is|was|on|it's|the)\b|'s){1,9}"
    rf"(\d{{1,4}}[./-]\d\d?[./-]\d{{1,4}}|(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAY}){_YEAR})\b",
    re.I,
)


def find_birth_dates(text: str) -> Iterator[Span]:
    return (Span(*match.span(1), "[birth date]") for match in _BIRTH_DATE.finditer(text))


def _cue(text: str, start: int) -> tuple[str | None, bool]:
    """The kind of number that the words before it announce, and whether they lead straight to it."""
    before = text[max(start - 50, 0) : start]
    cues = list(_CUES.finditer(before))
    if not cues:
        return None, False
    return cues[-1].lastgroup, bool(_LINKING.fullmatch(before[cues[-1].end() :]))


def _passes_luhn(digits: str) -> bool:
    return sum(sum(divmod(int(d) * (1 + n % 2), 10)) for n, d in enumerate(reversed(digits))) % 10 == 0


def _is_figure(groups: list[str]) -> bool:
    """Years, a count, a list of round numbers, or one round amount."""
    if len(groups) > 25 or any(len(group) > 25 for group in groups):
        return all(len(group) < 3 for group in groups)
    values = [int(group) for group in groups]
    if groups[0].startswith("0") and len(groups[0]) > 1:
        return False
    return (
        all(1800 <= value <= 2100 for value in values)
        or (len(values) > 2 and max(Counter(b - a for a, b in pairwise(values)).values()) > 0.74 * (len(values) - 1))
        or (len(values) > 1 and all(value % 5 == 0 and value for value in values))
        or (len(values) > 4 and values == sorted(values))
        or "".join(groups).endswith("0000")
        or (groups[-1] == "000" and len(groups[0]) < 4)
    )


def _kind(text: str, start: int, end: int, groups: list[str]) -> str | None:
    written, digits = text[start:end], "".join(groups)
    if len(digits) < 3 or _CURRENCY.search(text[max(start - 5, 0) : start]) or _UNIT.match(text, end):
        return None
    cue, direct = _cue(text, start)
    if not cue and (link := _CUE_AFTER.match(text, end)) and (after := _CUES.match(text, link.end())):
        cue = after.lastgroup
    figure = _is_figure(groups) or bool(re.fullmatch(r"(?:\d+\.\d+ ?)+|[1-9]\d{0,2}(?:\.\d{3})+", written))
    if written.lower().startswith(("+", "(+", "plus")) and len(digits) >= 8:
        return "phone"
    if 13 <= len(digits) <= 19 and not figure and (_passes_luhn(digits) or [len(g) for g in groups] == [4] * 4):
        return cue if cue in ("account", "id") else "card"
    shortest = 3 if cue == "card" else 4 if cue != "phone" else 5 if digits[0] == "0" else 6
    if cue and direct and len(digits) >= shortest:
        return None if figure and len(digits) < 6 and "pin" not in text[max(start - 20, 0) : start].lower() else cue
    if re.fullmatch(r"(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}", written):
        return cue or "phone"
    if cue and re.fullmatch(r"(?:\d\d ){3,4}\d\d", written):
        return cue
    if figure or _RESULTS.search(text[max(start - 20, 0) : start]):
        return None
    if cue and len(digits) >= 7:
        return cue
    if re.fullmatch(r"[2-9]\d\d-\d{4}", written) and not written.endswith("0"):
        return "phone"
    if len(digits) >= 9 or (len(digits) == 8 and (digits[0] == "0" or len(groups) > 2)):
        return "phone" if len(digits) <= 13 else "id"
    return None


def _spoken_groups(words: list[str]) -> list[str]:
    groups: list[str] = []
    for before, word in pairwise(["", *words]):
        if word in _ZEROS and groups:
            groups[-1] += _ZEROS[word]
        elif before in _TENS.split() and word in _UNITS.split():
            groups[-1] = groups[-1][:-1] + _VALUES[word]
        elif word in _VALUES or word.isdigit():
            groups.append(_VALUES.get(word, word) * _REPEATS.get(before, 1))
    return groups


def _spoken(text: str) -> Iterator[Span]:
    for match in _SPOKEN.finditer(text):
        words = re.findall(r"\w+", match[0].lower())
        groups = _spoken_groups(words)
        # Numbers are dictated digit by digit; sums and lists are not.
        singly = sum(len(group) == 1 for group in groups) * 2 >= len(groups) or _REPEATS.keys() & words
        dictated = singly and len(set(groups)) > 2
        # A row of scores has commas, and is seldom as long as a phone number.
        dictated = dictated and (match[0].count(",") < len(groups) - 1 or len(groups) > 9 or groups[0] == "0")
        announced = _cue(text, match.start())[0] and (len(groups) > 3 or not _ZEROS.keys() & words)
        if groups and (announced or dictated) and (kind := _kind(text, *match.span(), groups)):
            yield Span(*match.span(), f"[{kind}]")


def find_numbers(text: str) -> Iterator[Span]:
    if not re.search(r"\d", text):
        yield from _spoken(text)
        return
    for match in _IBAN.finditer(text):
        if sum(character.isdigit() for character in match[0]) >= 10:
            yield Span(*match.span(), "[account]")
    yield from (Span(*match.span(), "[id]") for shape in (_SHAPED_ID, _SECRET) for match in shape.finditer(text))
    yield from (Span(*match.span(), "[phone]") for match in _VANITY_PHONE.finditer(text))
    text = _DATE_OR_TIME.sub(lambda match: "\ufffc" * len(match[0]), text)
    for match in _WRITTEN.finditer(text):
        if kind := _kind(text, *match.span(), re.findall(r"\d+", match[0])):
            yield Span(*match.span(), f"[{kind}]")
    yield from _spoken(text)
    for match in _CODE.finditer(text):
        if len(match[0]) >= 5 and re.search(r"[^\W\d]", match[0]):
            cue, direct = _cue(text, match.start())
            digits = sum(character.isdigit() for character in match[0])
            if cue and cue != "phone" and digits >= (2 if direct else 6) and not re.match(r"\d+-[a-z]{3}", match[0]):
                yield Span(*match.span(), f"[{cue}]")
