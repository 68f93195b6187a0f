"""Rankers: each scores sentences against all the items of a questionnaire at once."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


class Ranker(Protocol):
    """The caller runs the encoder, so that one pass over a pool serves every item and can be cached."""

    @property
    def items(self) -> Sequence[str]:
        """The item ids, in the order of the score columns."""

    def score(self, texts: Sequence[str], embeddings: Matrix | None) -> Matrix:
        """One row a text and one column an item. Never probabilities, which saturate into ties."""
