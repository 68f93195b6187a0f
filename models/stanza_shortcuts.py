"""Faster ways to the results that Stanza's tagger and decoder compute. They change one pipeline only."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import stanza
import torch
from numpy.typing import NDArray
from stanza.models.common.biaffine import BiaffineScorer
from stanza.models.depparse.head_constraints import find_head_constraint_violations
from stanza.models.depparse.model import GraphParser


def install_shortcuts(pipeline: stanza.Pipeline) -> None:
    for module in list(pipeline.processors["pos"].trainer.model.modules()):
        if isinstance(module, BiaffineScorer):
            module.W_bilin = _BilinearByMatmul(module.W_bilin)
    parser = pipeline.processors["depparse"].trainer.model
    if isinstance(parser, GraphParser):
        parser.decode_graph_predictions = _decode_greedy_first


def is_tree(heads: NDArray[np.int64]) -> bool:
    """Whether one word has head 0 and all the others descend from it. Heads count from 1."""
    ancestors = np.concatenate([[0], heads])
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    return bool(np.count_nonzero(heads == 0) == 1 and not ancestors.any())


def _decode_greedy_first(
    vocab: Any,
    batch_size: int,
    predictions: Sequence[NDArray[Any]],
    lengths: Sequence[int],
    resolve_head_constraints: bool = False,
) -> list[Any]:
    """If each word's best head already makes a tree, no tree scores higher: search only where it does not."""
    arc_scores, best_relations = predictions[:2]
    trees = []
    for row, length in enumerate(lengths):  # Position 0 is the root.
        heads = arc_scores[row, 1:length, :length].argmax(axis=1)
        relations = vocab.unmap(best_relations[row, np.arange(1, length), heads].tolist())
        needs_repair = resolve_head_constraints and find_head_constraint_violations([0, *heads], relations)
        if is_tree(heads) and not needs_repair:
            trees.append(list(zip(heads.tolist(), relations, strict=True)))
        else:
            alone = [prediction[row : row + 1] for prediction in predictions]
            trees += GraphParser.decode_graph_predictions(vocab, 1, alone, [length], resolve_head_constraints)
    return trees


class _BilinearByMatmul(torch.nn.Module):
    """The same function as torch's `Bilinear`, which loops over its outputs."""

    def __init__(self, bilinear: torch.nn.Bilinear) -> None:
        super().__init__()
        self.weight, self.bias = bilinear.weight, bilinear.bias

    def forward(self, left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        by_output = (left @ self.weight.permute(1, 0, 2).flatten(1)).unflatten(1, (len(self.weight), -1))
        return torch.einsum("noj,nj->no", by_output, right) + self.bias
