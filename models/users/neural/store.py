"""A split as numbers on disk: written once from the stream of posts, then read a few users at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from mindsift.models.users.neural.hierarchy import Batch
from mindsift.models.users.neural.sequences import Sequences
from mindsift.models.users.neural.vocabulary import Integers


class Piece(NamedTuple):
    """Some users: `lengths` divides the two-dimensional `rows` into posts, and `counts` those into users."""

    rows: NDArray[Any]
    lengths: Integers
    counts: Integers

    def without_gaps(self) -> Piece:
        """A user without posts gets an empty one, and an empty post a row of zeros."""
        if self.lengths.all() and self.counts.all():
            return self
        lengths = np.insert(self.lengths, np.cumsum(self.counts)[self.counts == 0], 0)
        rows = np.insert(self.rows, np.cumsum(lengths)[lengths == 0], 0, axis=0)
        return Piece(rows, np.maximum(lengths, 1), np.maximum(self.counts, 1))


class Store:
    def __init__(self, rows: NDArray[Any], lengths: Integers, counts: Integers) -> None:
        self.rows, self.lengths, self.counts = rows, lengths, counts
        self._first_post = np.append(0, np.cumsum(counts))
        self._first_row = np.append(0, np.cumsum(lengths))[self._first_post]

    def __len__(self) -> int:
        return len(self.counts)

    @classmethod
    def temporary(cls, pieces: Iterable[Piece], folder: Path | None) -> Store:
        with TemporaryFile(dir=folder) as file:
            return cls._mapped(file, **_write(pieces, file))

    @classmethod
    def lasting(cls, pieces: Iterable[Piece], stem: Path) -> Store:
        """Reads `pieces` only if no earlier attempt got to the end of them."""
        rows, index, unfinished = (stem.with_suffix(suffix) for suffix in (".rows", ".npz", ".partial.npz"))
        if not index.exists():
            with rows.open("wb") as file:
                np.savez(unfinished, allow_pickle=False, **_write(pieces, file))
            unfinished.replace(index)
        with np.load(index) as arrays:
            return cls._mapped(rows, **arrays)

    @classmethod
    def _mapped(
        cls, file: Path | IO[bytes], sample: NDArray[Any], lengths: Integers, counts: Integers
    ) -> Store:
        rows = np.memmap(file, sample.dtype, mode="r", shape=(int(lengths.sum()), sample.shape[1]))
        return cls(np.asarray(rows), lengths, counts)

    def groups(self, users: Integers, rows: int) -> Iterator[Integers]:
        """Divide `users`, in order, into groups of about that many rows."""
        sizes = self._first_row[users + 1] - self._first_row[users]
        group = (np.cumsum(sizes) - sizes) // rows
        yield from np.split(users, np.flatnonzero(np.diff(group)) + 1)

    def batch(self, users: Integers, device: torch.device) -> Batch:
        def gather(values: NDArray[Any], first: Integers) -> torch.Tensor:
            joined = np.concatenate([values[first[user] : first[user + 1]] for user in users])
            return torch.from_numpy(joined).to(device)

        return Batch(
            gather(self.rows, self._first_row),
            Sequences(gather(self.lengths, self._first_post)),
            Sequences(torch.from_numpy(self.counts[users]).to(device)),
        )


def _write(pieces: Iterable[Piece], file: IO[bytes]) -> dict[str, NDArray[Any]]:
    lengths, counts = [], []
    for piece in map(Piece.without_gaps, pieces):
        file.write(piece.rows.tobytes())
        lengths.append(piece.lengths)
        counts.append(piece.counts)
    file.flush()
    return {"sample": piece.rows[:0], "lengths": np.concatenate(lengths), "counts": np.concatenate(counts)}
