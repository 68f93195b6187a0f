"""Set phrases, each replaced by the one word that does its job, so that the grammar needs fewer rules."""

import re

from mindsift.models.claims.careful.lexicon import ILLNESS, TIME

_COUNT = (
    r"(?:\d[\d.]*|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|twenty"
    r"|thirty|forty|few|couple|several|many|some|half)"
)
_ROUGHLY = r"(?:(?:about|around|like|roughly|almost|nearly|over|only|just|maybe|probably) )?"
_UNIT = r"(?:day|week|month|year|yr|decade|semester|while|time)s?"
_DATE = (
    r"(?:(?:19|20)\d\d|january|february|march|april|may(?! be| have)|june|july|august|september|october"
    r"|november|december|spring|summer|fall|autumn|winter|[a-z]{3,6}day|morning|night"
    r"|\w{3,10} (?:school|grade)|college|uni|university|childhood)"
)
_YOUTH = r"(?:an? (?:young |little )?(?:kid|child|teen|teenager|adult|student|freshman)|young|younger|little)"
_AGE = rf"(?!an? ){_COUNT}(?: {_UNIT} old| points?| time or another)?(?! \w*(?:doc|psych))"
_AND_TREATED = r"(?:and|or) (?:(?:was|am|been|being) )*(?:\w+ed(?: \w+)?|(?:put )?on \w+) for(?: the| my)?"

_PHRASES = {
    TIME: (
        rf"when i was {_ROUGHLY}(?:{_AGE}|{_YOUTH}|in {_DATE})",
        rf"as {_YOUTH}(?! who| that| with| diagnosed)",
        rf"(?:at|by|around) {_ROUGHLY}(?:the )?(?:age (?:of )?)?{_AGE}|aged? {_AGE}",
        rf"{_ROUGHLY}(?:{_COUNT} (?:of |and )?){{0,4}}{_UNIT} (?:ago|later|back|earlier|prior)",
        rf"(?:back )?(?:in|on|since|around|last|this|that) (?:early |late )?{_DATE}(?: (?:of )?{_DATE})?",
        rf"(?:last|this|that|the same|the next|the following) {_UNIT}",
        r"in my (?:early |mid |late )?(?:teens|\w+ties|\d0s)|(?:freshman|sophomore|junior|senior) year",
        r"at (?:various|different) (?:point|time)s|in the (?:past|end)|over the years|the other day",
        r"not (?:too |that |so )?long (?:ago|after that)|long ago|later on|since then|more recently",
    ),
    ILLNESS: (r"type (?:1|2|one|two)",),
    "also": (
        r"not only|in fact|of course|at least|at last|as in|long story short|you guessed it",
        r"for (?:context|reference|the record|example|instance)|(?<=i )(?:for one|to(?= was| am| have))",
        r"what (?:is|they|doctors|(?:my|the) \w+) (?:known as|call|calls|called)|something called",
        r"or so(?= with| ago| [,.])|adult(?= <| diagnosed)|fucked up",
        r"(?:basically|essentially)(?= got| was)|(?<=was )essentially",
        r"(?:(?:sort|kind) of|kinda|sorta|late)(?= diagnosed)|other(?= diagnosis| <)",
        r"(?<=\( )not self(?= diagnosed)",
        r"(?<=mild )to|(?<=moderate )to|last but not least|straight up|fucking|freaking",
    ),
    "almost": (
        r"pretty much|more or less|as good as|all but|(?:may|might) as well",
        r"kinda|sorta",
    ),
    "amended": (
        r"(?:was |got |has been )?(?:\w+ly |later |then |since )?(?:changed|corrected|revised|updated)"
        r"(?: it| that)?(?: from(?: \S+){1,4})? to",
    ),
    "and": (r"as well as|along with|together with|on top of|in addition to|alongside|but also|and and or",),
    "because": (r"due to|thanks to",),
    "before": (r"prior to",),
    "diagnosed": (r"\( diagnosed \)(?= <)", r"undiagnosed(?= until)"),
    "diagnosis": (r"diagnosis (?:(?:that )?i (?:have|got|received)|that|which)(?= is| are| was| were)",),
    "except": (r"other than|apart from|aside from|(?<=anything )but",),
    "got": (r"(?:ended|wound|end|ends) up",),
    "had": (r"would(?= (?:\w+ly |just |already |never )?(?:been|gotten|had|received) )",),
    "hello": (r"(?:hey|hi|hello)(?: ,)? (?:guys|folks|everyone|everybody|people|friends|ladies)",),
    "if": (r"provided(?: that)?(?= i )|(?:as|so) long as(?= i (?:am|get) )",),
    "including": (
        r"(?:everything|ranging) from|such as(?= <)|(?<=things )like|(?<=stuff )like",
        r"(?<=diagnosis )like(?= <)|one of (?:which|them) (?:is|was|being)",
    ),
    "initially": (r"at first",),
    "mis": (r"miss(?= diagnos)",),
    "mistakenly": (r"by mistake|in error",),
    "never": (r"never , ever|at no (?:point|time)|by no means|in no way",),
    "not": (r"rather than|instead of|as opposed to|(?<=have )yet to|no longer",),
    "only": (r"nothing but",),
    "partner": (r"(?<=my )(?:so|s and o)|significant other|loved one",),
    "quiz": (r"(?:online|internet) (?:\S+ )?(?:test|survey|questionnaire)s?|(?:test|survey)s? online",),
    "too": (r"as well",),
    "when": (r"(?:by|around) the time",),
    "undiagnosed": (r"\( non diagnosed \)|non diagnosed",),
    "with": (
        r"(?<=diagnosed )by(?= <condition>| <illness>)",
        r"(?<=diagnosed )(?:to have|to be|of|having|for my|as being in)",
        rf"(?<=diagnosed )(?:(?:with )?(?:\( )?{_AND_TREATED}(?: \))?)",
    ),
}
_STAND_INS = dict(enumerate(_PHRASES, start=1))
_GROUPS = "|".join(f"(?:{'|'.join(forms)})()" for forms in _PHRASES.values())
_PHRASE = re.compile(rf" (?:{_GROUPS})(?!\S)")


def replace_set_phrases(words: str) -> str:
    return _PHRASE.sub(lambda phrase: f" {_STAND_INS[phrase.lastindex or 1]}", f" {words}")
