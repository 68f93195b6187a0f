"""The default recipe: `zero-shot`, moved as far as the judgments warrant, plus a lexical score."""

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
_RELEVANT_AN_ITEM = 10  # So many judgments weigh about as much as the prior.
# Strong: a head that already fits the frozen embeddings leaves the encoder little to learn.
_PENALTY_A_SENTENCE = 0.01
_LEXICAL_WEIGHT = 0.6
# A small training set gets more epochs, so that it too has about this many steps.
_WANTED_STEPS = 400
_EPOCH_RANGE = (3, 10)


def fit(task: Task) -> Fit:
    assert task.encoder and task.prior is not None
    judged = task.data.select(task.rows)
    data, encoder = judged.with_examples(task.examples), load_encoder(task.encoder)
    steps_an_epoch = math.ceil(len(data) / BATCH_SIZE)
    # From 0 to 1: how far the judgments outweigh what `zero-shot` knows.
    evidence = float(1 - np.exp(-judged.relevant.sum() / (_RELEVANT_AN_ITEM * len(data.items))))
    epochs = task.epochs or max(1, round(evidence * np.clip(_WANTED_STEPS / steps_an_epoch, *_EPOCH_RANGE)))
    embeddings, prior = torch.tensor(encoder.encode(data.texts)), torch.tensor(task.prior)
    head = _Head(embeddings, len(data.items))
    guesses = torch.sigmoid(nn.functional.normalize(embeddings) @ prior[:, :-1].T + prior[:, -1])
    lessons = _lessons(data, torch.tensor(judged.relevant.sum(axis=0)), guesses)
    head.fit(embeddings, prior, lessons)
    tuned = fine_tune(encoder, head, lessons, epochs, evidence, task)
    ranker = TrainedRanker(data.items, [head.as_layer()], _fit_lexical(lessons, evidence))
    return Fit(ranker, epochs, tuned_encoder=tuned, reader_share=round(1 - evidence, 2) * (evidence < 0.9))


def _lessons(data: TrainingSet, n_relevant: Tensor, guesses: Tensor) -> Lessons:
    """An unjudged pair is a weak guess: `zero-shot`'s, which counts for less as an item gains relevant
    sentences.
    """
    relevant, unjudged = torch.tensor(data.relevant), torch.tensor(data.labels == UNJUDGED)
    reliance = torch.exp(-n_relevant / (4 * _RELEVANT_AN_ITEM))
    targets = torch.where(unjudged, reliance * guesses, relevant.float())
    weights = torch.where(unjudged, reliance.clamp(min=_UNJUDGED_WEIGHT), 1.0)
    rarity = (len(relevant) / relevant.sum(0)) ** (_RARITY_POWER * (1 - reliance))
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

    def fit(self, embeddings: Tensor, prior: Tensor, lessons: Lessons) -> None:
        """Logistic regression on the frozen embeddings, pulled towards the prior, not zero."""
        inputs, start = self.standardise(embeddings), self.spread * prior[:, :-1]
        learned = torch.zeros_like(start, requires_grad=True)
        trust = torch.tensor(1.0, requires_grad=True)
        bias = (prior[:, -1] + prior[:, :-1] @ self.centre).requires_grad_()
        optimiser = torch.optim.LBFGS([learned, trust, bias], max_iter=40, line_search_fn="strong_wolfe")

        def objective() -> Tensor:
            optimiser.zero_grad()
            loss = lessons.loss(inputs @ (learned + trust * start).T + bias)
            loss = loss + _PENALTY_A_SENTENCE * len(inputs) * learned.square().sum()
            torch.autograd.backward(loss)
            return loss

        optimiser.step(objective)  # type: ignore[no-untyped-call]
        self.linear.load_state_dict({"weight": learned + trust * start, "bias": bias})

    def as_layer(self) -> Layer:
        weights = self.linear.weight.detach().T / self.spread
        return weights.numpy(), (self.linear.bias.detach() - self.centre @ weights).numpy()


def _fit_lexical(lessons: Lessons, evidence: float) -> LexicalScorer:
    scorer = LexicalScorer.blank(lessons.texts, lessons.targets.shape[1], stems=True)
    features = scorer.features(lessons.texts)
    model = LogisticRegression(alpha=1 / 3, solver="newton-cg", tol=1e-5)
    for item, (targets, importance) in enumerate(
        zip(lessons.targets.T.numpy(), lessons.weights.T.numpy(), strict=True)
    ):
        if not (relevant := targets == 1).all():
            weights = model.fit(features, relevant, importance).coef_[0]
            scorer.weights[:, item] = evidence * _LEXICAL_WEIGHT * weights.astype(np.float32)
    return scorer
