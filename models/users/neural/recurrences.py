"""The recurrent levels: LSTM, CIFG-LSTM or GRU, one way or both, ending in the last state or in attention."""

from typing import Literal, cast

import torch
from torch import Tensor, nn

from mindsift.models.users.neural.sequences import Level, Sequences

Cell = Literal["lstm", "cifg", "gru"]


class Recurrence(nn.Module):
    """One direction, on torch's fused kernels. Gates are stacked in torch's order; CIFG has no input gate."""

    def __init__(self, cell: Cell, inputs: int, hidden: int) -> None:
        super().__init__()
        self.cell, self.hidden = cell, hidden
        gates = hidden * (4 if cell == "lstm" else 3)
        self.from_input = nn.Linear(inputs, gates)
        self.from_state = nn.Linear(hidden, gates)
        # Start by remembering. This is the forget gate, or the GRU's update gate.
        nn.init.ones_(self.from_state.bias.detach().view(-1, hidden)[0 if cell == "cifg" else 1])

    def forward(self, steps: Tensor, active: Tensor) -> Tensor:
        """The state after each row of `steps`, which holds `active[t]` rows for time t, longest first."""
        weights = self._weights()
        kernel = torch.gru if self.cell == "gru" else torch.lstm

        def run(*inputs: Tensor, state: list[Tensor], **layout: bool) -> tuple[Tensor, ...]:
            start = state[0] if self.cell == "gru" else state
            training = torch.is_grad_enabled()
            return kernel(*inputs, start, weights, True, 1, 0.0, training, False, **layout)  # type: ignore

        state = [steps.new_zeros(1, int(active[0]), self.hidden)] * 2
        if steps.is_cuda:
            return run(steps, active, state=state)[0]
        # On a CPU the packed kernel's gradient is quadratic in the length. Between the ends of two sequences
        # the rows form a full block, which the ordinary kernel takes.
        sizes, spans = torch.unique_consecutive(active, return_counts=True)
        outputs = []
        for size, block in zip(sizes.tolist(), steps.split_with_sizes((sizes * spans).tolist()), strict=True):
            going_on = [part[:, :size] for part in state]
            output, *state = run(block.view(-1, size, block.shape[1]), state=going_on, batch_first=False)
            outputs.append(output.flatten(0, 1))
        return torch.cat(outputs)

    def _weights(self) -> list[Tensor]:
        parts: list[Tensor] = [
            self.from_input.weight,
            self.from_state.weight,
            self.from_input.bias,
            self.from_state.bias,
        ]
        if self.cell == "cifg":  # 1 − σ(z) = σ(−z), so the input gate is the forget gate negated.
            parts = [torch.cat([-part[: self.hidden], part]) for part in parts]
        # cuDNN wants them in one buffer.
        buffer = torch.cat([part.flatten() for part in parts]).split_with_sizes(
            [part.numel() for part in parts]
        )
        return [flat.view_as(part) for flat, part in zip(buffer, parts, strict=True)]


class Attention(nn.Module):
    """Additive attention: states weighted by the softmax of context · tanh(W state + b)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, width)
        self.context = nn.Linear(width, 1, bias=False)

    def forward(self, states: Tensor, sequences: Sequences) -> Tensor:
        return sequences.sum(states * sequences.softmax(self.context(self.project(states).tanh())))


class Recurrent(Level):
    def __init__(
        self, cell: Cell, inputs: int, hidden: int, *, both_ways: bool = False, attend: bool = False
    ) -> None:
        super().__init__()
        self.directions = nn.ModuleList(Recurrence(cell, inputs, hidden) for _ in range(1 + both_ways))
        self.width = hidden * len(self.directions)
        self.attention = Attention(self.width) if attend else None

    def forward(self, rows: Tensor, sequences: Sequences) -> Tensor:
        rank = sequences.lengths.argsort(descending=True, stable=True).argsort()[sequences.owners]
        active = sequences.positions.bincount()
        step_starts = active.cumsum(0) - active
        outputs = []
        for backwards, recurrence in enumerate(self.directions):
            times = sequences.positions
            if backwards:
                times = sequences.lengths[sequences.owners] - 1 - times
            places = step_starts[times] + rank
            states = recurrence(torch.empty_like(rows).index_copy_(0, places, rows), active.cpu())
            if self.attention is None:
                places = places[sequences.starts if backwards else sequences.last_rows]
            outputs.append(states.index_select(0, places))
        joined = torch.cat(outputs, dim=1)
        return joined if self.attention is None else cast(Tensor, self.attention(joined, sequences))
