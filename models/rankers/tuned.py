"""The default recipe: a fine-tuned encoder with a linear head, plus a lexical score."""

import math

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from mindsift.models.encoder import load_encoder
from mindsift.models.rankers.fine_tuning import BATCH_SIZE, Lessons, fine_tune
from mindsift.models.rankers.lexical import LexicalScorer
from mindsift.models.rankers.recipe import Fit, Task
from mindsift.models.rankers.trained import Layer, TrainedRanker
from mindsift.models.rankers.training_set import UNJUDGED, TrainingSet

_UNJUDGED_WEIGHT = 0.25
_RARITY_POWER = 0.25
# Strong: a head that already fits the frozen embeddings leaves the encoder little to learn.
_PENALTY_A_SENTENCE = 0.01
_LEXICAL_WEIGHT = 0.6
# A small training set gets more epochs, so that it too has about this many steps.
_WANTED_STEPS = 400
_EPOCH_RANGE = (3, 10)


def fit(task: Task) -> Fit:
    assert task.encoder
    data, encoder = task.data.select(task.rows).with_examples(task.examples), load_encoder(task.encoder)
    steps_an_epoch = math.ceil(len(data) / BATCH_SIZE)
    epochs = task.epochs or int(np.clip(round(_WANTED_STEPS / steps_an_epoch), *_EPOCH_RANGE))
    embeddings = torch.tensor(encoder.encode(data.texts))
    head = _Head(embeddings, len(data.items))
    examples = [torch.tensor(encoder.encode(task.examples[item])) for item in data.items]
    directions = nn.functional.normalize(torch.stack([head.standardise(each).mean(0) for each in examples]))
    lessons = _lessons(
        data, torch.tensor(list(map(len, examples))), head.standardise(embeddings) @ directions.T
    )
    head.fit(embeddings, directions, lessons)
    tuned = fine_tune(encoder, head, lessons, epochs, task.seed, task.progress)
    ranker = TrainedRanker(data.items, [head.as_layer()], _fit_lexical(lessons))
    return Fit(ranker, epochs, tuned_encoder=tuned)


def _lessons(data: TrainingSet, n_examples: Tensor, similarity: Tensor) -> Lessons:
    """An unjudged pair is a weak guess: probably not relevant, unless it is very like the examples.

    That likeness counts for less with each relevant sentence that the item has of its own.
    """
    relevant, unjudged = torch.tensor(data.relevant), torch.tensor(data.labels == UNJUDGED)
    reliance = 1 / (1 + relevant.sum(0) - n_examples)
    z_scores = (similarity - similarity.mean(0)) / similarity.std(0).clamp(min=1e-6)
    likeness = torch.sigmoid(2 * (z_scores - 3))  # Even odds at three deviations above the mean.
    targets = torch.where(unjudged, reliance * likeness, relevant.float())
    weights = torch.where(unjudged, reliance.clamp(min=_UNJUDGED_WEIGHT), 1.0)
    rarity = (len(relevant) / relevant.sum(0)) ** _RARITY_POWER
    return Lessons(data.texts, targets, torch.where(relevant, rarity, weights))


class _Head(nn.Module):
    """A linear layer over unit embeddings, centred and scaled so that one rate suits every encoder."""

    def __init__(self, embeddings: Tensor, n_items: int) -> None:
        super().__init__()
        units = nn.functional.normalize(embeddings)
        self.centre = nn.Buffer(units.mean(0))
        self.spread = max(float(units.var(0).sum().sqrt()), 1e-3)
        self.linear = nn.Linear(embeddings.shape[1], n_items)

    def standardise(self, embeddings: Tensor) -> Tensor:
        return (nn.functional.normalize(embeddings) - self.centre) / self.spread

    def forward(self, embeddings: Tensor) -> Tensor:
        logits: Tensor = self.linear(self.standardise(embeddings))
        return logits

    def fit(self, embeddings: Tensor, examples: Tensor, lessons: Lessons) -> None:
        """Logistic regression on the frozen embeddings, pulled towards each item's examples, not zero."""
        inputs = self.standardise(embeddings)
        learned = torch.zeros_like(examples, requires_grad=True)
        trust = torch.tensor(5.0, requires_grad=True)
        bias = torch.full((len(examples),), -3.0, requires_grad=True)
        optimiser = torch.optim.LBFGS([learned, trust, bias], max_iter=40, line_search_fn="strong_wolfe")

        def objective() -> Tensor:
            optimiser.zero_grad()
            loss = lessons.loss(inputs @ (learned + trust * examples).T + bias)
            loss = loss + _PENALTY_A_SENTENCE * len(inputs) * learned.square().sum()
            torch.autograd.backward(loss)
            return loss

        optimiser.step(objective)  # type: ignore[no-untyped-call]
        self.linear.load_state_dict({"weight": learned + trust * examples, "bias": bias})

    def as_layer(self) -> Layer:
        weights = self.linear.weight.detach().T / self.spread
        return weights.numpy(), (self.linear.bias.detach() - self.centre @ weights).numpy()


def _fit_lexical(lessons: Lessons) -> LexicalScorer:
    scorer = LexicalScorer.blank(lessons.texts, lessons.targets.shape[1], stems=True)
    features = scorer.features(lessons.texts)
    model = LogisticRegression(alpha=1 / 3, solver="newton-cg", tol=1e-5)
    for item, (targets, importance) in enumerate(
        zip(lessons.targets.T.numpy(), lessons.weights.T.numpy(), strict=True)
    ):
        if not (relevant := targets == 1).all():
            weights = model.fit(features, relevant, importance).coef_[0]
            scorer.weights[:, item] = _LEXICAL_WEIGHT * weights.astype(np.float32)
    return scorer
