"""A baseline that reads no words. If it beats chance, the classes differ in when or how much they post."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from mindsift.models.users.base import Epoch, Hyperparameters, UserBatch, UserModel, Users

DAY = 86_400
KNOTS = np.linspace(0, 1, 6)

Floats = NDArray[np.float64]


class DatesAndCounts(UserModel):
    """An additive model, piecewise linear in each feature, so that a class bunched in mid-range shows too."""

    defaults: ClassVar[Hyperparameters] = {"cost": 1.0}
    grid: ClassVar[Sequence[Hyperparameters]] = ({}, {"cost": 0.01}, {"cost": 0.1}, {"cost": 10.0})

    def fit(self, train: Users, validation: Users, checkpoint: Path | None = None) -> Sequence[Epoch]:
        self.arrays = {"knots": np.ascontiguousarray(np.quantile(_describe(train), KNOTS, axis=0))}
        regression = LogisticRegression(
            alpha=1 / self.hyperparameters["cost"], class_weight="balanced", max_iter=1000
        )
        regression.fit(self._ramps(train), train.labels)
        self.arrays |= {"weights": regression.coef_[0].copy(), "bias": regression.intercept_.copy()}
        return ()

    def score(self, users: Users) -> Floats:
        return np.asarray(expit(self._ramps(users) @ self.arrays["weights"] + self.arrays["bias"]))

    def _ramps(self, users: Users) -> Floats:
        """How far each feature has come, from 0 to 1, between each pair of neighbouring knots."""
        knots = self.arrays["knots"]
        ramps = (_describe(users)[:, None] - knots[:-1]) / np.maximum(np.diff(knots, axis=0), 1e-9)
        return np.asarray(ramps.clip(0, 1).reshape(len(users), -1))


def _describe(users: Users) -> Floats:
    def describe() -> Floats:
        return np.array([row for batch in users.batches(every_post=True) for row in _describe_batch(batch)])

    return users.remember("dates and counts", describe)


def _describe_batch(batch: UserBatch) -> list[list[float]]:
    moments = batch.posts["created_at"].cast(pa.timestamp("s", "UTC"), safe=False)
    days = moments.cast(pa.int64()).to_numpy() / DAY
    lengths = pc.utf8_length(batch.posts["text"]).to_numpy()
    ends = np.cumsum(batch.counts)[:-1]
    return list(map(_describe_user, np.split(days, ends), np.split(lengths, ends), strict=True))


def _describe_user(days: Floats, lengths: NDArray[np.int64]) -> list[float]:
    if not len(days):
        return [0.0] * 11
    span = days.max() - days.min()
    amounts = np.log1p([len(days), lengths.mean(), span, len(days) / (span + 1)])
    quarters_of_the_day = np.bincount((days % 1 * 4).astype(int), minlength=4) / len(days)
    return [*amounts, days.min(), np.median(days), days.max(), *quarters_of_the_day]
