"""A post as the plain words of its author: no markup, no quotations, one spelling for each word that matters."""

import html
import re
from functools import lru_cache

from mindsift.tasks.claims.careful.lexicon import (
    CONDITION,
    CONDITION_ADJECTIVE,
    ILLNESS,
    LINE_BREAK,
    QUOTATION,
    TIME,
    is_illness,
)
from mindsift.tasks.claims.conditions import DIAGNOSIS_TERMS, Condition
from mindsift.tasks.claims.terms import folded_pattern

DIAGNOSIS_WORD = re.compile(folded_pattern(DIAGNOSIS_TERMS), re.IGNORECASE)

# Every repetition that can fail is bounded or stops at its own opener, which keeps these linear.
_BLOCK_QUOTE = re.compile(r"^[ \t]*>(?!!).*(?:(?<=[\w,])[ ]?\n(?!i\b)[a-z].*)*", re.MULTILINE)
_INLINE_QUOTE = re.compile(
    r"""(?<!\d)"[^"\n]*"|“[^“”]*”|«[^«»]*»|~~[^~\n]*~~|(?<!\w)['‘](?=\w)(?:[^'‘\n]|\b'\b){1,400}'(?!\w)"""
)
_LINK_TARGET = re.compile(r"\]\([^()\s]*\)|https?://\S+")
_BULLET = re.compile(r"^[ \t]*(?:[-*+•]|\d{1,2}[.)])[ \t]+", re.MULTILINE)
_WRAPPED_LINE = re.compile(r"(?<=[\w,])[ ]?\n(?=[a-z])")
_TOKEN = re.compile(
    r"<[a-z-]+>|\d+\.\d+|\b(?:w/o\b|w/|b/c\b|dr\.|e\.g\.|i\.e\.)|(?<!\S)/s\b|\w+(?:'\w+)?|\.\.+|(?<!\w)-+|-+(?!\w)|[.?!,;:()/&+=|…—–\n]"
)

_SPELLINGS = {
    **dict.fromkeys((";", "…", "—", "–", "|"), ","),
    **dict.fromkeys(("&", "+", "/", "n"), "and"),
    **dict.fromkeys(("w", "w/", "wit", "wth", "whit", "witth"), "with"),
    **dict.fromkeys(("b/c", "bc", "cuz", "coz"), "because"),
    **dict.fromkeys(("till", "til", "untill"), "until"),
    **dict.fromkeys(("e.g.", "i.e."), "including"),
    **{"!": ".", "=": ":", "\n": LINE_BREAK, "w/o": "without", "dr.": "dr", "u": "you", "ur": "your"},
    **{"im": "i am", "iam": "i am", "ive": "i have", "iv": "i have", "id": "i would", "idk": "i do not know"},
    **{
        "hes": "he is",
        "shes": "she is",
        "whos": "who is",
        "its": "it is",
        "thats": "that is",
        "lets": "let us",
    },
    **{"youre": "you are", "youve": "you have", "theyre": "they are", "theyve": "they have", "bin": "been"},
    **{"cant": "can not", "cannot": "can not", "wont": "will not", "aint": "am not", "tho": "though"},
    **{"recieved": "received", "wouldve": "would have", "shouldve": "should have", "couldve": "could have"},
}
_CLITICS = {"m": "am", "ve": "have", "d": "would", "ll": "will", "re": "are", "s": "'s"}
_NEGATED = re.compile(r"(is|are|was|were|have|has|had|do|does|did|would|could|should|hav)nt")

