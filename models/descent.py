"""Gradient descent with Adam: the one training loop of every network here."""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor


class Descent(torch.optim.Adam):
    """`rate_factor` scales the learning rate at each step, and `clip` limits the gradient's length."""

    def __init__(
        self,
        parameters: Iterable[Tensor] | Iterable[dict[str, Any]],
        rate: float,
        rate_factor: Callable[[int], float] | None = None,
        clip: float | None = None,
        weight_decay: float = 0,
        fused: bool = True,
    ) -> None:
        super().__init__(parameters, rate, weight_decay=weight_decay, fused=fused)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(self, rate_factor) if rate_factor else None
        self._clip = clip

    def descend(self, losses: Iterable[Tensor | list[Tensor]]) -> None:
        """Take one step down the sum of the losses. Each is done with before the next is asked for."""
        self.zero_grad()
        for loss in losses:
            torch.autograd.backward(loss)
        if self._clip:
            parameters = [parameter for group in self.param_groups for parameter in group["params"]]
            torch.nn.utils.clip_grad_norm_(parameters, self._clip)
        self.step()
        if self._schedule:
            self._schedule.step()

    def resume(self, state: dict[str, Any], steps: int) -> None:
        self.load_state_dict(state)
        if self._schedule:
            self._schedule.last_epoch = steps

    def _accelerator_graph_capture_health_check(self) -> None:
        """We capture no graphs, and torch's check takes memory on a GPU even for a model on the CPU."""
