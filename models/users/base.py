"""What every user model implements, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Protocol, cast

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from mindsift.models.recipes import Recipe
from mindsift.models.users.lexicon import Lexicon
from mindsift.models.users.reading import Reading

Hyperparameters = Mapping[str, Any]

# Every model's grid has this many points, so that none wins by having been tuned more.
GRID_SIZE = 4
WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class UserBatch:
    """Some whole users: `counts[i]` consecutive rows of `posts` are user i's, oldest first; it may be 0.

    `posts` has `text` (uncut: the model applies the token cap), `created_at` and, from a corpus, `kind`,
    `post_id` and `subreddit`. `trees`, if asked for, has a row a sentence in reading order: `post` (a row of
    `posts`), `words` and `heads` (counted from 1, with 0 for the root).
    """

    counts: NDArray[np.int64]
    posts: pa.Table
    trees: pa.Table | None = None

    @property
    def owners(self) -> NDArray[np.int64]:
        """For each post, its user's position in the batch."""
        return np.repeat(np.arange(len(self.counts)), self.counts)


class BatchReader(Protocol):
    def __call__(self, *, every_post: bool = False, trees: bool = False) -> Iterator[UserBatch]:
        """Stream the users in order, with the posts that `Reading` selects unless `every_post` is set."""


@dataclass(frozen=True, eq=False)
class Users:
    """A split. `labels` is True for diagnosed users, and in the order that `batches()` streams them."""

    labels: NDArray[np.bool_]
    batches: BatchReader
    name: str | None = None  # if set, features on disk are kept under it, for a killed run to find again
    _remembered: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.labels)

    def remember[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute features once for all the points of a grid. `key` names all else that they depend on."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return cast(T, self._remembered[key])


@dataclass(frozen=True)
class Setup:
    """The options of a run that are not searched over."""

    reading: Reading = field(default_factory=Reading)
    seed: int = 0
    epochs: int = 40
    device: str = "cpu"
    encoder: str | None = None  # None: the model's own default
    liwc: Lexicon | None = None
    emotion_lexicon: Lexicon | None = None  # None: an open one
    symptoms: tuple[str, ...] = ()  # example sentences, which tell `screened` what to look for first
    scratch: Path | None = None  # for features too large for memory; None: the system's temporary folder

    def used_by(self, recipe: Recipe) -> Setup:
        """With the default in place of each option that the recipe never reads."""
        reading = Reading() if "every_post" in recipe.uses else self.reading
        reading = reading if "max_tokens" in recipe.uses else replace(reading, max_tokens=Reading.max_tokens)
        return Setup(reading, **{name: value for name, value in vars(self).items() if name in recipe.uses})


@dataclass(frozen=True)
class Epoch:
    train_loss: float
    validation_loss: float
    validation_ap: float


class UserModel(ABC):
    """Built as `Model(setup, hyperparameters)`, then either fitted or loaded."""

    # JSON values. `grid` has GRID_SIZE points, each overriding some `defaults`; the first overrides none.
    defaults: ClassVar[Hyperparameters]
    grid: ClassVar[Sequence[Hyperparameters]]

    def __init__(self, setup: Setup, hyperparameters: Hyperparameters | None = None) -> None:
        self.setup = setup
        self.hyperparameters = {**self.defaults, **(hyperparameters or {})}

    @abstractmethod
    def fit(self, train: Users, validation: Users, checkpoint: Path | None = None) -> Sequence[Epoch]:
        """Learn from `train`, stopping or calibrating on `validation`; return the epochs, if it has any.

        A model with epochs keeps its progress in the file `checkpoint`, and goes on from it if it exists.
        """

    @abstractmethod
    def score(self, users: Users) -> NDArray[np.float64]:
        """Each user's score from 0 to 1, without looking at labels. Above 0.5 is "diagnosed" at argmax."""

    def save(self, folder: Path) -> None:
        """Write the fitted state into an existing folder, without pickle. The caller stores the options."""
        save_file(self.arrays, folder / WEIGHTS)

    def load(self, folder: Path) -> None:
        self.arrays: dict[str, NDArray[Any]] = load_file(folder / WEIGHTS)

    def evidence(self, users: Users) -> pa.Table | None:
        """The posts behind scores: `user` (a position in `users`), `rank`, `kind`, `post_id`, `weight`."""
        return None

    def resources(self) -> dict[str, str]:
        """The outside things used, such as the lexicon or the encoder, for the results to name."""
        return {}


def users_in_memory(batch: UserBatch, labels: Sequence[bool] | NDArray[np.bool_]) -> Users:
    """Users whose posts are at hand, and already selected."""

    def batches(*, every_post: bool = False, trees: bool = False) -> Iterator[UserBatch]:
        yield batch

    return Users(np.asarray(labels, bool), batches)
