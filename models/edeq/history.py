"""A user's writings, read once into everything that any recipe needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mindsift.models.rankers import Matrix
from mindsift.models.rankers.similarity import unit_rows


@dataclass(frozen=True, repr=False)
class History:
    # The sentences of each writing. A user may have no writings, but no writing is empty.
    writings: Sequence[Sequence[str]]
    # A unit row a sentence.
    embeddings: Matrix
    # The symptom ranker's scores: a row a sentence and a column an item.
    scores: Matrix

    @cached_property
    def sentences(self) -> list[str]:
        return [sentence for writing in self.writings for sentence in writing]

    @cached_property
    def writing_embeddings(self) -> Matrix:
        """The length-weighted mean of each writing's sentences, so that a long post is not cut short."""
        lengths = np.array([len(sentence) for sentence in self.sentences], dtype=np.float32)
        starts = np.cumsum([0, *map(len, self.writings)])[:-1]
        return unit_rows(np.add.reduceat(self.embeddings * lengths[:, None], starts))
