"""The one training loop: class-balanced batches, Adam, early stopping, and a checkpoint after every epoch."""

import json
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.torch import save_file
from sklearn.metrics import average_precision_score
from torch import Tensor, nn
from torch.nn import functional

from mindsift.models.descent import Descent
from mindsift.models.errors import InputError
from mindsift.models.users.base import Epoch
from mindsift.models.users.neural.store import Store
from mindsift.models.users.neural.vocabulary import Integers

Labels = NDArray[np.bool_]

# A batch goes through in groups of users, adding up gradients, so memory does not grow with the batch.
# On a GPU a row takes up to 8 kB, and several models may share the card.
GPU_BYTES_PER_ROW = 48_000


def balanced_batches(labels: Labels, size: int, random: np.random.Generator) -> Iterator[Integers]:
    """An epoch of about as many users as there are. Each class fills half a batch, dealt like cards."""
    half = max(min(size, len(labels)) // 2, 1)
    steps = -(-len(labels) // (2 * half))
    halves = []
    for members in (np.flatnonzero(labels), np.flatnonzero(~labels)):
        decks = [random.permutation(members) for _ in range(-(-steps * half // len(members)))]
        halves.append(np.concatenate(decks)[: steps * half].reshape(steps, half))
    yield from np.hstack(halves)


class Driver:
    """Runs a network over stored users, on the device that holds it."""

    def __init__(self, network: nn.Module, cpu_rows: int) -> None:
        self.network = network
        self.device = next(network.parameters()).device
        self.rows = cpu_rows
        if self.device.type == "cuda":
            self.rows = torch.cuda.get_device_properties(self.device).total_memory // GPU_BYTES_PER_ROW

    @torch.no_grad()
    def log_odds(self, store: Store) -> NDArray[np.float64]:
        self.network.eval()
        groups = store.groups(np.arange(len(store)), self.rows)
        logits = torch.cat([self.network(store.batch(group, self.device)) for group in groups])
        return (logits[:, 1] - logits[:, 0]).cpu().numpy().astype(np.float64)

    def step(self, store: Store, labels: Labels, users: Integers, descent: Descent) -> float:
        self.network.train()
        total = torch.zeros((), device=self.device)

        def loss_of(group: Integers) -> Tensor:
            targets = torch.from_numpy(labels[group]).to(self.device, torch.long)
            logits = self.network(store.batch(group, self.device))
            loss = functional.cross_entropy(logits, targets, reduction="sum") / len(users)
            total.add_(loss.detach())
            return loss

        descent.descend(map(loss_of, store.groups(users, self.rows)))
        return float(total)


class Training:
    """Keeps the weights of the epoch with the best validation AP; the validation loss settles ties."""

    def __init__(self, driver: Driver, learning_rate: float, batch_size: int, seed: int) -> None:
        self.driver, self.network, self.batch_size, self.seed = driver, driver.network, batch_size, seed
        self.optimiser = Descent(self.network.parameters(), learning_rate)
        self.history: list[Epoch] = []
        self.best: dict[str, Tensor] = {}

    def train_epoch(self, store: Store, labels: Labels) -> float:
        # Seeded by its number, an epoch is the same whether or not the run was resumed before it.
        random = np.random.default_rng([self.seed, len(self.history)])
        torch.manual_seed(int(random.integers(2**63)))
        batches = balanced_batches(labels, self.batch_size, random)
        return float(np.mean([self.driver.step(store, labels, users, self.optimiser) for users in batches]))

    def validate(self, store: Store, labels: Labels, train_loss: float) -> None:
        log_odds = self.driver.log_odds(store)
        if not np.isfinite(log_odds).all():
            raise InputError("training diverged: lower the learning rate")
        # Each class counts for half, as it does in the training loss.
        loss = (np.logaddexp(0, -log_odds[labels]).mean() + np.logaddexp(0, log_odds[~labels]).mean()) / 2
        self.history.append(Epoch(train_loss, float(loss), float(average_precision_score(labels, log_odds))))
        best = max(self.history, key=lambda epoch: (epoch.validation_ap, -epoch.validation_loss))
        if best is self.history[-1]:
            self.best = {name: value.clone() for name, value in self.network.state_dict().items()}

    def has_stalled(self, patience: int) -> bool:
        """True once neither the AP nor the loss on validation has improved for that many epochs."""
        if not self.history:
            return False
        best_ap = np.argmax([epoch.validation_ap for epoch in self.history])
        best_loss = np.argmin([epoch.validation_loss for epoch in self.history])
        return len(self.history) - 1 - max(int(best_ap), int(best_loss)) >= patience

    def save(self, path: Path) -> None:
        parts = {"last": self.network.state_dict(), "best": self.best, **self.optimiser.state_dict()["state"]}
        tensors = {f"{part}/{name}": value for part, named in parts.items() for name, value in named.items()}
        unfinished = path.with_suffix(".partial")
        save_file(tensors, unfinished, {"history": json.dumps([astuple(epoch) for epoch in self.history])})
        unfinished.replace(path)

    def restore(self, path: Path) -> None:
        parts: dict[str, dict[str, Tensor]] = {}
        with safe_open(path, "pt") as file:
            self.history = [Epoch(*epoch) for epoch in json.loads(file.metadata()["history"])]
            for key in file.offset_keys():
                part, name = key.split("/")
                parts.setdefault(part, {})[name] = file.get_tensor(key).clone()
        self.network.load_state_dict(parts.pop("last"))
        self.best = parts.pop("best")
        moments = {int(parameter): named for parameter, named in parts.items()}
        self.optimiser.load_state_dict({**self.optimiser.state_dict(), "state": moments})
