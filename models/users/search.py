"""The grid search that every user model goes through, on validation users only."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mindsift.models.users.base import GRID_SIZE, Epoch, Hyperparameters, Setup, UserModel, Users
from mindsift.models.users.metrics import classification_metrics, tune_threshold


@dataclass(frozen=True)
class Trial:
    hyperparameters: Hyperparameters
    epochs: Sequence[Epoch]
    validation_ap: float
    threshold: float  # the one with the best F1 on validation


def grid_points(kind: type[UserModel], fixed: Hyperparameters, trials: int) -> Sequence[Hyperparameters]:
    """The first `trials` points of the model's grid that still differ once `fixed` overrides them."""
    points = [{**kind.defaults, **point, **fixed} for point in kind.grid]
    return [point for at, point in enumerate(points) if point not in points[:at]][:trials]


def search(
    kind: type[UserModel],
    setup: Setup,
    train: Users,
    validation: Users,
    fixed: Hyperparameters | None = None,
    trials: int = GRID_SIZE,
) -> tuple[UserModel, Trial, list[Trial]]:
    """The model with the best validation AP (the earliest of equals), its trial, and all the trials."""
    tried: list[Trial] = []
    for number, point in enumerate(grid_points(kind, fixed or {}, trials)):
        model = kind(setup, point)
        epochs = model.fit(train, validation, _checkpoint(setup.scratch, number))
        scores = model.score(validation)
        ap = classification_metrics(validation.labels, scores)["ap"]
        tried.append(Trial(point, epochs, ap, tune_threshold(validation.labels, scores)))
        if max(tried, key=lambda trial: trial.validation_ap) is tried[-1]:
            best = model, tried[-1]
    return *best, tried


def _checkpoint(folder: Path | None, number: int) -> Path | None:
    return folder / f"trial-{number}.safetensors" if folder else None
