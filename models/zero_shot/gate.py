"""A glance at a sentence's tokens, which tells whether it could be about a symptom at all."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding_bag, layer_norm

from mindsift.models.encoder import Encoder
from mindsift.models.zero_shot import heads, known_symptoms

_BLOCK = 8192


def token_table(token_vectors: Tensor, weights: Mapping[str, Any]) -> Tensor:
    return torch.relu(layer_norm(token_vectors, token_vectors.shape[1:]) @ weights["gate.tokens"])


def gate_logits(table: Tensor, ids: Tensor, starts: Tensor, weights: Mapping[str, Any]) -> Tensor:
    """By sentence and symptom, from the strongest and the mean of each feature over its tokens."""
    pooled = torch.cat([embedding_bag(ids, table, starts, mode=mode) for mode in ("max", "mean")], dim=1)
    hidden = torch.relu(pooled @ weights["gate.hidden"][:-1] + weights["gate.hidden"][-1])
    logits: Tensor = hidden @ weights["gate.output"][:-1] + weights["gate.output"][-1]
    return logits


def as_bags(tokens: pa.LargeListArray) -> tuple[Tensor, Tensor]:
    starts = tokens.offsets.to_numpy()[:-1]
    return torch.tensor(tokens.flatten().to_numpy()).long(), torch.tensor(starts - starts[:1])


@torch.inference_mode()
def gate_scores(encoder: Encoder, texts: pa.Array, symptoms: Sequence[str]) -> NDArray[np.float32]:
    """The log-odds that each text is about any of the symptoms."""
    assert encoder.tokeniser
    weights = {name: torch.tensor(array) for name, array in heads().items() if name.startswith("gate.")}
    table, tokens = token_table(torch.tensor(encoder.token_vectors()), weights), encoder.tokeniser(texts)
    columns = [at for at, name in enumerate(known_symptoms()) if name in symptoms]
    blocks = [
        gate_logits(table, *as_bags(tokens[start : start + _BLOCK]), weights)[:, columns].logsumexp(dim=1)
        for start in range(0, len(texts), _BLOCK)
    ]
    return torch.cat(blocks).numpy()


def passes_gate(encoder: Encoder, texts: pa.Array, symptoms: Sequence[str]) -> NDArray[np.bool_]:
    return np.asarray(gate_scores(encoder, texts, symptoms) > heads()["gate.floor"][0])
