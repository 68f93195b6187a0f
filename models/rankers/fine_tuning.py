"""Train a sentence encoder and the head on top of it together."""

import copy
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers.util import batch_to_device
from torch import Tensor, nn

from mindsift.models.descent import Descent
from mindsift.models.encoder import Encoder
from mindsift.models.rankers.recipe import Task

BATCH_SIZE = 32
CHECKPOINT_SECONDS = 30

_ENCODER_RATE = 3e-4
_REFERENCE_SIZE = 10_600_000  # That rate suits MiniLM-L6's layers; larger encoders need a lower one.
_HEAD_RATE = 3e-3
_WARM_UP = 0.1
_SORTED_BATCHES = 16
_TRAINING_CHARACTERS = 600  # Bounds a batch's memory. Ranking reads up to the encoder's own limit.


@dataclass(frozen=True)
class Lessons:
    """A target from 0 to 1 and a weight for each pair of a text and an item."""

    texts: Sequence[str]
    targets: Tensor
    weights: Tensor

    def loss(self, logits: Tensor, rows: Tensor | slice = slice(None)) -> Tensor:
        targets, weights = self.targets[rows].to(logits.device), self.weights[rows].to(logits.device)
        return nn.functional.binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")


def fine_tune(
    encoder: Encoder, head: nn.Module, lessons: Lessons, epochs: int, pace: float, task: Task
) -> Encoder:
    """A tuned copy of the encoder. The head is trained in place. `pace` scales the learning rate."""
    seed = task.seed
    model = copy.deepcopy(encoder.model).train()
    head.to(encoder.device)
    texts = [text[:_TRAINING_CHARACTERS] for text in lessons.texts]
    batches = list(length_batches(texts, epochs, seed))
    groups = [_encoder_group(model), {"params": head.parameters()}]
    descent = Descent(groups, _HEAD_RATE, lambda step: pace * rate_factor(step, len(batches)), clip=1.0)
    prompt = model.prompts.get(model.default_prompt_name)
    trained = nn.ModuleList([model, head])
    done, saved_at = _resume(task.checkpoint, trained, descent), monotonic()
    for step, rows in enumerate(batches[done:], done + 1):
        torch.manual_seed(seed * len(batches) + step)  # So that a resumed run drops out the same units.
        features = batch_to_device(
            model.preprocess([texts[row] for row in rows], prompt=prompt), encoder.device
        )
        with torch.autocast(encoder.device.type, torch.bfloat16, enabled=_has_bfloat16(encoder)):
            embeddings = model(features)["sentence_embedding"][:, : encoder.width]
        descent.descend([lessons.loss(head(embeddings.float()), torch.tensor(rows)) / BATCH_SIZE])
        if monotonic() - saved_at > CHECKPOINT_SECONDS:
            task.checkpoint.parent.mkdir(parents=True, exist_ok=True)
            torch.save(
                (step, trained.state_dict(), descent.state_dict()),
                draft := task.checkpoint.with_suffix(".next"),
            )
            draft.replace(task.checkpoint)
            saved_at = monotonic()
        task.progress(step / len(batches))
    head.cpu()
    return Encoder(model)


def _resume(checkpoint: Path, trained: nn.Module, descent: Descent) -> int:
    """How many steps a killed run had taken."""
    if not checkpoint.exists():
        return 0
    step, weights, moments = torch.load(checkpoint, "cpu", weights_only=True)
    trained.load_state_dict(weights)
    descent.resume(moments, step)
    return int(step)


def _encoder_group(model: nn.Module) -> dict[str, Any]:
    """Everything but the token tables: they are half of a small encoder, and a batch touches few rows."""
    for module in model.modules():
        if isinstance(module, nn.Embedding):
            module.requires_grad_(False)
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    size = sum(parameter.numel() for parameter in parameters)
    return {
        "params": parameters,
        "lr": _ENCODER_RATE * (_REFERENCE_SIZE / max(size, _REFERENCE_SIZE)) ** 0.75,
    }


def length_batches(texts: Sequence[str], epochs: int, seed: int) -> Iterator[NDArray[np.int64]]:
    """Shuffled batches of texts of similar length, which need little padding."""
    random = np.random.default_rng(seed)
    lengths = np.array([len(re.findall(r"\w{1,8}|\S", text)) for text in texts])
    windows = np.arange(len(texts)) // (_SORTED_BATCHES * BATCH_SIZE)
    for _ in range(epochs):
        shuffled = random.permutation(len(texts))
        rows = shuffled[np.lexsort((lengths[shuffled], windows))]
        for start in random.permutation(np.arange(0, len(rows), BATCH_SIZE)):
            yield rows[start : start + BATCH_SIZE]


def rate_factor(step: int, steps: int) -> float:
    return min((step + 1) / (_WARM_UP * steps + 1), (steps - step) / ((1 - _WARM_UP) * steps))


def _has_bfloat16(encoder: Encoder) -> bool:
    if encoder.device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return encoder.dtype == torch.bfloat16
