"""Texts to token ids in bulk, as Arrow lists."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer
from tokenizers import Tokenizer
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer

_AWKWARD_TEXTS = ["", " Café’s  [SEP] UN\x0bseen,\n<3 中文 ", "far too long " * 3000]
_REMEMBERED_WORDS = 1 << 19
_TOKEN_LISTS = pa.large_list(pa.int32())


class BulkTokeniser:
    """Gives the ids that the model's own tokeniser would, less the marks around each text."""

    def __init__(self, model: SentenceTransformer) -> None:
        self._backend = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
        self._backend.no_padding()
        self._backend.no_truncation()
        marked = self._backend.encode("a")
        start = marked.special_tokens_mask.index(0)
        self.opening: list[int] = marked.ids[:start]
        self.closing: list[int] = marked.ids[start + marked.special_tokens_mask.count(0) :]
        self.prompt: str = model.prompts.get(model.default_prompt_name) or ""
        features = model.preprocess(["a"], prompt=self.prompt)
        # What the model needs beside the ids, such as the length of the prompt.
        self.extras = {name: value for name, value in features.items() if isinstance(value, str | int)}
        self._limit = min(model.max_seq_length, 1 << 30) - len(self.opening) - len(self.closing)
        self._split_word = lru_cache(_REMEMBERED_WORDS)(self._split)
        self._words_are_independent = (
            isinstance(self._backend.pre_tokenizer, BertPreTokenizer)
            and isinstance(self._backend.normalizer, BertNormalizer)
            and not any(" " in token.content for token in self._backend.get_added_tokens_decoder().values())
        )

    def __call__(self, texts: pa.Array) -> pa.LargeListArray:
        if self.prompt:
            texts = pc.binary_replace_slice(texts, 0, 0, self.prompt)
        if self._words_are_independent:
            tokens = self._word_by_word(texts)
        else:
            tokens = pa.array([self._split(text) for text in texts.to_pylist()], _TOKEN_LISTS)
        too_long = lengths(tokens).max(initial=0) > self._limit
        return pc.list_slice(tokens, 0, self._limit) if too_long else tokens

    def _word_by_word(self, texts: pa.Array) -> pa.LargeListArray:
        """Most words repeat, so split each distinct one once and copy its pieces."""
        sentences = pc.split_pattern(texts, " ")
        words = sentences.values.dictionary_encode()
        distinct = [self._split_word(word) for word in words.dictionary.to_pylist()]
        pieces = pa.array(distinct, _TOKEN_LISTS).take(words.indices)
        return pa.LargeListArray.from_arrays(pieces.offsets.take(sentences.offsets), pieces.values)

    def _split(self, text: str) -> tuple[int, ...]:
        return tuple(self._backend.encode(text, add_special_tokens=False).ids)


def bulk_tokeniser(model: SentenceTransformer) -> BulkTokeniser | None:
    """None for a model that takes more than plain token ids, such as a chat template or a router."""
    if [type(module) for module in model][:2] != [Transformer, Pooling]:
        return None
    if not hasattr(model.tokenizer, "backend_tokenizer"):
        return None
    tokeniser = BulkTokeniser(model)
    for text, ids in zip(_AWKWARD_TEXTS, tokeniser(pa.array(_AWKWARD_TEXTS)).to_pylist(), strict=True):
        features = model.preprocess([text], prompt=tokeniser.prompt)
        marked = tokeniser.opening + ids + tokeniser.closing
        if not marked or features["input_ids"].tolist() != [marked]:
            return None
        if np.any(np.asarray(features.get("token_type_ids", 0))):
            return None
    return tokeniser


def lengths(tokens: pa.LargeListArray) -> NDArray[np.int64]:
    return np.asarray(np.diff(tokens.offsets.to_numpy()), dtype=np.int64)