_COUNT = (
    r"(?:\d[\d.]*|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty"
    r"|few|couple|several|many|some|half)"
)
_ROUGHLY = r"(?:(?:about|around|like|roughly|almost|nearly|over|only|just|maybe|probably) )?"
_UNIT = r"(?:day|week|month|year|yr|decade|semester|while|time)s?"
_DATE = (
    r"(?:(?:19|20)\d\d|january|february|march|april|may|june|july|august|september|october|november|december"
    r"|spring|summer|fall|autumn|winter|\w{3,6}day|morning|night|high school|middle school|college|uni|university)"
)
_YOUTH = r"(?:an? (?:young |little )?(?:kid|child|teen|teenager|adult|student|freshman)|young|younger|little)"
_AGE = rf"(?!an? ){_COUNT}(?: {_UNIT} old)?"
_TIME = (
    rf"when i was {_ROUGHLY}(?:{_AGE}|{_YOUTH}|in {_DATE})|as {_YOUTH}(?! who| that)"
    rf"|(?:at|by|around) {_ROUGHLY}(?:the )?(?:age (?:of )?)?{_AGE}(?: points?)?|aged? {_AGE}"
    rf"|{_ROUGHLY}(?:{_COUNT} (?:of |and )?){{0,4}}{_UNIT} (?:ago|later|back|earlier|prior)"
    rf"|(?:back )?(?:in|on|since|around|last|this|that) (?:early |late )?{_DATE}(?: (?:of )?{_DATE})?"
    rf"|(?:last|this|that|the same|the next|the following) {_UNIT}|in the (?:past|end)|over the years|later on"
    r"|at (?:some|various|different) (?:point|time)s?|in my (?:early |mid |late )?(?:teens|\w+ties|\d0s)"
    r"|not (?:too |that |so )?long (?:ago|after that)|long ago|since then|after that"
)
# Set phrases, as the one word that does the same job.
_PHRASES = {
    TIME: _TIME,
    "also": r"not only|in fact|of course|at least|at last|long story short|for (?:context|reference|the record)",
    "and": r"as well as|along with|together with|on top of|in addition to|alongside|followed by|but also|and or",
    "too": r"as well",
    "not": r"rather than|instead of|as opposed to|(?<=have )yet to",
    "except": r"other than|apart from|aside from|(?<=anything )but|(?<=nothing )but",
    "got": r"(?:ended|wound|end|ends) up",
    "had": r"would(?= (?:\w+ly |just |already |never )?(?:been|gotten|had|received) )",
    "because": r"due to|thanks to",
    "almost": r"pretty much|more or less|(?:sort|kind) of(?= diagnosed)|kinda|sorta|as good as",
}
_PHRASE = re.compile(rf"(?<!\S)(?:{'|'.join(f'({phrase})' for phrase in _PHRASES.values())})(?!\S)")
_PHRASE_WORDS = list(_PHRASES)


class ProseReader:
    def __init__(self, condition: Condition) -> None:
        lookalikes = folded_pattern(condition.lookalikes) if condition.lookalikes else "(?!)"
        self._names = re.compile(rf"({lookalikes})[a-z]*|{folded_pattern(condition.names)}[a-z]*")

    def words(self, text: str) -> list[str]:
        text = html.unescape(text).replace("’", "'").replace("´", "'").replace("`", "'").replace("\r\n", "\n")
        text = _BLOCK_QUOTE.sub(QUOTATION, text)
        text = _INLINE_QUOTE.sub(_unless_scare_quotes, _LINK_TARGET.sub(" ", text))
        text = _WRAPPED_LINE.sub(" ", _BULLET.sub("\n", text))
        lines = (" ".join(line.split()) for line in re.sub("[*_]", "", text).lower().split("\n"))
        text = self._names.sub(_name_token, "\n".join(filter(None, lines)))
        spelled = " ".join(map(_spell, _TOKEN.findall(text)))
        return _PHRASE.sub(lambda phrase: _PHRASE_WORDS[(phrase.lastindex or 1) - 1], spelled).split()


def _unless_scare_quotes(quotation: re.Match[str]) -> str:
    """Quotation marks around a term, as in: diagnosed with "major depression", do not change the speaker."""
    is_speech = len(quotation[0].split()) > 2 and DIAGNOSIS_WORD.search(quotation[0])
    return f" {QUOTATION} " if is_speech or quotation[0].startswith("~") else quotation[0]


def _name_token(name: re.Match[str]) -> str:
    if name[1]:
        return f" {ILLNESS} "
    return f" {CONDITION_ADJECTIVE if name[0].endswith('ssed') else CONDITION} "


@lru_cache(maxsize=100_000)
def _spell(token: str) -> str:
    bare = token.replace("'", "")
    if stem := DIAGNOSIS_WORD.search(bare):
        return _diagnosis_form(bare, prefix=bare[: stem.start()])
    if bare in _SPELLINGS:
        return _SPELLINGS[bare]
    if negated := _NEGATED.fullmatch(bare):
        return f"{negated[1].replace('hav', 'have').replace('havee', 'have')} not"
    if token.startswith(("..", "-")):
        return ","
    word, _, clitic = token.partition("'")
    if is_illness(word):
        return ILLNESS
    return f"{word} {_CLITICS[clitic]}" if clitic in _CLITICS else bare


def _diagnosis_form(word: str, prefix: str) -> str:
    if prefix not in ("", "re", "mis", "miss", "self") or "stic" in word or "ab" in word:
        return "undiagnosed" if prefix == "un" else "diagnostic"
    endings = {"d": "diagnosed", "ing": "diagnosing", "e": "diagnose", "dx": "dx"}
    form = next((form for ending, form in endings.items() if word.endswith(ending)), "diagnosis")
    return f"{prefix.replace('miss', 'mis')} {form}"
