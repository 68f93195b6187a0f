"""Log-odds from a sentence's embedding alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mindsift.models.rankers import Matrix
from mindsift.models.rankers.similarity import unit_rows
from mindsift.models.zero_shot import heads, known_symptoms

_USUAL_ITEMS = 3  # The built-in examples count as so many items, when a questionnaire's centre is found.


@dataclass(frozen=True)
class KnownItems:
    """Items made of the symptoms that the encoder was tuned on.

    An item of several has the odds of them all.
    """

    items: Sequence[str]
    symptoms: Sequence[int]  # grouped by item
    first_symptom: Sequence[int]
    kind = "known"

    @classmethod
    def of(cls, symptoms: Mapping[str, Sequence[str]]) -> Self:
        known = known_symptoms()
        starts = np.cumsum([0, *map(len, symptoms.values())])[:-1].tolist()
        return cls(
            list(symptoms), [known.index(name) for names in symptoms.values() for name in names], starts
        )

    def score(self, texts: Sequence[str], embeddings: Matrix | None) -> Matrix:
        assert embeddings is not None
        return np.logaddexp.reduceat(self._linear("relevance", embeddings), self.first_symptom, axis=1)

    def presence(self, embeddings: Matrix) -> Matrix:
        relevance, stance = (self._linear(name, embeddings) for name in ("relevance", "stance"))
        # The log-odds of two things both holding.
        both = -np.logaddexp(np.logaddexp(-relevance, -stance), -relevance - stance)
        return np.logaddexp.reduceat(both, self.first_symptom, axis=1)

    def as_layer(self) -> Matrix:
        """The nearest thing to `score` that is linear: a row an item, with its bias last."""
        sizes = np.diff([*self.first_symptom, len(self.symptoms)])[:, None]
        layer = np.add.reduceat(heads()["relevance"][self.symptoms], self.first_symptom) / sizes
        layer[:, -1:] += 2 * np.log(sizes)
        return np.asarray(layer, np.float32)

    def _linear(self, head: str, embeddings: Matrix) -> Matrix:
        weights = heads()[head][self.symptoms]
        return np.asarray(unit_rows(embeddings) @ weights[:, :-1].T + weights[:, -1])


@dataclass(frozen=True)
class NewItems:
    """Items known only by a title and examples. What sets one apart from the others counts most."""

    items: Sequence[str]
    examples: Matrix  # grouped by item
    first_example: Sequence[int]
    directions: Matrix
    kind = "new"

    @classmethod
    def of(
        cls,
        titles: Mapping[str, str],
        examples: Mapping[str, Sequence[str]],
        encode: Callable[[list[str]], Matrix],
        usual: Callable[[], Sequence[str]],
    ) -> Self:
        """`usual` gives sentences of the sort that examples are, for a questionnaire with few items to
        differ from.
        """
        starts = np.cumsum([0, *map(len, examples.values())])[:-1]
        own = unit_rows(encode([text for texts in examples.values() for text in texts]))
        means = unit_rows(np.add.reduceat(own, starts))
        named, others = unit_rows(encode(list(titles.values()))), unit_rows(encode(list(usual())))

        def apart(vectors: Matrix) -> Matrix:
            centre = (vectors.sum(axis=0) + _USUAL_ITEMS * others.mean(axis=0)) / (
                len(vectors) + _USUAL_ITEMS
            )
            return unit_rows(np.asarray(vectors - centre, np.float32))

        return cls(
            list(examples), own, starts.tolist(), unit_rows(apart(means) + apart(named) / np.float32(2))
        )

    def features(self, embeddings: Matrix) -> Matrix:
        """By sentence and item: how far it lies in the item's direction, and how near its nearest example."""
        units = unit_rows(embeddings)
        nearest = np.maximum.reduceat(units @ self.examples.T, self.first_example, axis=1)
        return np.stack([units @ self.directions.T, nearest], axis=-1)

    def score(self, texts: Sequence[str], embeddings: Matrix | None) -> Matrix:
        assert embeddings is not None
        return self._linear("new.relevance", embeddings)

    def presence(self, embeddings: Matrix) -> Matrix:
        return self._linear("new.presence", embeddings)

    def as_layer(self) -> Matrix:
        along, near, bias = heads()["new.relevance"]
        weights = along * self.directions + near * unit_rows(
            np.add.reduceat(self.examples, self.first_example)
        )
        return np.column_stack([weights, np.full(len(weights), bias)])

    def _linear(self, head: str, embeddings: Matrix) -> Matrix:
        return np.asarray(self.features(embeddings) @ heads()[head][:-1] + heads()[head][-1])


def strength(kind: str, embeddings: Matrix) -> Matrix:
    """How strongly each sentence has the symptoms that it affirms: 0 is long past, 1 plainly there, 2
    extreme.
    """
    weights = heads()[f"{kind}.strength"]
    return np.asarray((unit_rows(embeddings) @ weights[:-1] + weights[-1]).clip(0, 2))


type FirstPass = KnownItems | NewItems
