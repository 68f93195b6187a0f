"""RELAI's three feed-forward stages: the global score, then the subscales, then the items."""

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor, nn
from torch.nn import functional

from mindsift.models.descent import Descent
from mindsift.models.edeq.scale import (
    HIGHEST,
    ITEMS,
    SUBSCALES,
    Answers,
    Floats,
    global_scores,
    nearest_answers,
    subscale_scores,
)

PATHOLOGICAL_FROM = 3
N_FEATURES, WIDTH, HIDDEN_LAYERS = 16, 32, 2
STEPS, LEARNING_RATE, WEIGHT_DECAY = 200, 0.01, 0.02


class StagedNetwork(nn.Module):
    def __init__(self, kinds: str, shared_layers: int) -> None:
        super().__init__()
        self.kinds = kinds
        self.encoder = _hidden_layers(N_FEATURES, shared_layers)
        self.heads = nn.ModuleList()
        own_layers = HIDDEN_LAYERS - shared_layers
        n_inputs = WIDTH if shared_layers else N_FEATURES
        for n_outputs in (1, len(SUBSCALES), len(ITEMS)):
            output = nn.Linear(WIDTH if own_layers else n_inputs, n_outputs)
            self.heads.append(nn.Sequential(_hidden_layers(n_inputs, own_layers), output))
            n_inputs += n_outputs

    def forward(self, features: Tensor) -> list[Tensor]:
        """Each stage's output: logits for a classification, points above the threshold for a regression."""
        inputs, outputs = self.encoder(features), []
        for kind, head in zip(self.kinds, self.heads, strict=True):
            outputs.append(head(inputs))
            prediction = outputs[-1].sigmoid() if kind == "C" else outputs[-1]
            # Detached, so that a stage learns its own target and not what suits the next one.
            inputs = torch.cat([inputs, prediction.detach()], dim=1)
        return outputs

    @torch.no_grad()
    def answer(self, features: Floats) -> Answers:
        items = self(torch.tensor(features, dtype=torch.float32))[-1]
        if self.kinds[-1] == "C":
            return strata(items.sigmoid().numpy())
        return nearest_answers(items.numpy() + PATHOLOGICAL_FROM)


def strata(probabilities: Floats) -> Answers:
    """Seven equal ranges of probability, one an answer."""
    answers: Answers = np.minimum(probabilities * (HIGHEST + 1), HIGHEST).astype(np.int64)
    return answers


def fit_stages(
    features: Floats, answers: Answers, kinds: str, shared_layers: int, seed: int
) -> StagedNetwork:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = StagedNetwork(kinds, shared_layers)
    inputs = torch.tensor(features, dtype=torch.float32)
    scores = global_scores(answers)[:, None], subscale_scores(answers), answers
    targets = [torch.tensor(score, dtype=torch.float32) - PATHOLOGICAL_FROM for score in scores]
    descent = Descent(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    with threadpool_limits(1):  # On tensors this small, more threads only wait for each other.
        for _ in range(STEPS):
            descent.descend([list(map(_loss, kinds, network(inputs), targets, strict=True))])
    return network


def _loss(kind: str, output: Tensor, target: Tensor) -> Tensor:
    if kind == "C":
        return functional.binary_cross_entropy_with_logits(output, (target >= 0).float())
    # Scaled to about the size of a cross-entropy, so that one weight decay suits both.
    return functional.mse_loss(output, target) / HIGHEST


def _hidden_layers(n_inputs: int, count: int) -> nn.Sequential:
    layers = [nn.Linear(WIDTH if depth else n_inputs, WIDTH) for depth in range(count)]
    return nn.Sequential(*(module for layer in layers for module in (layer, nn.ReLU())))
