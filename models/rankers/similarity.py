"""The ranker that needs no training: cosine to the nearest of an item's examples."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mindsift.models.rankers import Matrix


def unit_rows(vectors: Matrix) -> Matrix:
    vectors = np.asarray(vectors, dtype=np.float32)
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12))


@dataclass(frozen=True)
class SimilarityRanker:
    items: Sequence[str]
    examples: Matrix  # unit rows, grouped by item
    first_example: Sequence[int]  # the row at which each item's examples start

    @classmethod
    def from_examples(
        cls, examples: Mapping[str, Sequence[str]], encode: Callable[[list[str]], Matrix]
    ) -> Self:
        texts = [text for of_item in examples.values() for text in of_item]
        starts = np.cumsum([0, *map(len, examples.values())])[:-1]
        return cls(list(examples), unit_rows(encode(texts)), starts.tolist())

    def score(self, texts: Sequence[str], embeddings: Matrix | None) -> Matrix:
        assert embeddings is not None
        return np.maximum.reduceat(unit_rows(embeddings) @ self.examples.T, self.first_example, axis=1)
