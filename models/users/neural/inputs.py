"""What a network reads of a post: its words, its dependency trees, or a frozen encoder's vector."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from mindsift.models.users.base import Setup, UserBatch, Users
from mindsift.models.users.neural.store import Piece, Store
from mindsift.models.users.neural.vocabulary import (
    Integers,
    Vocabulary,
    Words,
    first_rows,
    normalise,
    runs,
    tokenise,
)

VOCABULARY_SIZE = 50_000


class Input(ABC):
    def __init__(self, setup: Setup) -> None:
        self.setup, self.cap = setup, setup.reading.max_tokens
        self.vocabulary = Vocabulary([])

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of words known, or the width of a vector."""

    @abstractmethod
    def pieces(self, users: Users) -> Iterator[Piece]: ...

    def words(self, users: Users) -> Iterator[Words]:
        return iter(())

    def fit(self, train: Users) -> None:
        self.vocabulary = train.remember(
            (type(self), self.cap), lambda: Vocabulary.most_frequent(self.words(train), VOCABULARY_SIZE)
        )

    def store(self, users: Users) -> Store:
        def write() -> Store:
            if self.setup.scratch and users.name:
                return Store.lasting(self.pieces(users), self.setup.scratch / users.name)
            return Store.temporary(self.pieces(users), self.setup.scratch)

        return users.remember((type(self), self.cap, self.setup.encoder, *self.vocabulary.words), write)

    def save(self, folder: Path) -> None:
        (folder / "vocabulary.json").write_text(json.dumps(self.vocabulary.words))

    def load(self, folder: Path) -> None:
        self.vocabulary = Vocabulary(json.loads((folder / "vocabulary.json").read_text()))


class WordInput(Input):
    @property
    def size(self) -> int:
        return len(self.vocabulary)

    def words(self, users: Users) -> Iterator[Words]:
        return (tokenise(batch.posts["text"], self.cap) for batch in users.batches())

    def pieces(self, users: Users) -> Iterator[Piece]:
        for batch in users.batches():
            words = tokenise(batch.posts["text"], self.cap)
            yield Piece(self.vocabulary.numbers(words)[:, None], words.lengths, batch.counts)


class TreeInput(WordInput):
    def words(self, users: Users) -> Iterator[Words]:
        return (self._parsed(batch)[0] for batch in users.batches(trees=True))

    def pieces(self, users: Users) -> Iterator[Piece]:
        for batch in users.batches(trees=True):
            words, to_head = self._parsed(batch)
            rows = np.stack([self.vocabulary.numbers(words), to_head], axis=1, dtype=np.int32)
            yield Piece(rows, words.lengths, batch.counts)

    def _parsed(self, batch: UserBatch) -> tuple[Words, Integers]:
        """The parser's words, and the distance to each one's head: 0 for a root, or if the cap cut it off."""
        if batch.trees is None:
            raise ValueError("tree-lstm needs parsed posts")
        sentences = pc.list_value_length(batch.trees["heads"]).to_numpy().astype(np.int64)
        heads = pc.list_flatten(batch.trees["heads"]).to_numpy()
        to_head = np.where(heads == 0, 0, heads - runs(np.ones_like(sentences), sentences))
        whole = np.bincount(batch.trees["post"].to_numpy(), sentences, len(batch.posts)).astype(np.int64)
        kept, lengths = first_rows(whole, self.cap)
        to_head = to_head[kept]
        to_head[runs(np.zeros_like(lengths), lengths) + to_head >= self.cap] = 0
        distinct = pc.list_flatten(batch.trees["words"]).combine_chunks().dictionary_encode()
        return Words(normalise(distinct.dictionary), distinct.indices.to_numpy()[kept], lengths), to_head
