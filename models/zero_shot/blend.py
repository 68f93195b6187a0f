"""The first pass's opinion and the reader's as one calibrated opinion."""

from collections.abc import Sequence

import numpy as np

from mindsift.models.rankers import Matrix
from mindsift.models.zero_shot import heads

# Under these log-odds from the first pass, the reader hardly ever changes the verdict.
WORTH_READING = {"known": -3.0, "new": -4.0}


def read_and_blend(kind: str, first: Matrix, texts: Sequence[str], statements: Sequence[str]) -> Matrix:
    """`first` has a row a pair: the log-odds of relevance, and perhaps of presence. So has the result."""
    if not len(texts):
        return first
    from mindsift.models.zero_shot.reader import load_reader

    pairs = list(zip(texts, statements, strict=True))
    rows = {pair: row for row, pair in enumerate(dict.fromkeys(pairs))}
    read = load_reader().read(*zip(*rows, strict=True))[[rows[pair] for pair in pairs]]
    weights = np.array([heads()[f"{kind}.blend.{name}"] for name in ("relevance", "presence")])[
        : first.shape[1]
    ]
    return np.asarray(first * weights[:, 0] + read[:, : first.shape[1]] * weights[:, 1] + weights[:, 2])
