"""The student of a screened run: it guesses a sentence's embedding as a weighted sum of vectors,
one for each token and each pair of neighbouring tokens.

Guessing the embedding and handing it to the real ranker finds the best sentences with far less
encoding than guessing the scores needs: the ranker's own bends need not be learned.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import torch
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from torch import Tensor

from mindsift.models.descent import Descent
from mindsift.models.rankers import Matrix
from mindsift.models.rankers.similarity import unit_rows
from mindsift.models.token_bags import bags, first_gates, product, weighted_sums

_SHARED_PENALTY, _OWN_PENALTY = 0.5, 0.5
_RIDGE_EXAMPLES = 300_000  # The regression holds a float32 vector for each.
_SOLVER_STEPS = 10
_SOLVER_COLUMNS = 64  # Solved together: the solver keeps several copies of them.
_PAIR_SLOTS = (1 << 15, 1 << 17)  # A vector an example, within these limits.
_GATE_BATCH, _GATE_RATE = 512, 0.01

Embeddings = NDArray[np.float16]


@dataclass(frozen=True)
class Student:
    rarity: Matrix  # one a token
    gates: Matrix
    vectors: Matrix  # a row a token, then a row a slot for pairs
    bias: Matrix

    @classmethod
    def fit(cls, tokens: pa.LargeListArray, embeddings: Embeddings, token_vectors: Matrix) -> Self:
        """First the vectors, and then how much each token weighs in its context."""
        rows = spread(len(tokens), _RIDGE_EXAMPLES)
        uses = np.bincount(tokens.flatten().to_numpy(), minlength=len(token_vectors))
        rarity, gates = np.log1p(len(tokens) / (uses + 2)).astype(np.float32), first_gates(len(uses))
        slots = int(np.clip(1 << len(rows).bit_length(), *_PAIR_SLOTS))
        columns, weights, offsets = bags(tokens.take(rows), rarity, torch.from_numpy(gates), slots)
        features = sparse.csr_array((weights, columns, offsets), (len(rows), len(rarity) + slots))
        student = cls(rarity, gates, *_regress(features, embeddings, rows, token_vectors))
        return replace(student, gates=student._learn_gates(tokens, embeddings))

    def encode(self, tokens: pa.LargeListArray) -> Matrix:
        return self._guess(tokens, torch.from_numpy(self.gates)).numpy()

    def _guess(self, tokens: pa.LargeListArray, gates: Tensor) -> Tensor:
        slots = len(self.vectors) - len(self.rarity)
        columns, weights, offsets = bags(tokens, self.rarity, gates, slots)
        return weighted_sums(columns, weights, offsets, self.vectors).add_(torch.from_numpy(self.bias))

    def _learn_gates(self, tokens: pa.LargeListArray, embeddings: Embeddings) -> Matrix:
        """One pass of gradient descent. Rarity alone misses the sentences that turn on one common word."""
        gates = torch.tensor(self.gates, requires_grad=True)
        order = np.random.default_rng(0).permutation(len(tokens))
        batches = np.array_split(order, len(order) // _GATE_BATCH + 1)
        descent = Descent([gates], _GATE_RATE, lambda step: 1 - step / len(batches), fused=False)
        for rows in batches:
            real = torch.from_numpy(embeddings[rows]).float()
            descent.descend([-torch.cosine_similarity(self._guess(tokens.take(rows), gates), real).mean()])
        return gates.detach().numpy()


def spread(total: int, most: int) -> NDArray[np.int64]:
    """Evenly spaced rows: all of them, or else `most`."""
    return np.linspace(0, total, min(total, most), endpoint=False, dtype=np.int64)


def _regress(
    features: sparse.csr_array, embeddings: Embeddings, rows: NDArray[np.int64], token_vectors: Matrix
) -> tuple[Matrix, Matrix]:
    """Ridge regression. A token's vector is a linear map of the encoder's, plus a correction of its own.

    The map is shared, so it also places tokens that no example holds.
    """
    ridge = _SparseRidge(features)
    known = unit_rows(token_vectors - token_vectors.mean(axis=0))
    known = np.pad(known, ((0, features.shape[1] - len(known)), (0, 0)))
    bias = embeddings.mean(axis=0, dtype=np.float64).astype(np.float32)
    summed = product(features, known)
    gram = summed.T @ summed + _SHARED_PENALTY * np.eye(known.shape[1], dtype=np.float32)
    vectors = np.empty((len(known), len(bias)), dtype=np.float32)
    for start in range(0, len(bias), _SOLVER_COLUMNS):
        columns = slice(start, start + _SOLVER_COLUMNS)
        targets = embeddings[rows, columns] - bias[columns]
        shared = np.linalg.solve(gram, summed.T @ targets)
        vectors[:, columns] = known @ shared + ridge.solve(targets - summed @ shared)
    return vectors, bias


class _SparseRidge:
    """Ridge regression on one set of features, for any number of targets."""

    def __init__(self, features: sparse.csr_array) -> None:
        self._features, self._by_token = features, features.T.tocsr()
        squares = np.bincount(features.indices, features.data**2, features.shape[1])
        self._diagonal = squares.astype(np.float32)[:, None] + _OWN_PENALTY

    def solve(self, targets: Matrix) -> Matrix:
        """A few conjugate-gradient steps, on all the columns as one system."""
        shape = (self._features.shape[1], targets.shape[1])

        def normal_equations(flat: NDArray[np.float32]) -> NDArray[np.float32]:
            vectors = flat.reshape(shape)
            return (
                product(self._by_token, product(self._features, vectors)) + _OWN_PENALTY * vectors
            ).ravel()

        size = (shape[0] * shape[1],) * 2
        solution, _ = cg(
            LinearOperator(size, normal_equations, dtype=np.float32),
            product(self._by_token, targets).ravel(),
            M=LinearOperator(
                size, lambda flat: (flat.reshape(shape) / self._diagonal).ravel(), dtype=np.float32
            ),
            maxiter=_SOLVER_STEPS,
        )
        return np.asarray(solution.reshape(shape), dtype=np.float32)


def chance_lines(guessed: Matrix, real: Matrix, bars: Matrix) -> tuple[Matrix, Matrix]:
    """For each item, the slope and offset that turn a guessed score into standard errors above its bar."""
    guessed_mean, real_mean = guessed.mean(axis=0), real.mean(axis=0)
    guessed, real = guessed - guessed_mean, real - real_mean
    slope = (guessed * real).mean(axis=0) / np.maximum(guessed.var(axis=0), 1e-12)
    error = np.maximum((real - slope * guessed).std(axis=0), 1e-6)
    offset = real_mean - slope * guessed_mean - bars
    return (slope / error).astype(np.float32), (offset / error).astype(np.float32)


def promise(guessed: Matrix, slope: Matrix, offset: Matrix, n_tokens: NDArray[np.int64]) -> Matrix:
    """How near each sentence seems to the bar of any item. Guesses about long sentences err more."""
    return np.asarray((guessed * slope + offset).max(axis=1) / (n_tokens + 2) ** 0.1, dtype=np.float32)
