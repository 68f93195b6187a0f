"""Checking what a person asked `train-users` for, before any work is done."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from mindsift.models.users.base import GRID_SIZE, Hyperparameters
from mindsift.models.users.reading import Reading, Take
from mindsift.models.users.registry import CONFOUND_BASELINE, DEFAULT_MODEL, MODELS, model_class
from mindsift.tasks.encoders import encoder_source, resolve_encoder
from mindsift.tasks.errors import InputError

_LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True)
class Options:
    """All that a trained model depends on, but for its name, hyperparameters and corpus."""

    reading: Reading
    seed: int = 0
    epochs: int = 40
    trials: int = GRID_SIZE
    encoder: str | Path | None = None  # a folder is a Path, so that a change to its files is noticed
    liwc: Path | None = None
    emotion_lexicon: Path | None = None

    def __post_init__(self) -> None:
        if self.epochs < 1:
            raise InputError("--epochs must be at least 1")
        if not 1 <= self.trials <= GRID_SIZE:
            raise InputError(f"--trials must be from 1 to {GRID_SIZE}, the size of each model's grid")
        if not 0 <= self.seed <= _LARGEST_SEED:
            raise InputError(f"--seed must be from 0 to {_LARGEST_SEED}")


def choose_reading(max_posts: int, max_tokens: int, take: str, post_seed: int) -> Reading:
    try:
        return Reading(max_posts, max_tokens, cast(Take, take.lower()), post_seed)
    except ValueError as error:
        raise InputError(str(error)) from None


def choose_encoder(name_or_folder: str | None) -> str | Path | None:
    return encoder_source(resolve_encoder(name_or_folder)) if name_or_folder else None


def choose_file(path: str | None) -> Path | None:
    return Path(path).expanduser().resolve() if path else None


def choose_models(typed: str | Sequence[str] | None) -> list[str]:
    """The named models, then the dates-and-counts baseline, which is reported beside any of them."""
    names = " ".join(_listed(typed) or [DEFAULT_MODEL]).lower().replace("_", "-").replace(",", " ").split()
    if not names or (unknown := [name for name in names if name not in (*MODELS, "all")]):
        asked = unknown[0] if names else ""
        raise InputError(f"there is no model named {asked!r}; choose all, or from {', '.join(MODELS)}")
    return list(MODELS) if "all" in names else list(dict.fromkeys([*names, CONFOUND_BASELINE]))


def choose_hyperparameters(
    models: list[str], typed: str | Sequence[str] | None
) -> dict[str, Hyperparameters]:
    """Each model's share of some NAME=VALUE settings: those that it has a hyperparameter for."""
    fixed: dict[str, dict[str, Any]] = {model: {} for model in models}
    for setting in _listed(typed):
        name, _, value = (part.strip() for part in setting.partition("="))
        name = name.lower().replace("-", "_")
        defaults = {model: model_class(model).defaults for model in models}
        if not (having := [model for model in models if name in defaults[model]]):
            known = ", ".join(sorted(set().union(*defaults.values())))
            raise InputError(f"--set {setting}: these models' hyperparameters are {known}")
        for model in having:
            fixed[model][name] = _parse(name, value, defaults[model][name])
    return dict(fixed)


def _listed(typed: str | Sequence[str] | None) -> Sequence[str]:
    return [typed] if isinstance(typed, str) else typed or []


def _parse(name: str, typed: str, default: object) -> object:
    """A value of the same kind as the default, and in range."""
    try:
        value = json.loads(f"[{typed.strip('[]')}]" if isinstance(default, list) else typed.lower())
    except ValueError:
        value = None
    number = type(value) in (int, float) and math.isfinite(value)
    match default:
        case bool():
            wanted, fits = "true or false", isinstance(value, bool)
        case int():
            wanted, fits = "a whole number of at least 1", type(value) is int and value > 0
        case float() if name == "dropout":
            wanted, fits = "a number from 0 to below 1", number and 0 <= value < 1
        case float():
            wanted, fits = "a number above 0", number and value > 0
        case list():
            wanted = "whole numbers of at least 1, such as 1,3,5"
            fits = bool(value) and all(type(item) is int and item > 0 for item in value)
        case _:
            return typed
    if not fits:
        raise InputError(f"--set {name}={typed}: this must be {wanted}")
    return float(value) if isinstance(default, float) else value
