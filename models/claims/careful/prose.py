"""A post as the plain words of its author, without markup or what it quotes from others."""

import html
import re

from mindsift.models.claims.careful.lexicon import (
    CONDITION,
    CONDITION_ADJECTIVE,
    ILLNESS,
    QUOTATION,
    is_illness,
)
from mindsift.models.claims.careful.spelling import DIAGNOSIS_WORD, plain_words
from mindsift.models.claims.condition import Condition
from mindsift.models.claims.terms import folded_pattern

# Characters kept on each side of a mention: more than the detector's window of words.
_REACH = 500

# Too ambiguous to make a post a candidate, but clear in one that also gives the full name.
_SHORT_FORMS = {
    "bipolar": ("bp", "bd"),
    "ocd": ("rocd", "hocd", "pocd"),
    "anxiety": ("ppa",),
    "eating disorder": ("ed",),
}

# Each repetition that can fail is bounded or stops at its own opener, which keeps these linear.
_BLOCK_QUOTE = re.compile(r"^[ \t]*>(?!!).*(?:(?<=[\w,])\n(?!i\b)[a-z].*)*", re.MULTILINE)
_INLINE_QUOTE = re.compile(
    r"""(?<!\d)"[^"\n]*"|“[^“”]*”|«[^«»]*»|~~[^~\n]*~~"""
    r"|(?<!\w)['‘](?=[^\W\d])(?:[^'‘\n]|\b'\b){1,400}'(?!\w)"
)
_MARKUP = re.compile(r"\]\([^()\s]*\)|https?://\S+|>!|!<")
_APOSTROPHE = re.compile(r"[’´`]|â(?:€™|\x80\x99)|‘(?<=\w‘)(?=\w)")
# The verb is no name for ADHD.
_TO_ADD = re.compile(r" add(?= (?:an?|the|that|this|some|more|to|in|on|up|it|me|any\w*)\b)(?<!with add)")
_BULLET = re.compile(r"^[ \t]*(?:[-*+•]|\d{1,2}[.)])[ \t]+", re.MULTILINE)
_WRAPPED_LINE = re.compile(r"(?<=[\w,]) ?\n(?=[a-z])")
# The hyphens of "C-PTSD" and "OCD-like" are no dashes.
_JOINED_TO_A_NAME = re.compile(r"-(?<=\w-)(?= <)|-(?<=> -)(?=\w)")
_TOKEN = re.compile(
    r"<[a-z-]+>|\d+\.\d+|w/o\b|w/|b/c\b|dr\.|e\.g\.|i\.e\.|\w+(?:'\w+)?"
    r"|(?<!\S)/s\b|\.\.+|(?<!\w)-+|-+(?!\w)|[.?!,;:()/&+=|…—–\n]"
)


class ProseReader:
    def __init__(self, condition: Condition) -> None:
        lookalikes = folded_pattern(condition.lookalikes) if condition.lookalikes else "(?!)"
        names = [*condition.names, *(form for name in condition.names for form in _SHORT_FORMS.get(name, ()))]
        self._names = re.compile(rf"({lookalikes})[a-z]*|{folded_pattern(names)}[a-z]*")
        self._name_or_word = re.compile(rf"{self._names.pattern}|(\w+)", re.IGNORECASE)

    def passages(self, text: str) -> list[list[str]]:
        """The words of each stretch of the author's `own_text` that mentions a diagnosis."""
        return [self.words(passage) for passage in around_mentions(text, _REACH)]

    def illnesses(self, text: str) -> list[tuple[str, bool]]:
        """Each illness as it was written, and whether it is the condition."""
        found = self._name_or_word.finditer(text)
        return [(name[0], not name.lastindex) for name in found if not name[2] or is_illness(name[2].lower())]

    def words(self, text: str) -> list[str]:
        text = _WRAPPED_LINE.sub(" ", _BULLET.sub("\n", text))
        lines = (" ".join(line.split()) for line in re.sub("[*_]", "", text).lower().split("\n"))
        text = self._names.sub(_name_token, "\n".join(filter(None, lines)))
        return plain_words(_TOKEN.findall(_JOINED_TO_A_NAME.sub(" ", text)))


def own_text(post: str) -> str:
    """The post without links and quotations."""
    # Some dumps escape their text twice.
    text = _APOSTROPHE.sub("'", html.unescape(html.unescape(post))).replace("\r\n", "\n")
    text = _TO_ADD.sub(" mention", _MARKUP.sub(" ", text))
    return _INLINE_QUOTE.sub(_unless_scare_quotes, _BLOCK_QUOTE.sub(QUOTATION, text))


def around_mentions(text: str, reach: int) -> list[str]:
    """The text within `reach` characters of each word for a diagnosis, with overlaps joined."""
    spans: list[tuple[int, int]] = []
    for mention in DIAGNOSIS_WORD.finditer(text):
        start = max(0, mention.start() - reach)
        if spans and start <= spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, mention.end() + reach))
    return [text[start:end] for start, end in spans]


def _unless_scare_quotes(quotation: re.Match[str]) -> str:
    """Marks around a term, as in: diagnosed with "major depression", do not change the speaker."""
    if quotation[0].startswith("~"):
        return " "
    is_speech = len(quotation[0].split()) > 2 and DIAGNOSIS_WORD.search(quotation[0])
    return f" {QUOTATION} " if is_speech else quotation[0]


def _name_token(name: re.Match[str]) -> str:
    if name[1]:
        return f" {ILLNESS} "
    return f" {CONDITION_ADJECTIVE if name[0].endswith('ssed') else CONDITION} "
