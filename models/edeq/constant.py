"""The task's baselines, which give every subject the same answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mindsift.models.edeq.history import History
from mindsift.models.edeq.scale import ITEMS, Answers, nearest_answers


@dataclass(frozen=True)
class ConstantModel:
    answers: Answers

    @classmethod
    def fit(cls, histories: Sequence[History], answers: Answers, level: int | None = None) -> Self:
        return cls(nearest_answers(np.full(len(ITEMS), answers.mean(axis=0) if level is None else level)))

    def predict(self, histories: Sequence[History]) -> Answers:
        return np.tile(self.answers, (len(histories), 1))
