"""The student of a screened run: it guesses a sentence's embedding as a weighted sum of vectors,
one for each token and each pair of neighbouring tokens.

Guessing the embedding and handing it to the real ranker finds the best sentences with far less
encoding than guessing the scores needs: the ranker's own bends need not be learned.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import torch
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from mindsift.models.rankers import Matrix
from mindsift.models.rankers.similarity import unit_rows

_SHARED_PENALTY, _OWN_PENALTY = 0.5, 0.5
_SOLVER_STEPS = 10
_SOLVER_COLUMNS = 64  # Solved together: the solver keeps several copies of them.
_PAIR_SLOTS = (1 << 15, 1 << 17)  # Pairs share, by a hash, a vector an example, within these limits.
_PAIR_WEIGHT = 2.5  # That of a fairly common word.


@dataclass(frozen=True)
class Student:
    weights: Matrix  # one a token
    vectors: Matrix  # a row a token, then a row a slot for pairs
    bias: Matrix

    @classmethod
    def fit(cls, tokens: pa.LargeListArray, embeddings: NDArray[np.float16], token_vectors: Matrix) -> Self:
        """Ridge regression. A token's vector is a linear map of the encoder's, plus a correction of its own.

        The map is shared, so it also places tokens that no example holds.
        """
        vocabulary = len(token_vectors)
        uses = np.bincount(tokens.flatten().to_numpy(), minlength=vocabulary)
        weights = np.log1p(len(tokens) / (uses + 2)).astype(np.float32)
        slots = int(np.clip(1 << len(tokens).bit_length(), *_PAIR_SLOTS))
        bags = _bags(tokens, weights, slots)
        ridge = _SparseRidge(bags)
        known = unit_rows(token_vectors - token_vectors.mean(axis=0))
        known = np.pad(known, ((0, slots), (0, 0)))
        bias = embeddings.mean(axis=0, dtype=np.float64).astype(np.float32)
        summed = _product(bags, known)
        gram = summed.T @ summed + _SHARED_PENALTY * np.eye(known.shape[1], dtype=np.float32)
        vectors = np.empty((len(known), len(bias)), dtype=np.float32)
        for start in range(0, len(bias), _SOLVER_COLUMNS):
            columns = slice(start, start + _SOLVER_COLUMNS)
            targets = embeddings[:, columns] - bias[columns]
            shared = np.linalg.solve(gram, summed.T @ targets)
            vectors[:, columns] = known @ shared + ridge.solve(targets - summed @ shared)
        return cls(weights, vectors, bias)

    def encode(self, tokens: pa.LargeListArray) -> Matrix:
        guesses = _product(_bags(tokens, self.weights, len(self.vectors) - len(self.weights)), self.vectors)
        guesses += self.bias
        return guesses


def _bags(tokens: pa.LargeListArray, weights: Matrix, slots: int) -> sparse.csr_array:
    """A sparse row a sentence, of the weights of its tokens, scaled to unit length, and of its pairs."""
    ids, offsets = tokens.flatten().to_numpy(), tokens.offsets.to_numpy()
    offsets, lengths = offsets - offsets[0], np.diff(offsets)
    sentences = np.repeat(np.arange(len(tokens)), lengths)
    places = np.arange(len(ids)) - offsets[sentences]
    previous = np.where(places > 0, np.roll(ids, 1), 0)
    pairs = ((ids.astype(np.int64) * 40_503 + previous) * 2_654_435_761 >> 7) & (slots - 1)
    emphasis = 1 + np.exp(places.astype(np.float32) / -5) / 2  # Encoders heed the first words most.
    squares = np.bincount(sentences, (weights[ids] * emphasis) ** 2)
    emphasis /= np.sqrt(squares).astype(np.float32)[sentences]
    values = np.column_stack([weights[ids] * emphasis, _PAIR_WEIGHT * emphasis]).ravel()
    columns = np.column_stack([ids, len(weights) + pairs]).ravel()
    return sparse.csr_array((values, columns, 2 * offsets), (len(tokens), len(weights) + slots))


def _product(rows: sparse.csr_array, dense: Matrix) -> Matrix:
    """`rows @ dense`, several times as fast as SciPy's."""
    ids, offsets = (
        torch.from_numpy(array.astype(np.int64, copy=False)) for array in (rows.indices, rows.indptr[:-1])
    )
    sums = torch.nn.functional.embedding_bag(
        ids, torch.from_numpy(dense), offsets, mode="sum", per_sample_weights=torch.from_numpy(rows.data)
    )
    return sums.numpy()


class _SparseRidge:
    """Ridge regression on one set of bags, for any number of targets."""

    def __init__(self, bags: sparse.csr_array) -> None:
        self._bags, self._by_token = bags, bags.T.tocsr()
        squares = np.bincount(bags.indices, bags.data**2, bags.shape[1])
        self._diagonal = squares.astype(np.float32)[:, None] + _OWN_PENALTY

    def solve(self, targets: Matrix) -> Matrix:
        """A few conjugate-gradient steps, on all the columns as one system."""
        shape = (self._bags.shape[1], targets.shape[1])

        def normal_equations(flat: NDArray[np.float32]) -> NDArray[np.float32]:
            vectors = flat.reshape(shape)
            return (_product(self._by_token, _product(self._bags, vectors)) + _OWN_PENALTY * vectors).ravel()

        size = (shape[0] * shape[1],) * 2
        solution, _ = cg(
            LinearOperator(size, normal_equations, dtype=np.float32),
            _product(self._by_token, targets).ravel(),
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
    return slope / error, (real_mean - slope * guessed_mean - bars) / error


def promise(guessed: Matrix, slope: Matrix, offset: Matrix, n_tokens: NDArray[np.int64]) -> Matrix:
    """How near each sentence seems to the bar of any item. Guesses about long sentences err more."""
    return np.asarray((guessed * slope + offset).max(axis=1) / (n_tokens + 2) ** 0.1, dtype=np.float32)
