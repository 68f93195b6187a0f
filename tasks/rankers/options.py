"""What train-ranker was asked for, checked before any work starts, and the grid that it spans."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from mindsift.models.recipes import RANKER_RECIPES, Recipe
from mindsift.tasks.encoders import encoder_source, resolve_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import Questionnaire, load_questionnaire
from mindsift.tasks.ranking.spec import SIMILARITY, ZERO_SHOT, RankerSpec

RELAI_VALIDATION = 0.4


@dataclass(frozen=True)
class Candidate:
    """One cell of the grid. Without `epochs`, the recipe chooses."""

    recipe: Recipe
    encoder: str | Path | None
    hidden_layers: int | None
    negative_share: float
    epochs: int | None
    seed: int

    def settings(self) -> dict[str, Any]:
        return vars(self) | {"recipe": self.recipe.name, "encoder": self.encoder and str(self.encoder)}


@dataclass(frozen=True)
class TrainingPlan:
    name: str
    qrels: Path
    questionnaire: Questionnaire
    recipe: Recipe
    candidates: tuple[Candidate, ...]
    validation: float
    seed: int


def plan_training(
    name: str,
    qrels: str | Path,
    questionnaire: str,
    recipe: str,
    encoders: Sequence[str] | None = None,
    hidden_layers: Sequence[int] | None = None,
    negative_shares: Sequence[float] | None = None,
    epochs: int | None = None,
    validation: float | None = None,
    seed: int = 0,
) -> TrainingPlan:
    if name in (SIMILARITY, ZERO_SHOT):
        raise InputError(f"{name} is the name of a built-in ranker; choose another --name")
    if (chosen := RANKER_RECIPES.get(recipe.lower())) is None:
        raise InputError(f"{recipe!r} is not a recipe; choose one of {', '.join(RANKER_RECIPES)}")
    given = {"encoder": encoders, "hidden_layers": hidden_layers, "negative_share": negative_shares}
    for option, value in (given | {"epochs": epochs}).items():
        if value and option not in chosen.uses:
            raise InputError(f"--{option.replace('_', '-')} does not apply to the recipe {recipe}")
    named, depths, shares = (value or chosen.settings.get(option, []) for option, value in given.items())
    sources: list[Any] = [encoder_source(resolve_encoder(str(each))) for each in named]
    asked = load_questionnaire(questionnaire)
    if not sources and "prior" in chosen.uses:
        sources = [RankerSpec.zero_shot(asked).encoder_source]
    cells: dict[Any, None] = dict.fromkeys(product(sources or [None], depths or [None], shares or [1.0]))
    candidates = tuple(
        Candidate(chosen, encoder, depth, share, epochs, seed) for encoder, depth, share in cells
    )
    if validation is None:
        # A lone candidate leaves nothing to choose, and measuring it means training twice.
        validation = 0 if "gpu" in chosen.uses and len(candidates) == 1 else RELAI_VALIDATION
    if not validation and len(candidates) > 1:
        raise InputError(f"choosing among {len(candidates)} candidates needs a --validation share above 0")
    path = Path(qrels).expanduser().resolve()
    return TrainingPlan(name, path, asked, chosen, candidates, validation, seed)
