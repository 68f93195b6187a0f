"""Tf-idf over counts of hashed terms, for sentences and for users alike."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize


@dataclass(frozen=True)
class TfIdf:
    """The terms that enough training rows use, and how rare each is."""

    kept: NDArray[np.int64]
    rarity: NDArray[np.float32]

    @classmethod
    def fit(cls, counts: sparse.csr_array, least_rows: int = 2) -> Self:
        rows_using = np.bincount(counts.indices, minlength=1)
        kept = np.flatnonzero(rows_using >= min(least_rows, int(rows_using.max())))
        return cls(kept, (1 + np.log((1 + counts.shape[0]) / (1 + rows_using[kept]))).astype(np.float32))

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        return self.weigh_kept(counts[:, self.kept])

    def weigh_kept(self, weights: sparse.csr_array) -> sparse.csr_array:
        """Turn the kept terms' counts, in place, into rows of unit length with the logarithm of each."""
        weights.data = (1 + np.log(weights.data)) * self.rarity[weights.indices]
        return _unit_length(weights)

    def root_shares(self, counts: sparse.csr_array) -> sparse.csr_array:
        """The square root of each word's share of a row. With no regard to rarity, function words count."""
        weights = counts[:, self.kept]
        np.sqrt(weights.data, out=weights.data)
        return _unit_length(weights)


def _unit_length(rows: sparse.csr_array) -> sparse.csr_array:
    return normalize(rows, copy=False) if rows.nnz else rows
