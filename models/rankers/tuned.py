"""The default recipe: a fine-tuned encoder with a linear head, plus a lexical score."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from mindsift.models.encoder import Encoder
from mindsift.models.rankers.fine_tuning import BATCH_SIZE, Lessons, fine_tune
from mindsift.models.rankers.lexical import LexicalScorer, TfIdf
from mindsift.models.rankers.trained import Layer, TrainedRanker
from mindsift.models.rankers.training_set import UNJUDGED, TrainingSet

_UNJUDGED_WEIGHT = 0.1
_BALANCE = 0.25
_PROBE_PENALTY = 0.25
_LEXICAL_WEIGHT = 0.5


class Tuning:
    def __init__(
        self,
        data: TrainingSet,
        examples: Mapping[str, Sequence[str]],
        encoder: Encoder,
        epochs: int | None,
        seed: int,
    ) -> None:
        self._data = data.with_examples(examples)
        self._examples = examples
        self._encoder = encoder
        self._seed = seed
        steps_an_epoch = math.ceil(len(self._data) / BATCH_SIZE)
        self.epochs = epochs or int(np.clip(round(500 / steps_an_epoch), 3, 10))
        self.steps = self.epochs * steps_an_epoch

    def run(self, after_step: Callable[[], None] = lambda: None) -> tuple[TrainedRanker, Encoder]:
        """The ranker, and the tuned encoder whose embeddings it expects."""
        lessons = self._lessons()
        embeddings = self._embed(lessons.texts)
        head = _Head(embeddings, len(self._data.items))
        examples = torch.stack(
            [head.standardise(self._embed(texts)).mean(0) for texts in self._examples.values()]
        )
        head.fit(embeddings, nn.functional.normalize(examples), lessons)
        encoder = fine_tune(self._encoder, head, lessons, self.epochs, self._seed, after_step)
        return TrainedRanker(
            self._data.items, None, [head.as_layer()], _fit_lexical(lessons, self._seed)
        ), encoder

    def _lessons(self) -> Lessons:
        targets = torch.tensor(self._data.relevant, dtype=torch.float32)
        weights = torch.where(torch.tensor(self._data.labels == UNJUDGED), _UNJUDGED_WEIGHT, 1.0)
        rarity = (len(targets) / targets.sum(0)) ** _BALANCE
        return Lessons(self._data.texts, targets, torch.where(targets > 0, rarity, weights))

    def _embed(self, texts: Sequence[str]) -> Tensor:
        return torch.tensor(self._encoder.encode(texts))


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
            loss = loss + _PROBE_PENALTY * learned.square().sum()
            loss.backward()  # type: ignore[no-untyped-call]
            return loss

        optimiser.step(objective)  # type: ignore[no-untyped-call]
        self.linear.load_state_dict({"weight": learned + trust * examples, "bias": bias})

    def as_layer(self) -> Layer:
        weights = self.linear.weight.detach().T / self.spread
        return weights.numpy(), (self.linear.bias.detach() - self.centre @ weights).numpy()


def _fit_lexical(lessons: Lessons, seed: int) -> LexicalScorer:
    tfidf = TfIdf.fit(lessons.texts, stems=True)
    features = tfidf(lessons.texts)
    weights = np.zeros((len(tfidf.terms), lessons.targets.shape[1]), dtype=np.float32)
    model = LogisticRegression(C=3, solver="liblinear", dual=True, tol=1e-2, max_iter=1000, random_state=seed)
    for item, (targets, importance) in enumerate(
        zip(lessons.targets.T.numpy(), lessons.weights.T.numpy(), strict=True)
    ):
        if not targets.all():
            weights[:, item] = model.fit(features, targets == 1, importance).coef_[0]
    return LexicalScorer(tfidf, _LEXICAL_WEIGHT * weights, np.zeros(weights.shape[1], dtype=np.float32))
