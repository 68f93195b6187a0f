"""A neural user model: a subclass names its input and builds its two levels, and the rest is here."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file
from scipy.special import expit

from mindsift.models.users.base import WEIGHTS, Epoch, Hyperparameters, Setup, UserModel, Users
from mindsift.models.users.neural.hierarchy import Hierarchy
from mindsift.models.users.neural.inputs import Input, WordInput
from mindsift.models.users.neural.sequences import Level
from mindsift.models.users.neural.training import Driver, Training


class NeuralModel(UserModel):
    defaults: ClassVar[Hyperparameters] = {
        "learning_rate": 0.001,
        "batch_size": 64,
        "dropout": 0.0,
        "patience": 5,
    }
    grid: ClassVar[Sequence[Hyperparameters]] = (
        {},
        {"learning_rate": 0.005},
        {"dropout": 0.3},
        {"learning_rate": 0.005, "dropout": 0.3},
    )
    reads: ClassVar[type[Input]] = WordInput
    # How many rows go through at once on a CPU. Recurrences need many, to make each step wide.
    cpu_rows: ClassVar[int] = 100_000

    def __init__(self, setup: Setup, hyperparameters: Hyperparameters | None = None) -> None:
        super().__init__(setup, hyperparameters)
        self.input = self.reads(setup)

    @abstractmethod
    def levels(self) -> tuple[Level, Level]:
        """The post level and the user level, untrained."""

    def start(self) -> Training:
        """Draw the first weights, once the input knows its vocabulary."""
        self._build()
        chosen = self.hyperparameters
        return Training(self.driver, chosen["learning_rate"], chosen["batch_size"], self.setup.seed)

    def fit(self, train: Users, validation: Users, checkpoint: Path | None = None) -> Sequence[Epoch]:
        self.input.fit(train)
        training = self.start()
        if checkpoint and checkpoint.exists():
            training.restore(checkpoint)
        patience = self.hyperparameters["patience"]
        while len(training.history) < self.setup.epochs and not training.has_stalled(patience):
            loss = training.train_epoch(self.input.store(train), train.labels)
            training.validate(self.input.store(validation), validation.labels, loss)
            if checkpoint:
                training.save(checkpoint)
        self.network.load_state_dict(training.best)
        return training.history

    def score(self, users: Users) -> NDArray[np.float64]:
        return np.asarray(expit(self.driver.log_odds(self.input.store(users))))

    def save(self, folder: Path) -> None:
        self.input.save(folder)
        save_file(self.network.state_dict(), folder / WEIGHTS)

    def load(self, folder: Path) -> None:
        self.input.load(folder)
        self._build()
        self.network.load_state_dict(load_file(folder / WEIGHTS))

    def _build(self) -> None:
        torch.manual_seed(self.setup.seed)
        self.network = Hierarchy(*self.levels(), self.hyperparameters["dropout"]).to(self.setup.device)
        self.driver = Driver(self.network, self.cpu_rows)
