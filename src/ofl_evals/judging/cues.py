"""The turns of phrase that the closing judge looks for. Its weights say how much each counts."""

import re

from ofl_evals.judging.features import stem
from ofl_evals.privacy.records import word_set

PARTICIPANT = r"Participant [A-Z]{1,3}\b"
CALLED = re.compile(
    rf"(?:^|[,.!?:;—–-] ?|\b(?i:thanks|thank you|so|okay|ok|and|much|right) )({PARTICIPANT})(?= ?[,.!?:—–-]| you|$)"
)
TO_ALL = re.compile(
    r"\b(?:(?<=, )(?:every(?:one|body)|all|both|team|folks)(?=[,.!?])|thank(?:s| you) (?:every(?:one|body)|all|both)"
    r"|you (?:all|both|two|each)|(?:of|between) you|(?:the|this) (?:group|room)|we(?:'ve| have)? (?:heard|agreed))\b",
    re.I,
)
_VIEWS = (
    r"(?:sa(?:ys?|id)|thinks?|thought|believe[sd]?|argue[sd]?|feels?|felt|wants?|wanted|prefer(?:s|red)?|insist\w*)"
)
_REPORTS = (
    r"(?:tell\w*|told|f(?:inds?|ound)|(?:mention|rais|propos|suggest|prais|rat|report|ask|lik|lov|talk|agre)ed|put)"
)
_CROWD = r"(?:others?|most|many|some|several|earlier|previous|another|people|experts|someone else|everyone else)"
_NOT_SUBJECT = r"(?!(?:you|I|we|it|that|this|which|who|to|is|was|are|were|Participant|group|room)\b)"
# Clauses that give their content to other people, or make it the facilitator's own view or advice.
NOT_THEIRS = re.compile(
    rf"\b{_CROWD} (?:{_NOT_SUBJECT}\w+ |we \w+ to ){{0,5}}?(?:{_VIEWS}|{_REPORTS})\b"
    rf"|^(?:\w+, )?(?:(?:the|your|our) \w+|\[name \d+\]|he|she|they|\w+s|\w+ship|\w+ment) (?:{_NOT_SUBJECT}\w+ |we \w+ to ){{0,2}}?"
    rf"(?:(?:{_VIEWS}|{_REPORTS}) (?:that|us)|sa(?:ys?|id)|thinks?|believes?|argue[sd]?|wants?)\b(?! you)"
    r"|\baccording to (?!you)|(?:['’]s|\bmy|\bour) (?:own |main )?(?:views?|position|side|advice|take|opinion|points?)\b"
    r"|\b(?:I|we)(?:['’]d| would)? (?:suggest|recommend|advise|propose|explain)|\bas I (?:said|mentioned)\b"
    r"|^personally\b|\byou (?:should|ought to|could try|might try|must)\b|^(?:try|remember|consider|make sure)\b",
    re.I,
)
THEIRS = re.compile(r"(?<!thank )\byou\b|\byour (?:own |main |key )?(?:view|point|concern|worr|priorit)", re.I)
FRAME = re.compile(
    r"(?<!thank )\byou\b|(?<!for )\byour\b|\b(?:hear(?:d|ing)|sounds|recap|summ?\w* ?up|summar\w+|Participant)\b", re.I
)
BULLET = re.compile(r"[-*•]|\d{1,2}[.)]")
CHECKS = re.compile(
    r"\b(?:correct\w*|\w*accura\w+|wrong|miss(?:ed|ing)?|mis(?:heard|read|take\w*|under\w+|rep\w+|stat\w+|judg\w+|quot\w+)|off(?=[,.?]|$| (?:base|the mark))"
    r"|le(?:ft|ave) \w* ?out|overlook\w*|captur\w+|fair(?:ly)?|right|amend\w*|adjust\w*|edits?|tweak|fix\w*|chang\w+|add"
    r"|differently|re(?:word|phrase|vise|fine|flect)\w*|clarify|understood|summary|straight|push back|check me|match\w*)\b",
    re.I,
)
ASKS = re.compile(
    r"\?|\b(?:tell me|let me know|please|feel free|say so|me if|welcome|chance|now['’]s|now is"
    r"|if (?:I|any\w*|that|this|it|something|not)\b|anything (?:I|that|in))"
    r"|^(?:correct|check|change|fix|flag|edit|stop|speak|shout|push|set|put)\b",
    re.I,
)
REFUSES = re.compile(
    r"\bno (?:need|time|more|further)\b|\b(?:can['’]?t|cannot) be\b|\bI(?:['’]m| am) (?:sure|confident)", re.I
)
ELSEWHERE = re.compile(
    r"\b(?:e-?mail|address|number|survey|next|week|tomorrow|later|future|again|help|session|interview|format|rate)\b",
    re.I,
)
# The small change of any close, which is no sign that a point came back.
COURTESY = frozenset(
    map(stem, word_set(
        "thanks thank sharing shared share appreciate today heard hearing hear summary summarize summarise sum recap "
        "sounds points point said told mentioned main key really feedback input thoughts conversation session helpful "
        "valuable anything something everything correct wrong missed miss captured capture accurate fair finish wrap "
        "add understood understand please tell okay yes yeah maybe honestly things thing lot bit feel think want like "
        "good great important concerns issues ideas experience views perspective insights raised talked discussed "
        "discussion covered clearly noted sure definitely actually pretty quite going got get make know welcome hope "
        "she her him his them then these those through where why much even still some any over into back been were "
        "glad better best could should chat wish luck care"
    ))
)  # fmt: skip
