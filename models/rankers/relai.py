"""RELAI's recipe (eRisk 2024, Task 1): a multi-label feed-forward network on frozen sentence embeddings."""

from collections.abc import Iterator
from itertools import pairwise

import torch
from torch import nn

from mindsift.models.descent import Descent
from mindsift.models.rankers import Matrix
from mindsift.models.rankers.recipe import Fit, Task
from mindsift.models.rankers.similarity import unit_rows
from mindsift.models.rankers.trained import Layer, TrainedRanker
from mindsift.models.rankers.training_set import Mask

# The paper gives none of these.
_HIDDEN_UNITS = 256
_DROPOUT = 0.2
_LEARNING_RATE = 1e-3
_BATCH_SIZE = 64
_MAX_EPOCHS = 100
_PATIENCE = 4
_UNVALIDATED_EPOCHS = 15


def fit(task: Task) -> Fit:
    assert task.embeddings is not None and task.hidden_layers
    network = FeedForward(task.embeddings, task.data.relevant, task.hidden_layers, task.seed)
    layers, epochs = network.fit(task.rows, task.held_out, task.epochs)
    return Fit(TrainedRanker(task.data.items, layers), epochs, stopped_early=True)


class FeedForward:
    """An unjudged pair counts as not relevant, so the labels are plain flags."""

    def __init__(self, embeddings: Matrix, relevant: Mask, hidden_layers: int, seed: int) -> None:
        torch.manual_seed(seed)
        # Unit variance in each dimension, which is what the layers' initialisation expects.
        self._scale = embeddings.shape[1] ** 0.5
        self._inputs = torch.tensor(unit_rows(embeddings) * self._scale)
        self._targets = torch.tensor(relevant, dtype=torch.float32)
        widths = [embeddings.shape[1], *[_HIDDEN_UNITS] * hidden_layers, relevant.shape[1]]
        self._linears = [nn.Linear(*shape) for shape in pairwise(widths)]
        *hidden, output = self._linears
        blocks = [nn.Sequential(linear, nn.ReLU(), nn.Dropout(_DROPOUT)) for linear in hidden]
        self._network = nn.Sequential(*blocks, output)

    def fit(self, rows: Mask, validation: Mask | None, epochs: int | None) -> tuple[list[Layer], int]:
        """The layers after `epochs`, or else at the lowest validation loss; and the epochs that took."""
        if validation is not None and not epochs:
            return self._stop_early(rows, validation)
        *_, last_epoch = self._epochs(rows, epochs or _UNVALIDATED_EPOCHS)
        return self._layers(), last_epoch

    def _stop_early(self, rows: Mask, validation: Mask) -> tuple[list[Layer], int]:
        best_loss, best_epoch, best_layers = float("inf"), 0, self._layers()
        for epoch in self._epochs(rows, _MAX_EPOCHS):
            self._network.eval()
            with torch.no_grad():
                loss = self._loss(torch.tensor(validation)).item()
            if loss < best_loss:
                best_loss, best_epoch, best_layers = loss, epoch, self._layers()
            elif epoch - best_epoch >= _PATIENCE:
                break
        return best_layers, best_epoch

    def _epochs(self, rows: Mask, limit: int) -> Iterator[int]:
        descent = Descent(self._network.parameters(), _LEARNING_RATE)
        positions = torch.tensor(rows).nonzero().flatten()
        for epoch in range(1, limit + 1):
            self._network.train()
            for batch in torch.split(positions[torch.randperm(len(positions))], _BATCH_SIZE):
                descent.descend([self._loss(batch)])
            yield epoch

    def _loss(self, rows: torch.Tensor) -> torch.Tensor:
        return nn.functional.binary_cross_entropy_with_logits(
            self._network(self._inputs[rows]), self._targets[rows]
        )

    def _layers(self) -> list[Layer]:
        (weights, bias), *later = [
            (linear.weight.detach().numpy().T.copy(), linear.bias.detach().numpy().copy())
            for linear in self._linears
        ]
        return [(weights * self._scale, bias), *later]
