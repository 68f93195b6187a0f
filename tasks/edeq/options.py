"""From a command's options to recipes and a symptom ranker."""

import re
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec

from mindsift.models.edeq.scale import ITEMS
from mindsift.models.recipes import EDEQ_RECIPES, Recipe
from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.spec import SIMILARITY, ZERO_SHOT, RankerSpec, resolve_ranker
from mindsift.tasks.workspace.contents import Contents


def choose_recipe(name: str | None, stages: str | None = None, shared_layers: int | None = None) -> Recipe:
    """A recipe by name, or RELAI's method with the given stage types and shared layers."""
    is_mix = stages is not None or shared_layers is not None
    recipe = EDEQ_RECIPES.get((name or ("relai-0" if is_mix else "evidence")).lower())
    if recipe is None:
        raise InputError(f"there is no recipe named {name!r}; choose from {', '.join(EDEQ_RECIPES)}")
    if "topics" in recipe.uses and not find_spec("bertopic"):
        raise InputError(f"the recipe {recipe.name} needs BERTopic: install mindsift with its `topics` extra")
    return _mix(recipe, stages, shared_layers) if is_mix else recipe


def choose_recipes(names: Sequence[str], stages: str | None, shared_layers: int | None) -> list[Recipe]:
    """The named recipes, or all of them; then the mix, if the options ask for one."""
    recipes = [choose_recipe(name) for name in names or EDEQ_RECIPES]
    if stages is not None or shared_layers is not None:
        recipes.append(choose_recipe(None, stages, shared_layers))
    return list(dict.fromkeys(recipes))


def choose_ranker(
    workspace: Contents,
    recipes: Sequence[Recipe],
    ranker: str,
    questionnaire: str | None,
    encoder: str | None,
) -> RankerSpec | None:
    """None if no recipe reads the text."""
    if not any("text" in recipe.uses for recipe in recipes):
        return None
    if ranker == ZERO_SHOT:
        raise InputError(f"the EDE-Q's recipes take --ranker {SIMILARITY}, or a ranker trained on its items")
    spec = resolve_ranker(
        workspace, ranker, questionnaire or ("ede-q" if ranker == SIMILARITY else None), encoder
    )
    if missing := [item for item in ITEMS if str(item) not in spec.questionnaire.item_ids]:
        raise InputError(
            f"{questionnaire or ranker}: the questionnaire {spec.questionnaire.name} has no item "
            f"{missing[0]}; the EDE-Q needs items 1 to 12 and 19 to 28"
        )
    return spec


def _mix(base: Recipe, stages: str | None, shared_layers: int | None) -> Recipe:
    if "stages" not in base.settings:
        raise InputError(f"--stages and --shared-layers belong to the relai recipes, not to {base.name}")
    stages = base.settings["stages"] if stages is None else re.sub(r"[\s,]", "", stages).upper()
    shared_layers = base.settings["shared_layers"] if shared_layers is None else shared_layers
    if not re.fullmatch("[CR]{3}", stages):
        raise InputError("--stages takes three letters, each C (classification) or R (regression), as in CRC")
    settings = {"stages": stages, "shared_layers": shared_layers}
    return replace(base, name=f"relai-{stages.lower()}-{shared_layers}", settings=settings)
