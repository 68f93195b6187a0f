"""Text to words, and words to numbers."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

NOTHING, UNKNOWN, FIRST_WORD = 0, 1, 2
WORD_OR_MARK = re.compile(r"\w+(?:'\w+)*|\S")

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Words:
    """Some posts' words, end to end: `spellings[codes[i]]` is the i-th, and `lengths` divides them."""

    spellings: list[str]
    codes: Integers
    lengths: Integers


def runs(starts: Integers, lengths: Integers) -> Integers:
    """The ranges [start, start + length), end to end."""
    shifts: Integers = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return shifts + np.arange(len(shifts))


def first_rows(lengths: Integers, cap: int) -> tuple[Integers, Integers]:
    """The rows that are among the first `cap` of their sequence, and the lengths that this leaves."""
    kept = np.minimum(lengths, cap)
    return runs(np.cumsum(lengths) - lengths, kept), kept


def normalise(words: pa.Array) -> list[str]:
    spellings: list[str] = pc.replace_substring(pc.utf8_lower(words), "’", "'").to_pylist()
    return spellings


def leading_chunks(texts: pa.ChunkedArray, cap: int) -> pa.Array:
    """Each text's first `cap` runs of characters between white space."""
    trimmed = pc.utf8_trim_whitespace(texts.cast(pa.large_string()).combine_chunks())
    return pc.list_slice(pc.utf8_split_whitespace(trimmed, max_splits=cap), 0, cap)


def tokenise(texts: pa.ChunkedArray, cap: int) -> Words:
    """Each text's first `cap` lower-cased words and punctuation marks."""
    # Arrow splits at white space, so the slow pattern only sees each distinct chunk once.
    chunks = leading_chunks(texts, cap)
    distinct = chunks.flatten().dictionary_encode()
    pieces = [WORD_OR_MARK.findall(chunk)[:cap] for chunk in normalise(distinct.dictionary)]
    sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
    chunk_codes = distinct.indices.to_numpy()
    chunk_sizes = sizes[chunk_codes]
    codes = runs((np.cumsum(sizes) - sizes)[chunk_codes], chunk_sizes)
    text_ends = np.append(0, np.cumsum(chunk_sizes))[chunks.offsets.to_numpy()]
    kept, lengths = first_rows(np.diff(text_ends), cap)
    return Words(list(chain.from_iterable(pieces)), codes[kept], lengths)


class Vocabulary:
    def __init__(self, words: list[str]) -> None:
        self.words = words
        self._numbers = {word: number for number, word in enumerate(words, FIRST_WORD)}

    def __len__(self) -> int:
        return len(self.words) + FIRST_WORD

    @classmethod
    def most_frequent(cls, batches: Iterable[Words], size: int) -> Vocabulary:
        """Words seen once stay unknown, so that the vector for unknown words is trained too."""
        counts: Counter[str] = Counter()
        for words in batches:
            occurrences = np.bincount(words.codes, minlength=len(words.spellings))
            for word, count in zip(words.spellings, occurrences.tolist(), strict=True):
                counts[word] += count
        repeated = sorted((-count, word) for word, count in counts.items() if count > 1)
        return cls([word for _, word in repeated[:size]])

    def numbers(self, words: Words) -> NDArray[np.int32]:
        known = np.array([self._numbers.get(word, UNKNOWN) for word in words.spellings], np.int32)
        return known[words.codes]
