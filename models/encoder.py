"""The one sentence encoder of the product: the library's own model, run without padding."""

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers.utils.logging import disable_progress_bar

from mindsift.models.adapters import apply_adapter, base_of
from mindsift.models.encoder_files import complete_settings
from mindsift.models.errors import InputError
from mindsift.models.fused_layers import fused_copy
from mindsift.models.hardware import pick_device
from mindsift.models.recipes import DEFAULT_ENCODER
from mindsift.models.tokens import bulk_tokeniser, lengths

# On a GPU, transformers would otherwise download compiled kernels and run them.
os.environ["USE_HUB_KERNELS"] = "NO"

# A CPU is fastest while a batch stays in its caches, a GPU when it has enough work to hide Python.
_TOKENS_A_THREAD = 1024
_MAX_BATCH_TOKENS = 131_072
_BLOCK_ROWS = 16_384
# cuDNN is left out: it plans anew for every shape, and our batches come in hundreds.
_ATTENTION = [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.FLASH_ATTENTION, SDPBackend.MATH]


class Encoder:
    """Embeds texts with a sentence-transformers model, whose weights must not change afterwards."""

    def __init__(self, model: SentenceTransformer) -> None:
        self.device, self.dtype = pick_device()
        self.model = model.to(self.device).eval()
        self.width: int = model.get_embedding_dimension()
        self.tokeniser = bulk_tokeniser(model)
        self._tokens_that_fit = _MAX_BATCH_TOKENS
        self._transformers: dict[torch.dtype, torch.nn.Module] = {}

    @property
    def is_exact(self) -> bool:
        """Whether even its fastest precision is float32."""
        return self.dtype == torch.float32 or self.tokeniser is None

    @property
    def _batch_tokens(self) -> int:
        if self.device.type == "cuda":
            return self._tokens_that_fit
        return min(self._tokens_that_fit, _TOKENS_A_THREAD * torch.get_num_threads())

    def encode(self, texts: Sequence[str], *, exact: bool = False) -> NDArray[np.float32]:
        """One row a text, computed in the hardware's fastest precision or, if `exact`, in float32."""
        if self.tokeniser is not None:
            return self.encode_tokens(self.tokeniser(pa.array(texts, pa.large_string())), exact=exact)
        while True:
            batch_size = max(1, self._batch_tokens // 256)
            try:
                padded = self.model.encode(list(texts), batch_size=batch_size, show_progress_bar=False)
                return np.asarray(padded, dtype=np.float32).reshape(len(texts), self.width)
            except torch.OutOfMemoryError:
                if batch_size == 1:
                    raise
                self._tokens_that_fit = self._batch_tokens // 2

    def encode_blocks(
        self, texts: pa.Array, *, exact: bool = False
    ) -> Iterator[tuple[NDArray[np.int64], NDArray[np.float32]]]:
        """Row numbers and their embeddings, shortest texts first: full batches in bounded memory."""
        tokens = self.tokeniser(texts) if self.tokeniser else None
        order = np.argsort(pc.binary_length(texts).to_numpy() if tokens is None else lengths(tokens))
        for start in range(0, len(order), _BLOCK_ROWS):
            rows = order[start : start + _BLOCK_ROWS]
            if tokens is None:
                yield rows, self.encode(texts.take(rows).to_pylist(), exact=exact)
            else:
                yield rows, self.encode_tokens(tokens.take(rows), exact=exact)

    @torch.inference_mode()
    def encode_tokens(self, tokens: pa.LargeListArray, *, exact: bool = False) -> NDArray[np.float32]:
        """Like `encode`, from the output of `tokeniser`."""
        dtype = torch.float32 if exact else self.dtype
        if dtype not in self._transformers:
            self._transformers[dtype] = fused_copy(self.model[0], self.device, dtype)
        embeddings = torch.empty(len(tokens), self.width, device=self.device)
        for rows, ids in self._equal_lengths(tokens):
            while len(rows):
                batch_size = min(len(rows), max(1, self._batch_tokens // ids.shape[1]))
                try:
                    embeddings[rows[:batch_size]] = self._embed(ids[:batch_size], dtype)
                    rows, ids = rows[batch_size:], ids[batch_size:]
                except torch.OutOfMemoryError:
                    if batch_size == 1:
                        raise
                    self._tokens_that_fit = batch_size * ids.shape[1] // 2
        if dtype == torch.float16 and not embeddings.sum().isfinite():  # Some models overflow.
            self.dtype = torch.float32
            return self.encode_tokens(tokens)
        return embeddings.cpu().numpy()

    def count_cut(self, texts: pa.Array) -> int:
        """How many of the texts go on past what the model reads."""
        limit = min(self.model.max_seq_length or 1 << 30, 1 << 30)
        long = texts.filter(pc.greater(pc.binary_length(texts), limit - 2)).to_pylist()  # A token has a byte.
        if not long or not callable(self.model.tokenizer):
            return 0
        return sum(len(ids) > limit for ids in self.model.tokenizer(long, verbose=False)["input_ids"])

    def token_vectors(self) -> NDArray[np.float32]:
        """The vector that the model starts from for each token id."""
        return np.asarray(self.model[0].model.get_input_embeddings().weight.detach().cpu())

    def _equal_lengths(self, tokens: pa.LargeListArray) -> Iterator[tuple[Tensor, Tensor]]:
        """For each length, the rows that have it and their ids. All are sent to the device at once."""
        assert self.tokeniser is not None
        order = np.argsort(lengths(tokens), kind="stable")
        rows = torch.tensor(order, device=self.device)
        ids = torch.tensor(tokens.take(order).flatten().to_numpy(), device=self.device).long()
        opening, closing = ids.new_tensor(self.tokeniser.opening), ids.new_tensor(self.tokeniser.closing)
        for length, count in enumerate(np.bincount(lengths(tokens)).tolist()):
            if count:
                words = ids[: count * length].view(count, length)
                yield (
                    rows[:count],
                    torch.cat([opening.expand(count, -1), words, closing.expand(count, -1)], 1),
                )
                rows, ids = rows[count:], ids[count * length :]

    def _embed(self, ids: Tensor, dtype: torch.dtype) -> Tensor:
        assert self.tokeniser is not None
        _, pooling, *head = self.model
        with sdpa_kernel(_ATTENTION, set_priority=True):
            features = pooling(self._transformers[dtype]({**self.tokeniser.extras, "input_ids": ids}))
        # Normalising in bfloat16 would alone put lengths off by 0.4%.
        features["sentence_embedding"] = features["sentence_embedding"].float()
        for module in head:
            features = module(features)
        embeddings: Tensor = features["sentence_embedding"]
        return embeddings[:, : self.width]


def load_encoder(name_or_folder: str = DEFAULT_ENCODER) -> Encoder:
    """The encoder of that name, shared by the whole process: copy its model before training it."""
    return _load(name_or_folder, pick_device()[0])


@lru_cache(maxsize=3)
def _load(name_or_folder: str, device: torch.device) -> Encoder:
    disable_progress_bar()
    options = {"device": "cpu", "trust_remote_code": False, "model_kwargs": {"dtype": torch.float32}}
    base = base_of(name_or_folder)
    name = base or name_or_folder
    try:
        complete_settings(name)
        try:
            model = SentenceTransformer(name, local_files_only=True, **options)
        except OSError:
            model = SentenceTransformer(name, **options)
        if base:
            apply_adapter(model[0].model, name_or_folder)
        # Without its files, a tokeniser is made up of the special tokens alone.
        if (marks := getattr(model.tokenizer, "all_special_ids", ())) and len(model.tokenizer) <= len(marks):
            raise OSError("its tokenizer files are missing")
        return Encoder(model)
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: cannot load this encoder: {error}") from error
