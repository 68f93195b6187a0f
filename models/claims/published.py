"""The patterns of Yates, Cohan and Goharian (2017), without the crowd workers who then checked each match."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from mindsift.models.claims.condition import Condition
from mindsift.models.claims.terms import fold, folded_pattern
from mindsift.models.claims.verdict import Verdict

MAX_GAP = 80

# Every pattern holds one of these; the last two are misspellings in the negative list.
_STEM = re.compile("diagnos|dianos|duagbis")
_WORD_START = re.compile(r"\b\w")


class PublishedDetector:
    def __init__(self, condition: Condition) -> None:
        self._positive, self._negative = map(_Patterns, condition.patterns)
        # A lookahead, since names overlap: "major depressive disorder" holds two.
        self._names = re.compile(f"(?=({folded_pattern(condition.names)}))")

    def __call__(self, text: str) -> Verdict:
        text = fold(text)
        positives = list(self._positive.spans(text))
        if not positives:
            return Verdict(False, "no_positive_pattern")
        names = [match.span(1) for match in self._names.finditer(text)]
        if not _any_near(positives, names):
            return Verdict(False, "condition_too_far")
        if any(self._negative.spans(text)):
            return Verdict(False, "negative_pattern")
        return Verdict(True, "positive_pattern")


class _Patterns:
    """Some thousand literal patterns, looked up around each stem rather than tried at each position."""

    def __init__(self, patterns: tuple[str, ...]) -> None:
        self._endings: dict[str, list[str]] = defaultdict(list)
        for pattern in patterns:
            beginning = _STEM.split(pattern)[0]
            self._endings[beginning].append(pattern[len(beginning) :])
        self._reach = max(map(len, self._endings))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        for stem in (match.start() for match in _STEM.finditer(text)):
            for word in _WORD_START.finditer(text, max(0, stem - self._reach), stem + 1):
                for ending in self._endings.get(text[word.start() : stem], ()):
                    if text.startswith(ending, stem):
                        yield word.start(), stem + len(ending)


def _any_near(patterns: list[tuple[int, int]], names: list[tuple[int, int]]) -> bool:
    longest = max((end - start for start, end in names), default=0)
    for start, end in patterns:
        first = bisect_left(names, (start - MAX_GAP - longest,))
        last = bisect_left(names, (end + MAX_GAP + 1,))
        if any(name_end >= start - MAX_GAP for _, name_end in names[first:last]):
            return True
    return False
