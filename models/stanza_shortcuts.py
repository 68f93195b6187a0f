"""Faster ways to what Stanza's networks and decoder compute, in float32. They change one pipeline only."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import stanza
import torch
from numpy.typing import NDArray
from stanza.models.common.biaffine import BiaffineScorer, DeepBiaffineScorer, PairwiseBilinear
from stanza.models.common.chuliu_edmonds import chuliu_edmonds
from stanza.models.common.hlstm import HighwayLSTM
from stanza.models.depparse.head_constraints import find_head_constraint_violations
from stanza.models.depparse.model import GraphParser
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from mindsift.models.fused_layers import fused_copy

States = tuple[Tensor, Tensor]


def install_shortcuts(pipeline: stanza.Pipeline, device: torch.device) -> None:
    def fuse(layer: nn.Module) -> nn.Module:
        layer = fused_copy(layer, device, torch.float32)
        _replace(layer, nn.LSTM, _padded)
        return layer

    tagger, parser = (pipeline.processors[name].trainer.model for name in ("pos", "depparse"))
    if isinstance(parser, GraphParser):
        parser.decode_graph_predictions = _decode
    _replace(tagger, nn.Bilinear, _Bilinear)
    if device.type == "cpu":
        _replace(pipeline.processors["tokenize"].trainer.model, nn.LSTM, _padded)
        _replace(tagger, (HighwayLSTM, BiaffineScorer), fuse)
        _replace(parser, PairwiseBilinear, _PairwiseBilinear)
        _replace(parser, (HighwayLSTM, DeepBiaffineScorer), fuse)


def _padded(lstm: nn.LSTM) -> nn.Module:
    return _PaddedLstm(lstm) if lstm.bidirectional and lstm.num_layers == 1 else lstm


def _replace(
    network: nn.Module, kinds: type | tuple[type, ...], substitute: Callable[[Any], nn.Module]
) -> None:
    for name, child in list(network.named_children()):
        if isinstance(child, kinds):
            setattr(network, name, substitute(child))
        else:
            _replace(child, kinds, substitute)


def _decode(
    vocab: Any,
    batch_size: int,
    predictions: Sequence[NDArray[Any]],
    lengths: Sequence[int],
    resolve_head_constraints: bool = False,
) -> list[Any]:
    """Forcing a single root makes the search many times longer, and the best tree nearly always has one."""
    arc_scores, best_relations = predictions[:2]
    trees = []
    for row, length in enumerate(lengths):  # Position 0 is the root.
        heads = chuliu_edmonds(arc_scores[row, :length, :length].astype(np.float64))[1:].tolist()
        relations = vocab.unmap(best_relations[row, np.arange(1, length), heads].tolist())
        needs_repair = resolve_head_constraints and find_head_constraint_violations([0, *heads], relations)
        if heads.count(0) == 1 and not needs_repair:
            trees.append(list(zip(heads, relations, strict=True)))
        else:
            alone = [prediction[row : row + 1] for prediction in predictions]
            trees += GraphParser.decode_graph_predictions(vocab, 1, alone, [length], resolve_head_constraints)
    return trees


class _PaddedLstm(nn.Module):
    """A bidirectional LSTM as two padded passes, since oneDNN's kernel takes no packed sequences.

    The states that it returns are the initial ones: no caller that it serves reads the final states.
    """

    def __init__(self, lstm: nn.LSTM) -> None:
        super().__init__()
        self.lstm = lstm

    def forward(self, packed: PackedSequence, states: States | None = None) -> tuple[PackedSequence, States]:
        present = packed.batch_sizes[:, None] > torch.arange(int(packed.batch_sizes[0]))
        step, row = present.nonzero(as_tuple=True)
        blank = torch.zeros(2, present.shape[1], self.lstm.hidden_size)
        states = states or (blank, blank)
        padded, outputs = torch.zeros(*present.shape, self.lstm.input_size), []
        for direction, at in enumerate((step, present.sum(0)[row] - 1 - step)):
            padded[at, row] = packed.data
            start, weights = (
                [state[direction, None] for state in states],
                tuple(self.lstm.all_weights[direction]),
            )
            hidden, *_ = torch.lstm(
                padded,
                start,
                weights,
                self.lstm.bias,
                1,
                0.0,
                train=False,
                bidirectional=False,
                batch_first=False,
            )
            outputs.append(hidden[at, row])
        return PackedSequence(torch.cat(outputs, 1), packed.batch_sizes), states


class _Bilinear(nn.Module):
    """torch's own loops over the outputs; here one matrix product serves them all."""

    def __init__(self, bilinear: nn.Bilinear) -> None:
        super().__init__()
        self.project, self.bias = _linear(bilinear.weight.transpose(1, 2)), bilinear.bias

    def forward(self, left: Tensor, right: Tensor) -> Tensor:
        projected: Tensor = self.project(left).view(len(left), len(self.bias), -1)
        return (projected @ right[:, :, None]).squeeze(2) + self.bias


class _PairwiseBilinear(nn.Module):
    """Scores each pair of a sentence's words, with the products laid out so that neither is copied."""

    def __init__(self, bilinear: PairwiseBilinear) -> None:
        super().__init__()
        self.project, self.bias = _linear(bilinear.weight.permute(2, 1, 0)), bilinear.bias

    def forward(self, left: Tensor, right: Tensor) -> Tensor:
        sentences, words, width = right.shape
        pairs = self.project(left).view(sentences, -1, width) @ right.mT
        scores: Tensor = pairs.view(sentences, words, -1, words).mT.contiguous() + self.bias
        return scores


def _linear(weight: Tensor) -> nn.Linear:
    """A layer whose outputs are the first two dimensions of `weight`, flattened."""
    layer = nn.Linear(weight.shape[2], weight.shape[0] * weight.shape[1], bias=False, device="meta")
    layer.weight = nn.Parameter(weight.detach().flatten(0, 1).contiguous())
    return layer
