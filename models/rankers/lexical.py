"""Linear scores over tf-idf features."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import normalize

from mindsift.models.rankers import Matrix

SparseMatrix = Any


def _count_terms(texts: Sequence[str]) -> SparseMatrix:
    """Words, marks and their pairs. Hashed, so that a ranker's folder holds no word of anybody's posts."""
    hasher = HashingVectorizer(
        token_pattern=r"\w+(?:'\w+)?|[^\w\s.,]",
        ngram_range=(1, 2),
        n_features=2**22,
        alternate_sign=False,
        norm=None,
        dtype=np.float32,
    )
    return hasher.transform(text.replace("’", "'") for text in texts)


@dataclass(frozen=True)
class TfIdf:
    terms: NDArray[np.int64]
    idf: Matrix

    @classmethod
    def fit(cls, texts: Sequence[str]) -> Self:
        terms, n_texts = np.unique(_count_terms(texts).indices, return_counts=True)
        return cls(terms.astype(np.int64), (1 + np.log((1 + len(texts)) / (1 + n_texts))).astype(np.float32))

    def __call__(self, texts: Sequence[str]) -> SparseMatrix:
        features = _count_terms(texts)[:, self.terms]
        features.data = (1 + np.log(features.data)) * self.idf[features.indices]
        return normalize(features)


@dataclass(frozen=True)
class LexicalScorer:
    tfidf: TfIdf
    weights: Matrix  # terms × items
    bias: Matrix

    def __call__(self, texts: Sequence[str]) -> Matrix:
        return np.asarray(self.tfidf(texts) @ self.weights + self.bias, dtype=np.float32)
