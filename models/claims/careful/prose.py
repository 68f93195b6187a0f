"""A post as the plain words of its author, without markup or what it quotes from others."""

import html
import re

from mindsift.models.claims.careful.lexicon import CONDITION, CONDITION_ADJECTIVE, ILLNESS, QUOTATION
from mindsift.models.claims.careful.spelling import DIAGNOSIS_WORD, plain_words
from mindsift.models.claims.condition import Condition
from mindsift.models.claims.terms import folded_pattern

# Characters kept on each side of a mention: more than the detector's window of words.
_REACH = 500

# Each repetition that can fail is bounded or stops at its own opener, which keeps these linear.
_BLOCK_QUOTE = re.compile(r"^[ \t]*>(?!!).*(?:(?<=[\w,])\n(?!i\b)[a-z].*)*", re.MULTILINE)
_INLINE_QUOTE = re.compile(
    r"""(?<!\d)"[^"\n]*"|“[^“”]*”|«[^«»]*»|~~[^~\n]*~~"""
    r"|(?<!\w)['‘](?=[^\W\d])(?:[^'‘\n]|\b'\b){1,400}'(?!\w)"
)
_MARKUP = re.compile(r"\]\([^()\s]*\)|https?://\S+|>!|!<")
_BULLET = re.compile(r"^[ \t]*(?:[-*+•]|\d{1,2}[.)])[ \t]+", re.MULTILINE)
_WRAPPED_LINE = re.compile(r"(?<=[\w,]) ?\n(?=[a-z])")
_TOKEN = re.compile(
    r"<[a-z-]+>|\d+\.\d+|w/o\b|w/|b/c\b|dr\.|e\.g\.|i\.e\.|\w+(?:'\w+)?"
    r"|(?<!\S)/s\b|\.\.+|(?<!\w)-+|-+(?!\w)|[.?!,;:()/&+=|…—–\n]"
)


class ProseReader:
    def __init__(self, condition: Condition) -> None:
        lookalikes = folded_pattern(condition.lookalikes) if condition.lookalikes else "(?!)"
        self._names = re.compile(rf"({lookalikes})[a-z]*|{folded_pattern(condition.names)}[a-z]*")

    def passages(self, text: str) -> list[list[str]]:
        """The words of each stretch of the post in which its author mentions a diagnosis."""
        text = _MARKUP.sub(" ", re.sub("[’´`]", "'", html.unescape(text)).replace("\r\n", "\n"))
        text = _INLINE_QUOTE.sub(_unless_scare_quotes, _BLOCK_QUOTE.sub(QUOTATION, text))
        return [self._words(passage) for passage in around_mentions(text, _REACH)]

    def _words(self, text: str) -> list[str]:
        text = _WRAPPED_LINE.sub(" ", _BULLET.sub("\n", text))
        lines = (" ".join(line.split()) for line in re.sub("[*_]", "", text).lower().split("\n"))
        return plain_words(_TOKEN.findall(self._names.sub(_name_token, "\n".join(filter(None, lines)))))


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
