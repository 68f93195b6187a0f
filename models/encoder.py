"""The one sentence encoder of the product."""

import copy
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer

from mindsift.models.hardware import pick_device

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


class EncoderUnavailable(OSError):
    """The name or folder gives no model that can be loaded safely."""


class Encoder:
    """Embeds texts with a sentence-transformers model, whose weights must not change afterwards."""

    def __init__(self, model: SentenceTransformer) -> None:
        self.device, self.dtype = pick_device()
        self.model = model.to(self.device).eval()
        self.width: int = model.get_embedding_dimension()

    def encode(self, texts: Sequence[str], *, exact: bool = False) -> NDArray[np.float32]:
        """One row a text, computed in the hardware's fastest precision or, if `exact`, in float32."""
        model = self.model if exact else self._fast_model
        return np.asarray(model.encode(list(texts)), dtype=np.float32).reshape(len(texts), self.width)

    @cached_property
    def _fast_model(self) -> SentenceTransformer:
        return self.model if self.dtype == torch.float32 else copy.deepcopy(self.model).to(self.dtype)


@lru_cache(maxsize=3)
def load_encoder(name_or_folder: str = DEFAULT_ENCODER) -> Encoder:
    """The encoder of that name, shared by the whole process: copy its model before training it."""
    options = {"device": "cpu", "trust_remote_code": False, "model_kwargs": {"dtype": torch.float32}}
    try:
        try:
            return Encoder(SentenceTransformer(name_or_folder, local_files_only=True, **options))
        except OSError:
            return Encoder(SentenceTransformer(name_or_folder, **options))
    except (OSError, ValueError) as error:
        raise EncoderUnavailable(f"{name_or_folder}: cannot load this encoder: {error}") from error
