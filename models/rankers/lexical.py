"""Linear scores over tf-idf features."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_matrix
from sklearn.utils import murmurhash3_32

from mindsift.models.rankers import Matrix
from mindsift.models.tfidf import TfIdf

SparseMatrix = Any

_TOKEN = re.compile(r"\w+(?:'\w+)?|[^\w\s.,]")
# Hashed, so that a ranker's folder lists no word of anybody's posts.
_HASHES = 2**22
_REMEMBERED_WORDS = 1 << 18


@dataclass(frozen=True)
class LexicalScorer:
    """Over words and marks and, with `stems`, their first 4 and 6 letters, which join "cried" to "cries"."""

    tfidf: TfIdf
    stems: bool
    weights: Matrix  # terms × items
    bias: Matrix

    @classmethod
    def blank(cls, texts: Sequence[str], n_items: int, stems: bool = False) -> Self:
        """One that knows these texts' terms, with its weights still to be filled in."""
        words_of_texts, terms_of_words = _factorise(texts, stems)
        tfidf = TfIdf.fit(words_of_texts @ terms_of_words, least_rows=1)
        return cls(
            tfidf, stems, np.zeros((len(tfidf.kept), n_items), np.float32), np.zeros(n_items, np.float32)
        )

    def features(self, texts: Sequence[str]) -> SparseMatrix:
        words_of_texts, terms_of_words = _factorise(texts, self.stems)
        return self.tfidf.weigh_kept(words_of_texts @ terms_of_words[:, self.tfidf.kept])

    def __call__(self, texts: Sequence[str]) -> Matrix:
        return np.asarray(self.features(texts) @ self.weights + self.bias, dtype=np.float32)


def _factorise(texts: Sequence[str], stems: bool) -> tuple[SparseMatrix, SparseMatrix]:
    """Term counts as the product of two matrices, so that Python analyses each distinct word only once."""
    sentences = pc.ascii_split_whitespace(pc.utf8_lower(pa.array(texts, pa.large_string())))
    words = sentences.values.dictionary_encode()
    terms = pa.array(
        [_hashed_terms(word, stems) for word in words.dictionary.to_pylist()], pa.list_(pa.int32())
    )
    return (
        _count_rows(words.indices, sentences.offsets, len(words.dictionary)),
        _count_rows(terms.values, terms.offsets, _HASHES),
    )


def _count_rows(columns: pa.Array, offsets: pa.Array, width: int) -> SparseMatrix:
    ones = np.ones(len(columns), dtype=np.float32)
    return csr_matrix((ones, columns.to_numpy(), offsets.to_numpy()), shape=(len(offsets) - 1, width))


@lru_cache(_REMEMBERED_WORDS)
def _hashed_terms(word: str, stems: bool) -> tuple[int, ...]:
    return tuple(sorted(abs(murmurhash3_32(term)) % _HASHES for term in _terms(word, stems)))


def _terms(word: str, stems: bool) -> list[str]:
    tokens = _TOKEN.findall(word.replace("’", "'"))
    if not stems:
        return tokens
    return [
        *tokens,
        *(f"{token[:4]}*" for token in tokens),
        *(f"{token[:6]}#" for token in tokens if len(token) > 4),
    ]
