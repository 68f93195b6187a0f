"""What train-ranker was asked for, checked before any work starts, and the grid that it spans."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from mindsift.models.encoder_names import DEFAULT_ENCODER
from mindsift.tasks.encoders import encoder_source, resolve_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import Questionnaire, load_questionnaire
from mindsift.tasks.rankers.folder import SIMILARITY

RELAI_ENCODERS = (
    "sentence-transformers/paraphrase-MiniLM-L12-v2",
    "sentence-transformers/paraphrase-MiniLM-L6-v2",
    "sentence-transformers/all-MiniLM-L6-v2",
)
RELAI_DEPTHS = (1, 2, 3)
RELAI_VALIDATION = 0.4

_RECIPE_OPTIONS = {
    "tuned": {"--encoder", "--epochs"},
    "relai": {"--encoder", "--hidden-layers", "--negative-share", "--epochs"},
    "tfidf": {"--negative-share"},
}


@dataclass(frozen=True)
class Candidate:
    """One cell of the grid. Without `epochs`, the recipe chooses."""

    recipe: str
    encoder: str | Path | None
    hidden_layers: int | None
    negative_share: float
    epochs: int | None
    seed: int


@dataclass(frozen=True)
class TrainingPlan:
    name: str
    qrels: Path
    questionnaire: Questionnaire
    recipe: str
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
    if name == SIMILARITY:
        raise InputError(f"{SIMILARITY} is the name of the built-in ranker; choose another --name")
    if recipe not in _RECIPE_OPTIONS:
        raise InputError(f"{recipe!r} is not a recipe; choose one of {', '.join(_RECIPE_OPTIONS)}")
    given = {"--encoder": encoders, "--hidden-layers": hidden_layers, "--negative-share": negative_shares}
    for option, value in (given | {"--epochs": epochs}).items():
        if value and option not in _RECIPE_OPTIONS[recipe]:
            raise InputError(f"{option} does not apply to the recipe {recipe}")

    encoders = encoders or {"tuned": [DEFAULT_ENCODER], "relai": RELAI_ENCODERS, "tfidf": []}[recipe]
    sources: Sequence[str | Path | None] = [encoder_source(resolve_encoder(each)) for each in encoders]
    depths: Sequence[int | None] = (hidden_layers or RELAI_DEPTHS) if recipe == "relai" else [None]
    cells = dict.fromkeys(product(sources or [None], depths, negative_shares or [1.0]))
    candidates = tuple(Candidate(recipe, *cell, epochs, seed) for cell in cells)

    if validation is None:
        # A lone tuned candidate leaves nothing to choose, and measuring it means training twice.
        validation = 0 if recipe == "tuned" and len(candidates) == 1 else RELAI_VALIDATION
    if not 0 <= validation < 1 or not all(0 <= share <= 1 for share in negative_shares or ()):
        raise InputError("--negative-share and --validation must be shares, such as 0.4")
    if not validation and len(candidates) > 1:
        raise InputError(f"choosing among {len(candidates)} candidates needs a --validation share above 0")
    path = Path(qrels).expanduser().resolve()
    return TrainingPlan(name, path, load_questionnaire(questionnaire), recipe, candidates, validation, seed)
