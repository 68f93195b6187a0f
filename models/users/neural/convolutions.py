"""The convolutional levels: Rao et al.'s gated convolution and the two halves of Yates et al.'s user CNN."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from mindsift.models.users.neural.sequences import Level, Sequences

SLOPE = 0.01
# Vector units and tensor cores want a multiple of this many channels. The spare ones hold zeros.
CHANNEL_BLOCK = 16
# A CPU works on this many values of the maps at a time, so that intermediate results stay in cache.
CACHED_VALUES = 500_000


class Convolution(Level):
    """LeakyReLU feature maps of several kernel widths, each times each of its gates, averaged over positions.

    All sequences go through as one long signal. A map is zeroed where its kernel would leave the sequence,
    and those zeros are also the same-padding of the gates, so nothing crosses from one sequence to the next.
    """

    def __init__(
        self, inputs: int, widths: Sequence[int], kernels: int, gates: Sequence[int], slope: float = SLOPE
    ) -> None:
        super().__init__()
        self.maps, self.slope = len(widths) * kernels, slope
        self.width = self.maps * max(len(gates), 1)
        self.spare = -self.maps % CHANNEL_BLOCK
        self.widest = max(widths)
        self.gap = max(max(gates, default=0) // 2 - min(widths) + 1, 0)
        self.kernels = nn.ModuleList(nn.Conv1d(inputs, kernels, width) for width in widths)
        self.gates = nn.ModuleList(nn.Conv1d(self.maps, self.maps, gate, groups=self.maps) for gate in gates)
        for _, bias in _parameters(self.gates):
            nn.init.ones_(bias)  # Gates start open: two levels of products of small numbers learn nothing.
        map_widths = torch.tensor(widths).repeat_interleave(kernels)
        self.map_widths = nn.Buffer(functional.pad(map_widths, (0, self.spare), value=1), persistent=False)

    def forward(self, rows: Tensor, sequences: Sequences) -> Tensor:
        if rows.is_cuda:
            return self._encode(rows, sequences)
        parts = sequences.divide(rows, CACHED_VALUES // self.maps)
        return torch.cat([self._encode(*part) for part in parts])

    def _encode(self, rows: Tensor, sequences: Sequences) -> Tensor:
        halve = rows.is_cuda and self.training and torch.cuda.is_bf16_supported(including_emulation=False)
        rows = rows.bfloat16() if halve else rows
        slots = self._slots(sequences)
        maps = self._feature_maps(sequences.spread(rows, slots)) * self._inside(sequences, slots, rows.dtype)
        gated = (maps * self._gate(maps, *gate) for gate in _parameters(self.gates))
        sums = torch.stack([slots.sum(output) for output in (gated if self.gates else [maps])], dim=1)
        positions = (sequences.lengths[:, None] - self.map_widths + 1).clamp(min=1)
        return (sums[: len(sequences)].float() / positions[:, None])[..., : self.maps].flatten(1)

    def _slots(self, sequences: Sequences) -> Sequences:
        """Room for each sequence, then filler up to a round total: every new shape costs a kernel search."""
        room = sequences.lengths.clamp(min=self.widest - self.gap) + self.gap
        total = int(room.sum())
        filler = -total % (1 << max(total.bit_length() - 5, 6))
        return Sequences(torch.cat([room, room.new_ones(filler)]))

    def _inside(self, sequences: Sequences, slots: Sequences, dtype: torch.dtype) -> Tensor:
        """1 where a map's kernel fits. Every kernel fits at the start: a short sequence is padded to it."""
        remaining = functional.pad(sequences.lengths, (0, len(slots) - len(sequences)))[slots.owners]
        remaining = (remaining - slots.positions).clamp(0, self.widest)
        remaining[slots.starts[: len(sequences)]] = self.widest
        fits = torch.arange(self.widest + 1, device=remaining.device)[:, None] >= self.map_widths
        return functional.embedding(remaining, fits.to(dtype))

    def _feature_maps(self, rows: Tensor) -> Tensor:
        weights, biases = zip(*_parameters(self.kernels), strict=True)
        weight = torch.cat([functional.pad(each, (0, self.widest - each.shape[2])) for each in weights])
        rows = functional.pad(rows, (0, 0, 0, self.widest - 1))
        return self._convolve(rows, *self._with_spare(weight, torch.cat(biases)), padding=0)

    def _gate(self, maps: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        weight, bias = self._with_spare(weight, bias)
        if maps.is_cuda:  # As a diagonal matrix, a per-map kernel runs on the tensor cores.
            weight = torch.diag_embed(weight[:, 0].T).permute(1, 2, 0)
        elif weight.shape[2] == 1:  # conv2d would take the maps one at a time.
            return functional.leaky_relu(
                torch.addcmul(bias, maps, weight.flatten()), self.slope, inplace=True
            )
        gate = self._convolve(maps, weight, bias, padding=weight.shape[2] // 2)
        return gate if weight.shape[2] % 2 else gate[:-1]  # An even gate looks one further back than ahead.

    def _with_spare(self, weight: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        return functional.pad(weight, (0, 0, 0, 0, 0, self.spare)), functional.pad(bias, (0, self.spare))

    def _convolve(self, rows: Tensor, weight: Tensor, bias: Tensor, padding: int) -> Tensor:
        """Rows of channels are a channels-last image one pixel thick, which conv2d takes without a copy."""
        groups = rows.shape[1] // weight.shape[1]
        # oneDNN's gradient is quickest with per-map kernels tall, and with dense ones wide.
        thin = 2 if groups == 1 else 3
        image = functional.conv2d(
            rows[None].unsqueeze(thin - 1).permute(0, 3, 1, 2),
            weight.unsqueeze(thin).to(rows.dtype),
            bias.to(rows.dtype),
            padding=(0, padding) if thin == 2 else (padding, 0),
            groups=groups,
        )
        image = functional.leaky_relu(image, self.slope, inplace=True)
        return image.permute(0, 2, 3, 1).reshape(-1, len(weight))


def _parameters(convolutions: nn.ModuleList) -> list[tuple[Tensor, Tensor]]:
    return [(each.get_parameter("weight"), each.get_parameter("bias")) for each in convolutions]


class StridedConvolution(Level):
    """ReLU filters over windows that do not overlap, averaged, then a dense ReLU layer."""

    def __init__(self, inputs: int, window: int, filters: int, dense: int) -> None:
        super().__init__()
        self.window, self.width = window, dense
        self.filters = nn.Linear(window * inputs, filters)
        self.dense = nn.Linear(filters, dense)

    def forward(self, rows: Tensor, sequences: Sequences) -> Tensor:
        windows = Sequences((sequences.lengths + self.window - 1) // self.window)
        filled = sequences.spread(rows, Sequences(windows.lengths * self.window))
        features = self.filters(filled.view(-1, self.filters.in_features)).relu()
        return torch.relu(self.dense(windows.mean(features)))
