"""Four opinions of a user, weighed and calibrated by how they did on users whom they had not seen."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from mindsift.models.encoder import load_encoder
from mindsift.models.rankers.similarity import unit_rows
from mindsift.models.recipes import DEFAULT_ENCODER
from mindsift.models.tfidf import TfIdf
from mindsift.models.users.bags import count_words
from mindsift.models.users.base import Epoch, Hyperparameters, UserModel, Users
from mindsift.models.users.neural.vocabulary import Integers
from mindsift.models.users.screened.logistic import (
    Floats,
    Labels,
    Linear,
    Predictor,
    cross_fit,
    deal_folds,
    fit_logistic,
    log_odds,
)
from mindsift.models.users.screened.pooling import PooledSentences
from mindsift.models.users.screened.screen import Picks, learn_screens, pick

FOLDS = 5
BLEND_COST = 0.2
# With fewer validation users in a class, the held-out folds of train help to fit the blend. They flatter the
# sentence model a little, since a fold's labels had a part in picking the other folds' sentences.
ENOUGH_TO_BLEND = 60
POSTS_SHOWN = 5


class Screened(UserModel):
    defaults: ClassVar[Hyperparameters] = {"sentences": 32, "word_cost": 0.5, "sentence_cost": 2.0}
    grid: ClassVar[Sequence[Hyperparameters]] = (
        {},
        {"word_cost": 5.0},
        {"sentence_cost": 0.3},
        {"word_cost": 5.0, "sentence_cost": 0.3},
    )

    def fit(self, train: Users, validation: Users, checkpoint: Path | None = None) -> Sequence[Epoch]:
        folds = deal_folds(train.labels, FOLDS, self.setup.seed)
        picks = self._prepare(train, folds)
        held_out = [self._self_focus(picks)]
        for name, predictor, cost in self._predictors(train, picks):
            self.arrays[name], margins = cross_fit(predictor, train.labels, folds, cost)
            held_out.append(margins)
        opinions, labels = self._opinions(validation), validation.labels
        if np.bincount(labels, minlength=2).min() < ENOUGH_TO_BLEND:
            opinions, labels = (
                np.vstack([opinions, np.column_stack(held_out)]),
                np.append(labels, train.labels),
            )
        self.arrays["blend"] = _blend(opinions, labels)
        return ()

    def score(self, users: Users) -> Floats:
        return np.asarray(expit(log_odds(Linear(self._opinions(users)), self.arrays["blend"])))

    def evidence(self, users: Users) -> pa.Table:
        return self._pooled(self._picks(users)).top_posts(self.arrays["sentences"][:-1], POSTS_SHOWN)

    def resources(self) -> dict[str, str]:
        return {"encoder": self.setup.encoder or DEFAULT_ENCODER}

    def _prepare(self, train: Users, folds: Integers) -> Picks:
        """Learn the screen and the vocabularies, and return the sentences picked for `train`."""
        encoder, count = load_encoder(self.resources()["encoder"]), self.hyperparameters["sentences"]

        def screen_and_pick() -> tuple[NDArray[np.float32], Picks]:
            screens = learn_screens(train, folds)
            return screens.mean(axis=0), pick(train, screens, folds, count, encoder)

        screen, picks = train.remember(("screens", self.setup.seed, count, encoder), screen_and_pick)
        words, terms = TfIdf.fit(count_words(train)), TfIdf.fit(picks.terms)
        self.arrays = {
            "screen": screen,
            "symptoms": unit_rows(encoder.encode(self.setup.symptoms)),
            "centre": picks.embeddings.sum(axis=0) / np.float32(max(len(picks.owners), 1)),
            "words": words.kept,
            "word_rarity": words.rarity,
            "terms": terms.kept,
            "term_rarity": terms.rarity,
        }
        return picks

    def _picks(self, users: Users) -> Picks:
        encoder, count = load_encoder(self.resources()["encoder"]), self.hyperparameters["sentences"]
        screen, one_fold = self.arrays["screen"], np.zeros(len(users), np.int64)
        key = ("picks", zlib.crc32(screen.data), count, encoder)
        return users.remember(key, lambda: pick(users, screen[None], one_fold, count, encoder))

    def _opinions(self, users: Users) -> Floats:
        picks = self._picks(users)
        learnt = [
            log_odds(predictor, self.arrays[name]) for name, predictor, _ in self._predictors(users, picks)
        ]
        return np.column_stack([self._self_focus(picks), *learnt])

    def _predictors(self, users: Users, picks: Picks) -> Iterator[tuple[str, Predictor, float]]:
        """Each with its name and cost; one at a time, since each may take gigabytes."""
        tf_idf, counts = TfIdf(self.arrays["words"], self.arrays["word_rarity"]), count_words(users)
        for name, weigh in (("style", tf_idf.root_shares), ("topics", tf_idf.weigh)):
            features = weigh(counts)
            yield name, Linear(features), self.hyperparameters["word_cost"] / _total_variance(features)
        yield "sentences", self._pooled(picks), self.hyperparameters["sentence_cost"]

    def _pooled(self, picks: Picks) -> PooledSentences:
        tf_idf = TfIdf(self.arrays["terms"], self.arrays["term_rarity"])
        return PooledSentences(picks, self._similarity(picks), tf_idf, self.arrays["centre"])

    def _self_focus(self, picks: Picks) -> Floats:
        """How much of the writing is in the first person, times how close its picks come to a symptom."""
        closeness = picks.total(self._similarity(picks)) / (picks.total(np.ones(len(picks.owners))) + 1)
        return picks.first_person_share * closeness

    def _similarity(self, picks: Picks) -> Floats:
        return np.asarray((picks.embeddings @ self.arrays["symptoms"].T).max(axis=1, initial=0), np.float64)


def _blend(opinions: Floats, labels: Labels) -> Floats:
    """Weights for the opinions, never negative. Classes are not balanced here, which is what calibrates."""
    centre, spread = opinions.mean(axis=0), np.maximum(opinions.std(axis=0), 1e-6)
    standardised = Linear((opinions - centre) / spread)
    fitted = fit_logistic(standardised, labels, np.ones(len(labels)), BLEND_COST, non_negative=True)
    weights = fitted[:-1] / spread
    return np.append(weights, fitted[-1] - weights @ centre)


def _total_variance(features: sparse.csr_array) -> float:
    """Users who wrote more look more alike, so a cost is relative to how much the users differ."""
    mean_square = np.einsum("i,i", features.data, features.data, dtype=np.float64) / features.shape[0]
    return max(float(mean_square - np.square(features.mean(axis=0)).sum()), 1e-3)
