"""Wordings that the tags do not capture. Each is matched against a line in lower case without punctuation."""

import re

_OPENING = r"^(?:(?:oh|ah|um|uh|mm|hmm|well|so|okay|ok|and|participant [a-z]{1,3}|facilitator) )*"
_DEGREE = (
    r"(?:(?:really|very|so|quite|totally|completely|absolutely|definitely|strongly|fully|also|all|do|just|would|"
    r"much|a|pretty|actually|still|super) )*"
)
_THAT_IS = r"(?:that's|that is|that was|that would be|that'd be|this is|it's|sounds|seems|you're|you are|s?he's)"


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


AGREES = _any(
    rf"(?:i|we|i'd) {_DEGREE}(?:kind of )?(?:agree|support (?:that|this|it)|second that|like (?:that|this|the idea))",
    r"(?:can|could) live with|no objections?|plus one|works for me|fine (?:by|with) me|let's do (?:that|it)",
    rf"(?:i'm|i am|we're|we are) {_DEGREE}(?:(?:fine|okay|ok|happy|on board) with|in favou?r)",
    r"couldn't agree more|(?:don't|do not) disagree",
)
APPROVES = _any(
    rf"{_THAT_IS} {_DEGREE}(?:right|true|correct|fair|fine|reasonable|sensible|good|great)(?! (?:now|to|if|that))",
    r"^(?:agreed?|same here|me too)|(?:good|great|fair) (?:point|idea|enough)|makes (?:a lot of )?sense|i think so",
    rf"{_OPENING}(?:(?:yeah|yes|yep) )*(?:exactly|absolutely|definitely|indeed)(?! not)",
)
"""Agreement only at the start of a reply."""
UNSAID = _any(r"if|whether|while|unless|not|\w+n't")
RESERVED = _any(r"but|however")
DISAGREES = _any(
    rf"(?<!don't )(?<!not )(?:i|we|i'd) {_DEGREE}(?:have to )?(?:disagree|object|oppose|doubt (?:it|that))",
    rf"(?:i|we) {_DEGREE}(?:don't|do not|can't|cannot|wouldn't|won't) {_DEGREE}(?:agree(?! more)|accept|support|"
    r"buy|live with|think so)",
    rf"(?:i|we) {_DEGREE}(?:don't|do not) {_DEGREE}(?:think (?:that's|that is|that would|we should|it's a good)|"
    r"like (?:that|this|the idea))",
    rf"{_THAT_IS} {_DEGREE}(?:not {_DEGREE}(?:right|true|correct|fair|the point|what|good|going to work)|wrong|"
    r"nonsense|rubbish|unfair|bad idea|terrible idea)",
    rf"(?:i'm|i am|we're|we are) {_DEGREE}(?:against|opposed|not convinced|not so sure|not sure about that|"
    r"not in favou?r|not (?:okay|ok|happy) with)",
    r"(?:won't|will not|will never|wouldn't) work|push back|you say that but|i still think|problem with that",
    r"(?:don't think|not sure)(?: that)? (?:i|we) (?:can )?agree|(?:doesn't|does not) make (?:any |much )?sense",
    r"don't think (?:it|that|this) makes sense|no way|on the contrary|not necessarily|absolutely not",
)
YES = re.compile(rf"{_OPENING}(?:yes|yeah|yep|right|sure|of course)\b(?! so\b)")
NO = re.compile(rf"{_OPENING}(?:no|nope|nah)(?:$| (?:i|we|you|it|s?he|th(?:at|ey|is|ere|ese|e)|no|not|but|because)\b)")
BUT = re.compile(rf"{_OPENING}(?:(?:yes|yeah|right|sure|okay) )*(?:but|however|except)\b")
CONFUSED = _any(
    rf"(?:i'm|i am|we're) {_DEGREE}(?:bit |little )?(?:confused|lost|not following|not sure (?:what you|"
    r"i understand|i follow))",
    rf"(?:don't|do not|didn't) {_DEGREE}(?:understand|follow|get (?:it|that|what))",
    r"what do you mean|what does that mean|you(?:'ve)? lost me|say that again|(?:can|could) you (?:repeat|clarify)",
)
ASKS_FOR_DISSENT = _any(
    r"disagrees?|objections?|object|opposed?|against (?:it|this|that)|reservations?|concerns|doubts|push ?back",
    r"(?:sees?|feels?|thinks?) (?:it |this |that )?differently",
    r"(?:different|other|another|opposing) (?:view|opinion|perspective)s?",
    r"(?:can't|cannot|not) live with|not convinced|devil's advocate",
)
LIMIT_REACHED = _any(
    r"(?:out of|over|short on|short of|running out of) time|time(?:'s| is) up|(?:minutes?|seconds) (?:left|remaining)",
    r"(?:haven't|have not|not yet) (?:heard|spoken)|hasn't spoken|been quiet|stop you|cut you off|one at a time",
    r"let (?:him|her|them) finish|off (?:topic|track)",
)
THANKS = _any(r"thanks?|cheers")

