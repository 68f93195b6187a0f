"""An entailment model that reads a sentence beside an item: is the symptom affirmed, denied, or not the
writer's?
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from huggingface_hub import try_to_load_from_cache
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils.logging import disable_progress_bar

from mindsift.models.adapters import apply_adapter, base_of
from mindsift.models.errors import InputError
from mindsift.models.hardware import pick_device
from mindsift.models.rankers import Matrix
from mindsift.models.zero_shot import READER

DENIED, PRESENT, NEITHER = range(3)  # The model's contradiction, entailment and neutral.
LONGEST_PAIR = 256  # tokens


class Reader:
    def __init__(self, name: str) -> None:
        disable_progress_bar()
        try:
            self.model = _load(AutoModelForSequenceClassification, name).float().eval()
            self.tokeniser = AutoTokenizer.from_pretrained(name, local_files_only=_has_tokeniser(name))
        except (OSError, ValueError) as error:
            raise InputError(f"{name}: cannot load the reader of `zero-shot`: {error}") from error
        self._positions = self.model.deberta.encoder.rel_embeddings.weight.data

    def tokens(self, texts: Sequence[str], statements: Sequence[str]) -> list[list[int]]:
        return list(
            self.tokeniser(list(texts), list(statements), truncation=True, max_length=LONGEST_PAIR)[
                "input_ids"
            ]
        )

    @torch.inference_mode()
    def read(self, texts: Sequence[str], statements: Sequence[str]) -> Matrix:
        """For each pair, the log-odds of relevance and of presence.

        Batches are of one length, so none is padded.
        """
        logits = np.empty((len(texts), 3), np.float32)
        tokens = self.tokens(texts, statements) if len(texts) else []
        lengths = np.fromiter(map(len, tokens), int)
        batch_tokens = 32_768 if self.model.device.type == "cuda" else 1024
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            self._reach(length)
            for batch in np.array_split(rows, -(-len(rows) * length // batch_tokens)):
                ids = torch.tensor([tokens[row] for row in batch], device=self.model.device)
                logits[batch] = self.model(input_ids=ids).logits.cpu().numpy()
        denied, present, neither = logits.T
        return np.column_stack(
            [np.logaddexp(denied, present) - neither, present - np.logaddexp(denied, neither)]
        )

    def _reach(self, length: int) -> None:
        """DeBERTa projects 512 relative positions in every layer, a third of its time, though few can
        occur.
        """
        encoder, middle = self.model.deberta.encoder, len(self._positions) // 2
        span = int(length) if length <= middle // 2 else middle  # Further ones share their vectors.
        encoder.rel_embeddings.weight.data = self._positions[middle - span : middle + span].to(
            self.model.device
        )
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = span


def _has_tokeniser(name: str) -> bool:
    """Offline and without this file, one would be made up of the special tokens alone."""
    return isinstance(try_to_load_from_cache(name, "tokenizer.json"), str)


def _load(kind: Any, name: str) -> Any:
    try:
        return kind.from_pretrained(name, local_files_only=True)
    except OSError, ValueError:
        return kind.from_pretrained(name)


def load_reader() -> Reader:
    return _tuned_reader(pick_device()[0])


@lru_cache(maxsize=1)
def _tuned_reader(device: torch.device) -> Reader:
    reader = Reader(base_of(READER) or "")
    apply_adapter(reader.model, READER)
    reader.model.to(device)
    return reader
