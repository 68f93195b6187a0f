"""Checking what a person asked `train-users` for, before any work is done."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mindsift.models.recipes import CONFOUND_BASELINE, USER_RECIPES, Recipe
from mindsift.models.users.base import Hyperparameters, Setup
from mindsift.models.users.reading import Reading
from mindsift.tasks.encoders import resolve_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.users.lexicons import read_emotion_lexicon, read_liwc


def choose_setup(
    reading: Reading, seed: int, epochs: int, encoder: str | None, liwc: str | None, emotions: str | None
) -> Setup:
    return Setup(
        reading,
        seed,
        epochs,
        encoder=encoder and resolve_encoder(encoder),
        liwc=read_liwc(Path(liwc).expanduser()) if liwc else None,
        emotion_lexicon=read_emotion_lexicon(Path(emotions).expanduser()) if emotions else None,
    )


def choose_models(typed: Sequence[str] | None) -> list[Recipe]:
    """The named models, then the dates-and-counts baseline, which is reported beside any of them."""
    names = " ".join(typed or ["screened"]).lower().replace("_", "-").replace(",", " ").split()
    if not names or (unknown := [name for name in names if name not in (*USER_RECIPES, "all")]):
        asked = unknown[0] if names else ""
        raise InputError(f"there is no model named {asked!r}; choose all, or from {', '.join(USER_RECIPES)}")
    names = list(USER_RECIPES) if "all" in names else [*names, CONFOUND_BASELINE.name]
    return [USER_RECIPES[name] for name in dict.fromkeys(names)]


def choose_hyperparameters(
    models: list[Recipe], typed: Sequence[str] | None
) -> dict[Recipe, Hyperparameters]:
    """Each model's share of some NAME=VALUE settings: those that it has a hyperparameter for."""
    fixed: dict[Recipe, dict[str, Any]] = {model: {} for model in models}
    for setting in typed or []:
        name, _, value = (part.strip() for part in setting.partition("="))
        name = name.lower().replace("-", "_")
        defaults = {model: model.load().defaults for model in models}
        if not (having := [model for model in models if name in defaults[model]]):
            known = ", ".join(sorted(set().union(*defaults.values())))
            raise InputError(f"--set {setting}: these models' hyperparameters are {known}")
        if name in fixed[having[0]]:
            raise InputError(f"--set {name} is given twice")
        for model in having:
            fixed[model][name] = _parse(name, value, defaults[model][name])
    return dict(fixed)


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
