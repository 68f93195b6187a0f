"""The models of Rao et al. (2020) that learn their word vectors, each as its two levels."""

from abc import abstractmethod
from typing import ClassVar

from mindsift.models.users.base import Hyperparameters
from mindsift.models.users.neural.convolutions import Convolution, StridedConvolution
from mindsift.models.users.neural.hierarchy import Embedded, word_embedding
from mindsift.models.users.neural.inputs import TreeInput
from mindsift.models.users.neural.model import NeuralModel
from mindsift.models.users.neural.recurrences import Cell, Recurrent
from mindsift.models.users.neural.sequences import Level
from mindsift.models.users.neural.trees import ChildSumTrees


class WordModel(NeuralModel):
    """Learned word vectors, then `level` over the words and, unless overridden, again over the posts."""

    defaults: ClassVar[Hyperparameters] = {**NeuralModel.defaults, "embedding": 50}

    @abstractmethod
    def level(self, inputs: int) -> Level: ...

    def user_level(self, inputs: int) -> Level:
        return self.level(inputs)

    def levels(self) -> tuple[Level, Level]:
        width = self.hyperparameters["embedding"]
        post_level = Embedded(word_embedding(self.input.size, width), self.level(width))
        return post_level, self.user_level(post_level.width)


class SglCnn(WordModel):
    defaults: ClassVar[Hyperparameters] = {
        **WordModel.defaults,
        "widths": [2, 3, 4, 5, 6],
        "kernels": 30,
        "gates": [3],
    }
    cpu_rows = 16_000

    def level(self, inputs: int) -> Level:
        chosen = self.hyperparameters
        return Convolution(inputs, chosen["widths"], chosen["kernels"], chosen["gates"])


class MglCnn(SglCnn):
    defaults: ClassVar[Hyperparameters] = {**SglCnn.defaults, "gates": [1, 3, 5]}


class UserCnn(WordModel):
    defaults: ClassVar[Hyperparameters] = {**WordModel.defaults, "kernels": 25, "window": 15, "dense": 50}

    def level(self, inputs: int) -> Level:
        return Convolution(inputs, widths=[3], kernels=self.hyperparameters["kernels"], gates=[], slope=0)

    def user_level(self, inputs: int) -> Level:
        chosen = self.hyperparameters
        return StridedConvolution(inputs, chosen["window"], chosen["kernels"], chosen["dense"])


class Lstm(WordModel):
    defaults: ClassVar[Hyperparameters] = {**WordModel.defaults, "hidden": 64}
    cell: ClassVar[Cell] = "lstm"
    both_ways = False
    attend = False

    def level(self, inputs: int) -> Level:
        hidden = self.hyperparameters["hidden"]
        return Recurrent(self.cell, inputs, hidden, both_ways=self.both_ways, attend=self.attend)


class BiLstm(Lstm):
    both_ways = True


class CifgLstm(Lstm):
    cell = "cifg"


class LstmAttention(Lstm):
    attend = True


class GruAttention(LstmAttention):
    cell = "gru"


class BiLstmAttention(LstmAttention):
    both_ways = True


class TreeLstm(Lstm):
    reads = TreeInput

    def levels(self) -> tuple[Level, Level]:
        trees = ChildSumTrees(
            self.input.size, self.hyperparameters["embedding"], self.hyperparameters["hidden"]
        )
        return trees, self.user_level(trees.width)
