"""Sequences of different lengths laid end to end, so that no work goes into padding."""

from functools import cached_property
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.nn import functional


class Sequences:
    """Says which rows of a tensor form each sequence: the words of posts, or the posts of users."""

    def __init__(self, lengths: Tensor) -> None:
        self.lengths = lengths
        self.starts = lengths.cumsum(0) - lengths

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def owners(self) -> Tensor:
        """Each row's sequence."""
        return torch.repeat_interleave(self.lengths)

    @cached_property
    def positions(self) -> Tensor:
        """Each row's place in its sequence."""
        return torch.arange(len(self.owners), device=self.lengths.device) - self.starts[self.owners]

    @property
    def last_rows(self) -> Tensor:
        return self.starts + self.lengths - 1

    def sum(self, rows: Tensor) -> Tensor:
        return cast(Tensor, _Sum.apply(rows, self))  # type: ignore[no-untyped-call]

    def mean(self, rows: Tensor) -> Tensor:
        return self.sum(rows) / self.lengths[:, None]

    def softmax(self, scores: Tensor) -> Tensor:
        """Normalise a column of scores within each sequence."""
        peaks = torch.segment_reduce(scores.detach(), "max", lengths=self.lengths)
        weights = (scores - peaks[self.owners]).exp()
        return weights / self.sum(weights).index_select(0, self.owners)

    def divide(self, rows: Tensor, size: int) -> list[tuple[Tensor, Sequences]]:
        """Runs of whole sequences, of about `size` rows each."""
        _, counts = torch.unique_consecutive(self.starts // size, return_counts=True)
        lengths = self.lengths.split_with_sizes(counts.tolist())
        parts = rows.split_with_sizes([int(each.sum()) for each in lengths])
        return list(zip(parts, map(Sequences, lengths), strict=True))

    def spread(self, rows: Tensor, roomier: Sequences) -> Tensor:
        """Move each sequence to the start of a longer one, with zeros after it."""
        places = roomier.starts[self.owners] + self.positions
        return rows.new_zeros(len(roomier.owners), rows.shape[1]).index_copy_(0, places, rows)


class _Sum(torch.autograd.Function):
    """embedding_bag sums runs of rows quickly and without atomics, but its own gradient needs a sort."""

    @staticmethod
    def forward(context: Any, rows: Tensor, sequences: Sequences) -> Tensor:
        context.owners = sequences.owners
        every_row = torch.arange(len(rows), device=rows.device)
        return functional.embedding_bag(every_row, rows.detach(), sequences.starts, mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return gradient.contiguous().index_select(0, context.owners), None


class Level(nn.Module):
    """One level of the hierarchy: `level(rows, sequences)` is a vector of `width` for each sequence."""

    width: int
