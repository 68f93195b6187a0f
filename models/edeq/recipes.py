"""The ways to fill in the questionnaire, by name, and the file that a fitted one is kept in."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from mindsift.models.edeq.history import History
from mindsift.models.edeq.scale import HIGHEST, ITEMS, Answers, nearest_answers
from mindsift.models.rankers import Matrix

HIDDEN_LAYERS = 2


@dataclass(frozen=True)
class Recipe:
    name: str
    # RELAI's recipes only. A letter a stage: C for classification, R for regression.
    stages: str = ""
    # How many hidden layers, from the first, the three stages have in common.
    shared_layers: int = 0

    @property
    def reads_text(self) -> bool:
        return self == EVIDENCE or bool(self.stages)


EVIDENCE, AVERAGE = Recipe("evidence"), Recipe("average")
RECIPES = {
    recipe.name: recipe
    for recipe in (
        EVIDENCE,
        Recipe("relai-0", "CCC"),
        Recipe("relai-1", "CCC", HIDDEN_LAYERS),
        Recipe("relai-2", "CCR"),
        Recipe("relai-3", "CRR"),
        Recipe("relai-4", "RRR"),
        Recipe("all-0"),
        Recipe("all-6"),
        AVERAGE,
    )
}


class Model(Protocol):
    """A dataclass whose fields are arrays and plain values."""

    def predict(self, histories: Sequence[History]) -> Answers: ...


@dataclass(frozen=True)
class ConstantModel:
    answers: Answers

    def predict(self, histories: Sequence[History]) -> Answers:
        return np.tile(self.answers, (len(histories), 1))


def fit_recipe(
    recipe: Recipe, histories: Sequence[History], answers: Answers, topics: Matrix | None, seed: int
) -> Model:
    """RELAI's recipes need the `topics` that `find_topics` found in these same histories."""
    # The imports take seconds, and each recipe needs other ones.
    if recipe.stages:
        from mindsift.models.edeq.relai import RelaiModel

        assert topics is not None
        return RelaiModel.fit(recipe, histories, answers, topics, seed)
    if recipe == EVIDENCE:
        from mindsift.models.edeq.evidence import EvidenceModel

        return EvidenceModel.fit(histories, answers)
    levels = {"all-0": 0, "all-6": HIGHEST, "average": answers.mean(axis=0)}
    return ConstantModel(nearest_answers(np.full(len(ITEMS), levels[recipe.name])))


def save_model(model: Model, path: Path) -> None:
    np.savez(path, allow_pickle=False, **vars(model))


def load_model(recipe: Recipe, path: Path) -> Model:
    with np.load(path, allow_pickle=False) as stored:
        fields = {name: array if array.ndim else array.item() for name, array in stored.items()}
    if recipe.stages:
        from mindsift.models.edeq.relai import RelaiModel

        return RelaiModel(**fields)
    if recipe == EVIDENCE:
        from mindsift.models.edeq.evidence import EvidenceModel

        return EvidenceModel(**fields)
    return ConstantModel(**fields)
