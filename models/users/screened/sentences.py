"""A batch of posts as sentences, held as arrays over its running words."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from mindsift.models.text import LONGEST_SENTENCE, places, split_sentences
from mindsift.models.users.bags import BUCKETS, buckets
from mindsift.models.users.base import UserBatch
from mindsift.models.users.neural.vocabulary import Integers, runs, tokenise

FIRST_PERSON = frozenset({"i", "i'm", "i've", "i'd", "i'll", "im", "ive", "me", "my", "myself"})
# Writing without full stops is cut into pieces of this many words.
MAX_WORDS = 48


class Sentences:
    """Sentence i is the `lengths[i]` words from `starts[i]`, in post `posts[i]` of user `owners[i]`."""

    def __init__(self, batch: UserBatch) -> None:
        texts, counts = split_sentences(batch.posts["text"])
        self._words = words = tokenise(pa.chunked_array([texts]), LONGEST_SENTENCE)
        pieces = -(-words.lengths // MAX_WORDS)
        whole = np.cumsum(words.lengths) - words.lengths
        self.starts = np.repeat(whole, pieces) + MAX_WORDS * runs(np.zeros_like(pieces), pieces)
        self.lengths = np.diff(self.starts, append=len(words.codes))
        self.posts = np.repeat(places(counts)[0], pieces)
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
