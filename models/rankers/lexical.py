"""Linear scores over tf-idf features."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import FeatureHasher
from sklearn.preprocessing import normalize

from mindsift.models.rankers import Matrix

SparseMatrix = Any

_TOKEN = re.compile(r"\w+(?:'\w+)?|[^\w\s.,]")
# Hashed, so that a ranker's folder lists no word of anybody's posts.
_HASHER = FeatureHasher(2**22, input_type="string", alternate_sign=False, dtype=np.float32)


@dataclass(frozen=True)
class TfIdf:
    """Over words and marks and, with `stems`, their first 4 and 6 letters, which join "cried" to "cries"."""

    terms: NDArray[np.int64]
    idf: Matrix
    stems: bool

    @classmethod
    def fit(cls, texts: Sequence[str], stems: bool = False) -> Self:
        words_of_texts, terms_of_words = _factorise(texts, stems)
        terms, n_texts = np.unique((words_of_texts @ terms_of_words).indices, return_counts=True)
        idf = 1 + np.log((1 + len(texts)) / (1 + n_texts))
        return cls(terms.astype(np.int64), idf.astype(np.float32), stems)

    def __call__(self, texts: Sequence[str]) -> SparseMatrix:
        words_of_texts, terms_of_words = _factorise(texts, self.stems)
        features = words_of_texts @ terms_of_words[:, self.terms]
        features.data = (1 + np.log(features.data)) * self.idf[features.indices]
        return normalize(features, copy=False)


@dataclass(frozen=True)
class LexicalScorer:
    tfidf: TfIdf
    weights: Matrix  # terms × items
    bias: Matrix

    def __call__(self, texts: Sequence[str]) -> Matrix:
        return np.asarray(self.tfidf(texts) @ self.weights + self.bias, dtype=np.float32)


def _factorise(texts: Sequence[str], stems: bool) -> tuple[SparseMatrix, SparseMatrix]:
    """Term counts as the product of two matrices, so that Python analyses each distinct word only once."""
    sentences = pc.ascii_split_whitespace(pc.utf8_lower(pa.array(texts, pa.large_string())))
    words = sentences.values.dictionary_encode()
    words_of_texts = csr_matrix(
        (np.ones(len(words), dtype=np.float32), words.indices.to_numpy(), sentences.offsets.to_numpy()),
        shape=(len(texts), len(words.dictionary)),
    )
    return words_of_texts, _HASHER.transform(_terms(word, stems) for word in words.dictionary.to_pylist())


def _terms(word: str, stems: bool) -> list[str]:
    tokens = _TOKEN.findall(word.replace("’", "'"))
    if not stems:
        return tokens
    return [
        *tokens,
        *(f"{token[:4]}*" for token in tokens),
        *(f"{token[:6]}#" for token in tokens if len(token) > 4),
    ]
