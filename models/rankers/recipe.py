"""A ranker recipe is a function from a `Task` to a `Fit`."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mindsift.models.rankers import Matrix
from mindsift.models.rankers.training_set import Mask, TrainingSet

if TYPE_CHECKING:
    from mindsift.models.encoder import Encoder
    from mindsift.models.rankers.trained import TrainedRanker


class Task(NamedTuple):
    """Learn from those `rows` of `data`. What the recipe does not use is None."""

    data: TrainingSet
    rows: Mask
    held_out: Mask | None
    examples: Mapping[str, Sequence[str]]
    embeddings: Matrix | None
    prior: Matrix | None  # `zero-shot` as a layer: a row an item, with its bias last
    checkpoint: Path
    progress: Callable[[float], None]
    encoder: str | None
    hidden_layers: int | None
    epochs: int | None
    seed: int


class Fit(NamedTuple):
    ranker: TrainedRanker
    epochs: int | None = None
    # Whether `held_out` chose the epochs, so that training on everything should take as many.
    stopped_early: bool = False
    tuned_encoder: Encoder | None = None
    reader_share: float = 0  # how far the reader of `zero-shot` still counts