_GOOD = r"(?:helpful|useful|productive|valuable|worthwhile|enlightening)"
_SESSION = r"(?:meeting|session|conversation|discussion|chat|talk|call|workshop|lesson)"
PLEASED = _any(
    rf"(?:was|been|is|that's|you're|are|were|found (?:this|that|it)) {_DEGREE}(?:{_GOOD}|(?:great|big|huge) help)",
    rf"(?:this|that|it|you|you've|that's|it's) (?:has |have )?{_DEGREE}(?:helped|helps)(?! (?:to|if|with|us|the))",
    rf"(?:good|great|nice|lovely|{_GOOD}) (?:{_SESSION}|advice|talking)",
    rf"(?:i|we) {_DEGREE}(?:enjoyed (?:this|it|that|our|talking)|appreciate (?:it|that|this|you|your|the))",
    rf"(?:feel|feeling|felt) (?:{_DEGREE}|a (?:lot|bit|little) )(?:better|heard|understood|relieved)",
    r"glad (?:i|we) (?:came|talked|did this|had this)",
    r"(?:thanks|thank you) (?:so much|very much|a lot )?\s?for (?:listening|(?:all )?(?:your|the) (?:help|"
    r"advice|support)|helping)",
)
DISPLEASED = _any(
    rf"(?:not|wasn't|isn't|hasn't|haven't|aren't) (?:been |being )?{_DEGREE}(?:{_GOOD}|helping)",
    rf"(?:this|that) (?:didn't|doesn't) {_DEGREE}help",
    rf"(?:this|that|{_SESSION}) (?:is|was|has been) {_DEGREE}(?:useless|pointless|frustrating|unhelpful|waste)",
    r"waste of (?:my |our |everyone's )?time|going (?:round |around )?in circles|(?:getting|got) nowhere",
    r"(?:you're|you are|nobody is|nobody's) (?:not )listening|(?:don't|didn't) feel (?:heard|(?:any )?better)",
)
SUPPOSING = _any(r"if|would|could|might|will|hope|hopefully|maybe|whether|want to")
PUT_OFF = _any(
    r"next (?:time|week|month|meeting|call|session)|another (?:time|day)|postponed?|skip|park (?:that|it|the)",
    r"no time (?:left )?for|(?:won't|didn't|not) (?:get to|have time)|out of time",
)
CREDITS = _any(
    r"participant [a-z]{1,3} (?:(?:has|just|also|was|is) )*(?:said|says|saying|mentioned|suggest\w+|raised|"
    r"propos\w+|pointed|thinks)",
    r"participant [a-z]{1,3}'s (?:point|idea|concern|question|suggestion|proposal|view|comment)",
)
SUGGESTS = _any(
    r"(?:we|you|one|they|i) (?:\w+ )?(?:could|should|might|ought)|let's|suggest\w*|propos\w+|idea|maybe|perhaps",
    r"what if|how about|what about|why not|why don't",
)
ASKS_FOR_IDEAS = _any(
    r"what else|any (?:other )?(?:ideas|suggestions)|anything else|(?:what|how) (?:could|can|should) we"
)
OPENS_A_ROUND = _any(r"how might we|let's brainstorm|(?:any|more|other|your) (?:ideas|suggestions)|keep them coming")
REMARK = re.compile(rf"{_OPENING}(?:i|we|you|he|she|they|it|that|this|there|yes|yeah|no|sorry|but|because|cause)\b")
