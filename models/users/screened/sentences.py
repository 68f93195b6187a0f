"""A batch of posts as sentences, held as arrays over its running words."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from mindsift.models.users.bags import BUCKETS, buckets
from mindsift.models.users.base import UserBatch
from mindsift.models.users.neural.vocabulary import Integers, Words, runs

FULL_STOPS = frozenset(".!?…")
FIRST_PERSON = frozenset({"i", "i'm", "i've", "i'd", "i'll", "im", "ive", "me", "my", "myself"})
# Writing without full stops is cut into pieces of this many words.
MAX_WORDS = 48


class Sentences:
    """Sentence i is the `lengths[i]` words from `starts[i]`, in post `posts[i]` of user `owners[i]`."""

    def __init__(self, batch: UserBatch, words: Words) -> None:
        self._words = words
        post_starts = np.cumsum(words.lengths) - words.lengths
        stops = self._among(FULL_STOPS)
        opens = np.roll(stops, 1) & ~stops
        opens[post_starts[words.lengths > 0]] = True
        whole = np.flatnonzero(opens)
        pieces = -(-np.diff(whole, append=len(opens)) // MAX_WORDS)
        self.starts = np.repeat(whole, pieces) + MAX_WORDS * runs(np.zeros_like(pieces), pieces)
        self.lengths = np.diff(self.starts, append=len(opens))
        self.posts = np.searchsorted(post_starts, self.starts, side="right") - 1
        self.owners = batch.owners[self.posts]
        self.first_person = np.logical_or.reduceat(self._among(FIRST_PERSON), self.starts)

    def terms(self) -> Integers:
        """For each word, its bucket and that of the pair it forms with the word before."""
        single = buckets(self._words.spellings)[self._words.codes]
        before = np.roll(single, 1)
        before[self.starts] = 1
        return np.column_stack([single, (before * 2_654_435_761 + single) % BUCKETS])

    def texts(self, rows: Integers) -> list[str]:
        spellings, codes = self._words.spellings, self._words.codes
        spans = zip(self.starts[rows].tolist(), self.lengths[rows].tolist(), strict=True)
        return [" ".join(spellings[code] for code in codes[start : start + n].tolist()) for start, n in spans]

    def _among(self, wanted: Collection[str]) -> NDArray[np.bool_]:
        return np.array([word in wanted for word in self._words.spellings], bool)[self._words.codes]
