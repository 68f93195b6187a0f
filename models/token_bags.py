"""Sentences as weighted bags of their tokens and pairs of neighbouring tokens."""

import numpy as np
import pyarrow as pa
import torch
from scipy import sparse
from torch import Tensor

from mindsift.models.rankers import Matrix

_PAIR_WEIGHT = 2.5  # That of a fairly common word.
_PLACES = 64  # Later places count as the last of these.


def first_gates(vocabulary: int) -> Matrix:
    """Gates add up to the log of a token's emphasis: one each for its id, its neighbours' and its place.

    At first only the place counts, since encoders heed the first words most.
    """
    by_place = np.log1p(np.exp(np.arange(_PLACES) / -5) / 2)
    return np.concatenate([np.zeros(3 * vocabulary), by_place], dtype=np.float32)


def bags(tokens: pa.LargeListArray, rarity: Matrix, gates: Tensor, slots: int) -> tuple[Tensor, ...]:
    """The columns, weights and row offsets of a sparse row a sentence. Pairs share `slots` columns by a hash.

    The weights of a sentence's tokens have unit length, and can be differentiated by `gates`.
    """
    ids, offsets = tokens.flatten().to_numpy().astype(np.int64), tokens.offsets.to_numpy()
    offsets, lengths, vocabulary = offsets - offsets[0], np.diff(offsets), len(rarity)
    owners = np.repeat(np.arange(len(tokens)), lengths)
    places = np.arange(len(ids)) - offsets[owners]
    previous = np.where(places > 0, np.roll(ids, 1), 0)
    following = np.where(np.roll(places, -1) > 0, np.roll(ids, -1), 0)
    pairs = ((ids * 40_503 + previous) * 2_654_435_761 >> 7) & (slots - 1)

    logs = torch.zeros(len(ids))
    for kind, keys in enumerate((ids, previous, following, np.minimum(places, _PLACES - 1))):
        logs += gates[kind * vocabulary :].index_select(0, torch.from_numpy(keys))
    emphasis, sentences = logs.exp(), torch.from_numpy(owners)
    weights = emphasis * torch.from_numpy(rarity[ids])
    scales = torch.zeros(len(tokens)).index_add(0, sentences, weights**2).index_select(0, sentences).rsqrt()
    return (
        torch.from_numpy(np.column_stack([ids, vocabulary + pairs]).ravel()),
        torch.column_stack([weights * scales, _PAIR_WEIGHT * emphasis * scales]).ravel(),
        torch.from_numpy(2 * offsets),
    )


def weighted_sums(columns: Tensor, weights: Tensor, offsets: Tensor, dense: Matrix) -> Tensor:
    """Those sparse rows times `dense`, several times as fast as SciPy's product."""
    return torch.nn.functional.embedding_bag(
        columns, torch.from_numpy(dense), offsets[:-1], mode="sum", per_sample_weights=weights
    )


def product(rows: sparse.csr_array, dense: Matrix) -> Matrix:
    columns, offsets = (torch.from_numpy(array).long() for array in (rows.indices, rows.indptr))
    return weighted_sums(columns, torch.from_numpy(rows.data), offsets, dense).numpy()
