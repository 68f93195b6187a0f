"""A fine-tuned model as a small change to a public one: a low-rank step for each of its linear layers."""

from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

ADAPTER = "adapter.safetensors"


def base_of(folder: str | Path) -> str | None:
    """The name of the public model that the folder's adapter changes; None if it holds no adapter."""
    if not (file := Path(folder, ADAPTER)).is_file():
        return None
    with safe_open(file, "pt") as stored:
        return str(stored.metadata()["base"])


@torch.no_grad()
def apply_adapter(model: nn.Module, folder: str | Path) -> None:
    steps = load_file(Path(folder, ADAPTER))
    for name in (key.removesuffix(".up") for key in steps if key.endswith(".up")):
        model.get_parameter(f"{name}.weight").add_(
            steps[f"{name}.up"].float() @ steps[f"{name}.down"].float()
        )


def save_adapter(folder: Path, base: str, steps: Mapping[str, tuple[Tensor, Tensor]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tensors = {
        f"{name}.{side}": matrix.detach().half().contiguous()
        for name, pair in steps.items()
        for side, matrix in zip(("up", "down"), pair, strict=True)
    }
    save_file(tensors, folder / ADAPTER, {"base": base})
