"""Lists of terms as regular expressions.

A term matches whole words, in the singular or with a final `s`. `*` leaves an end open, and a space also
stands for a hyphen. `*term*` is a plain substring, as RSDD's terms are.
"""

import re
from collections.abc import Iterable

# RE2's \s is ASCII only; these are the characters that `str.split` takes for white space.
_RE2_SPACE = r"\s\v\x{1c}-\x{1f}\x{85}\p{Z}"
# An underscore is Markdown's emphasis, not part of a word.
_BOUNDARY = r"(?:\b|_)"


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
    # One test of the word boundary for all the terms that need it is several times faster than one each.
    bounded = "|".join(_expression(term, space) for term in longest_first if _needs_boundary(term[0]))
    unbounded = [_expression(term, space) for term in longest_first if not _needs_boundary(term[0])]
    return "|".join([f"{_BOUNDARY}(?:{bounded})", *unbounded] if bounded else unbounded)


def _expression(term: str, space: str) -> str:
    is_substring = term.startswith("*") and term.endswith("*")
    special = {" ": f"[{space}]+" if is_substring else f"[{space}-]+", "'": "['’]"}
    body = "".join(special.get(character) or re.escape(character) for character in term.strip("*"))
    return f"{body}s?{_BOUNDARY}" if _needs_boundary(term[-1]) else body


def _needs_boundary(edge: str) -> bool:
    """RE2 knows no word boundary beside other characters."""
    return edge.isascii() and edge.isalnum()
