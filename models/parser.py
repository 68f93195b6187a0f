"""Dependency trees from Stanza's own models and decoder, fed in the way that they run fastest."""

import gc
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import pyarrow as pa
import stanza
import torch
from stanza.resources.common import DEFAULT_MODEL_DIR

from mindsift.models.errors import InputError
from mindsift.models.hardware import pick_device
from mindsift.models.stanza_shortcuts import install_shortcuts

PROCESSORS = "tokenize,pos,lemma,depparse"  # Stanza adds `mwt` where the model has it.

# Memory is quadratic in a sentence's length, so a longer one is parsed in pieces.
MAX_SENTENCE_WORDS = 200
# Under a cap on tokens, text is cut at this many characters a token even if it has no spaces.
MAX_CHARACTERS_PER_TOKEN = 100
# Stanza's search for addresses is quadratic in a run without spaces, so a space goes into long ones.
LONG_RUN = re.compile(r"\S{300}(?=\S)")
# Stanza's annotations take about 2 kB a word, so only this much text is held in that form at once.
CHUNK_CHARACTERS = 500_000
# A batch is padded to its longest sentence and scored pair by pair: on a CPU, it should fit the cache.
BATCH_WORDS = {"cpu": 1000, "cuda": 5000}

TREES = pa.schema(
    {
        "post": pa.int64(),
        "sentence": pa.int32(),
        "words": pa.list_(pa.string()),
        "heads": pa.list_(pa.int16()),
        "deprels": pa.list_(pa.string()),
    }
)

Sentence = tuple[str, ...]


class Parser:
    """The English model in a Stanza folder, on the GPU if there is one."""

    def __init__(self, folder: Path) -> None:
        logging.getLogger("stanza").setLevel(logging.CRITICAL)  # Its warnings quote the text.
        device, _ = pick_device()
        try:
            self._pipeline = stanza.Pipeline(
                "en",
                dir=str(folder),
                processors=PROCESSORS,
                download_method=None,
                device=device,
                pos_batch_maximum_tokens=BATCH_WORDS[device.type],
                depparse_batch_size=BATCH_WORDS[device.type],
            )
        except Exception as error:  # A missing or damaged file surfaces as any of a dozen types.
            raise InputError(f"{folder}: not a usable Stanza model folder for English: {error}") from error
        if "depparse" not in self._pipeline.processors:
            raise InputError(f"{folder}: its resources.json lists no English dependency parser")
        install_shortcuts(self._pipeline, device)

    def parse(self, texts: Sequence[str], max_tokens: int | None = None) -> pa.Table:
        """A row for each sentence within each text's first `max_tokens` words; `post` is the text's position.

        `sentence` counts from 0. `heads` count from 1, with 0 for the root. A text without words has no row.
        """
        clipped = [_clip(text, max_tokens) for text in texts]
        tables = [TREES.empty_table()]
        for posts in _chunks(clipped):
            try:
                with torch.inference_mode(), _collector_paused():
                    split = self._split([clipped[post] for post in posts], max_tokens)
                    trees = self._parse_sentences({words for sentences in split for words in sentences})
            except (ValueError, AssertionError, LookupError) as error:
                raise InputError(f"Stanza failed on a post with {type(error).__name__}") from None
            rows = [
                {"post": post, "sentence": number, **trees[words]}
                for post, sentences in zip(posts, split, strict=True)
                for number, words in enumerate(sentences)
            ]
            tables.append(pa.Table.from_pylist(rows, TREES))
        return pa.concat_tables(tables)

    def _split(self, texts: list[str], max_tokens: int | None) -> list[list[Sentence]]:
        spaced = [LONG_RUN.sub(r"\g<0> ", text) for text in texts]
        documents = self._pipeline.bulk_process(spaced, processors="tokenize")
        return [list(_sentences(document, max_tokens)) for document in documents]

    def _parse_sentences(self, distinct: set[Sentence]) -> dict[Sentence, dict[str, Sequence[object]]]:
        sentences = sorted(distinct, key=lambda words: (len(words), words))
        if not sentences:
            return {}
        document = stanza.Document(
            [[{"id": number, "text": word} for number, word in enumerate(words, 1)] for words in sentences]
        )
        parsed = self._pipeline.process(document, processors="pos,lemma,depparse")
        return {
            words: {
                "words": words,
                "heads": [word.head for word in sentence.words],
                "deprels": [word.deprel for word in sentence.words],
            }
            for words, sentence in zip(sentences, parsed.sentences, strict=True)
        }


@lru_cache(maxsize=1)
def load_parser(folder: Path, revision: str = "") -> Parser:
    """The parser in that folder, shared by the whole process until `revision` changes."""
    return Parser(folder)


def download_official_model() -> Path:
    """Stanza's own model folder, after fetching whatever it lacks of the English parser."""
    try:
        stanza.download(
            "en", DEFAULT_MODEL_DIR, processors=PROCESSORS, download_json=False, logging_level="ERROR"
        )
    except Exception as error:  # The type depends on the HTTP client that Stanza picks.
        raise InputError(
            f"{DEFAULT_MODEL_DIR}: cannot download Stanza's English model: {error}\n"
            "To use a model that you already have, pass --stanza-dir"
        ) from error
    return Path(DEFAULT_MODEL_DIR)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Stanza makes several objects a word, and scanning them again and again takes an eighth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _clip(text: str, max_tokens: int | None) -> str:
    """The start of the text, with a few words to spare so that the last token is split in its context."""
    if max_tokens is None:
        return text
    text = text.lstrip()[: max_tokens * MAX_CHARACTERS_PER_TOKEN]
    kept = max_tokens + 10
    return text[: len(text) - sum(map(len, text.split(maxsplit=kept)[kept:]))]


def _chunks(texts: Sequence[str]) -> Iterator[list[int]]:
    """The positions of the texts that are not blank, in runs of about CHUNK_CHARACTERS."""
    chunk: list[int] = []
    size = 0
    for position, text in enumerate(texts):
        if text.strip():
            chunk.append(position)
            size += len(text)
        if size >= CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _sentences(document: stanza.Document, max_tokens: int | None) -> Iterator[Sentence]:
    remaining = document.num_words if max_tokens is None else max_tokens
    for sentence in document.sentences:
        words = tuple(word.text for word in sentence.words[:remaining])
        remaining -= len(words)
        for start in range(0, len(words), MAX_SENTENCE_WORDS):
            yield words[start : start + MAX_SENTENCE_WORDS]
