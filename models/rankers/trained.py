"""What every recipe trains: a network over embeddings, a lexical scorer, or the sum of both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mindsift.models.rankers import Matrix
from mindsift.models.rankers.lexical import LexicalScorer
from mindsift.models.rankers.similarity import unit_rows
from mindsift.models.tfidf import TfIdf

Layer = tuple[Matrix, Matrix]  # weights (inputs × outputs) and bias


@dataclass(frozen=True)
class TrainedRanker:
    items: Sequence[str]
    layers: Sequence[Layer] = ()  # applied to unit embeddings, with ReLU in between
    lexical: LexicalScorer | None = None

    def score(self, texts: Sequence[str], embeddings: Matrix | None) -> Matrix:
        logits = np.zeros((len(texts), len(self.items)), dtype=np.float32)
        if self.layers:
            assert embeddings is not None
            logits += self._network(embeddings)
        if self.lexical and len(texts):
            logits += self.lexical(texts)
        return logits

    def _network(self, embeddings: Matrix) -> Matrix:
        *hidden, (output_weights, output_bias) = self.layers
        activations = unit_rows(embeddings)
        for weights, bias in hidden:
            activations = np.maximum(activations @ weights + bias, 0)
        return activations @ output_weights + output_bias

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays: dict[str, NDArray[Any]] = {}
        for depth, (weights, bias) in enumerate(self.layers):
            arrays |= {f"layer.{depth}.weights": weights, f"layer.{depth}.bias": bias}
        if lexical := self.lexical:
            arrays |= {"lexical.terms": lexical.tfidf.kept, "lexical.idf": lexical.tfidf.rarity}
            arrays |= {"lexical.stems": np.array([lexical.stems])}
            arrays |= {"lexical.weights": lexical.weights, "lexical.bias": lexical.bias}
        return arrays

    @classmethod
    def from_arrays(cls, items: Sequence[str], arrays: Mapping[str, NDArray[Any]]) -> Self:
        n_layers = sum(name.startswith("layer.") for name in arrays) // 2
        layers = [(arrays[f"layer.{n}.weights"], arrays[f"layer.{n}.bias"]) for n in range(n_layers)]
        lexical = None
        if "lexical.terms" in arrays:
            tfidf, stems = (
                TfIdf(arrays["lexical.terms"], arrays["lexical.idf"]),
                bool(arrays["lexical.stems"][0]),
            )
            lexical = LexicalScorer(tfidf, stems, arrays["lexical.weights"], arrays["lexical.bias"])
        return cls(items, layers, lexical)
