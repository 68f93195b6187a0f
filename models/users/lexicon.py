"""Word lists by category, such as LIWC's, and the open one used when a researcher brings none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

# VADER rates words from -4 to 4.
STRONG_VALENCE = 2


@dataclass(frozen=True)
class Lexicon:
    """`categories` lists each category's lower-case terms. A term ending in `*` is a prefix."""

    name: str
    categories: Mapping[str, Sequence[str]]

    def membership(self, words: Sequence[str]) -> sparse.csr_array:
        """Words by categories. As in LIWC, a word takes its own entry or else its longest prefix's."""
        columns = [self._categories_of(word) for word in words]
        flat = np.array([column for of_word in columns for column in of_word], np.int32)
        starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
        return sparse.csr_array(
            (np.ones(len(flat), np.float32), flat, starts), (len(words), len(self.categories))
        )

    def _categories_of(self, word: str) -> Sequence[int]:
        entries = self._entries
        if word in entries:
            return entries[word]
        prefixes = (f"{word[:length]}*" for length in self._prefix_lengths if length <= len(word))
        return next((entries[prefix] for prefix in prefixes if prefix in entries), ())

    @cached_property
    def _entries(self) -> dict[str, list[int]]:
        entries = defaultdict(list)
        for column, terms in enumerate(self.categories.values()):
            for term in set(terms):
                entries[term].append(column)
        return dict(entries)

    @cached_property
    def _prefix_lengths(self) -> list[int]:
        return sorted({len(term) - 1 for term in self._entries if term.endswith("*")}, reverse=True)


def open_lexicon() -> Lexicon:
    """VADER (Hutto and Gilbert 2014; MIT licence): valence bands, negations and adverbs of degree."""
    from vaderSentiment.vaderSentiment import BOOSTER_DICT, NEGATE, SentimentIntensityAnalyzer

    categories = defaultdict(list, negation=list(NEGATE))
    for word, boost in BOOSTER_DICT.items():
        categories["booster" if boost > 0 else "dampener"].append(word)
    for word, valence in SentimentIntensityAnalyzer().lexicon.items():
        if word.isalpha():
            strength = "strongly" if abs(valence) >= STRONG_VALENCE else "mildly"
            categories[f"{strength} {'positive' if valence > 0 else 'negative'}"].append(word.lower())
    return Lexicon("VADER", dict(categories))
