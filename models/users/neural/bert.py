"""bert-lstm: a frozen encoder's vector for each post, computed once, and an LSTM over them."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from torch import Tensor

from mindsift.models.encoder import load_encoder
from mindsift.models.recipes import DEFAULT_ENCODER
from mindsift.models.users.base import Hyperparameters, Users
from mindsift.models.users.neural.inputs import Input
from mindsift.models.users.neural.model import NeuralModel
from mindsift.models.users.neural.recurrences import Recurrent
from mindsift.models.users.neural.sequences import Level, Sequences
from mindsift.models.users.neural.store import Piece
from mindsift.models.users.neural.vocabulary import leading_chunks


class EncodedInput(Input):
    @property
    def encoder(self) -> str:
        return self.setup.encoder or DEFAULT_ENCODER

    @property
    def size(self) -> int:
        return load_encoder(self.encoder).width

    def pieces(self, users: Users) -> Iterator[Piece]:
        for batch in users.batches():
            chunks = leading_chunks(batch.posts["text"], self.cap)
            texts = pc.binary_join(chunks, pa.scalar(" ", pa.large_string())).to_pylist()
            vectors = load_encoder(self.encoder).encode(texts).astype(np.float16)
            yield Piece(vectors, np.ones(len(texts), np.int64), batch.counts)


class Frozen(Level):
    """Posts that a pretrained encoder has already turned into one row each."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width

    def forward(self, rows: Tensor, sequences: Sequences) -> Tensor:
        return rows.float()


class BertLstm(NeuralModel):
    defaults: ClassVar[Hyperparameters] = {**NeuralModel.defaults, "hidden": 64}
    reads = EncodedInput

    def levels(self) -> tuple[Level, Level]:
        return Frozen(self.input.size), Recurrent("lstm", self.input.size, self.hyperparameters["hidden"])

    def resources(self) -> dict[str, str]:
        return {"encoder": EncodedInput(self.setup).encoder}
