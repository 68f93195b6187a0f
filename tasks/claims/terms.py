"""Lists of terms as regular expressions.

A term matches whole words, in the singular or with a final `s`. `*` leaves an end open, and a space also
stands for a hyphen. `*term*` is a plain substring, as RSDD's terms are.
"""

import re
from collections.abc import Iterable

# RE2's \s is ASCII only; these are the characters that `str.split` takes for white space.
_RE2_SPACE = r"\s\v\x{1c}-\x{1f}\x{85}\p{Z}"


def fold(text: str) -> str:
    """Lower-case, with `’` as `'` and each run of white space as one space."""
    return " ".join(text.lower().replace("’", "'").split())


def raw_pattern(terms: Iterable[str]) -> str:
    """An RE2 expression that finds any of the terms in text as it was posted."""
    return f"(?i:{_alternatives(terms, _RE2_SPACE)})"


def folded_pattern(terms: Iterable[str]) -> str:
    """A Python expression that finds any of the terms in lower-cased text."""
    return f"(?a:{_alternatives(terms, ' ')})"


def _alternatives(terms: Iterable[str], space: str) -> str:
    longest_first = sorted(set(terms), key=lambda term: (-len(term), term))
    return "|".join(_expression(term, space) for term in longest_first)


def _expression(term: str, space: str) -> str:
    is_substring = term.startswith("*") and term.endswith("*")
    gap = f"[{space}]+" if is_substring else f"[{space}-]+"
    special = {" ": gap, "'": "['’]"}
    body = "".join(special.get(character) or re.escape(character) for character in term.strip("*"))
    # An underscore is Markdown's emphasis, not part of the word.
    start = r"(?:\b|_)" if _has_ascii_word_edge(term[0]) else ""
    end = r"s?(?:\b|_)" if _has_ascii_word_edge(term[-1]) else ""
    return start + body + end


def _has_ascii_word_edge(character: str) -> bool:
    return character.isascii() and character.isalnum()
