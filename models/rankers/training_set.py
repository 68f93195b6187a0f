"""Sentences with a label for each item, and the ways to divide them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mindsift.models.rankers import Matrix
from mindsift.models.ranking_metrics import ranking_metrics

RELEVANT, NOT_RELEVANT, UNJUDGED = 1, 0, -1

Mask = NDArray[np.bool_]


def background_size(n_judged: int) -> int:
    """How many ordinary pool sentences to add to the judged ones, which are all hard cases."""
    return max(1000, n_judged // 2)


@dataclass(frozen=True)
class TrainingSet:
    """No text occurs twice, so none can be on both sides of a split."""

    items: Sequence[str]
    texts: Sequence[str]
    labels: NDArray[np.int8]  # sentences × items

    @classmethod
    def from_judgments(cls, items: Sequence[str], sentences: pd.DataFrame, judgments: pd.DataFrame) -> Self:
        """Texts equal but for case and spacing become one row, relevant wherever one of them is.

        `sentences` has doc_id and text, judged or not; `judgments` has item, doc_id and relevant.
        """
        # Sorted, so that neither the order of a file nor the division into shards changes a model.
        sentences = sentences.sort_values("text", ignore_index=True)
        rows, _ = pd.factorize(sentences["text"].map(lambda text: " ".join(text.casefold().split())))
        texts = sentences["text"].groupby(rows).first().tolist()
        pairs = judgments.merge(pd.DataFrame({"doc_id": sentences["doc_id"], "row": rows}), on="doc_id")
        labels = np.full((len(texts), len(items)), UNJUDGED, dtype=np.int8)
        cells = pairs["row"].to_numpy(), pd.Index(items).get_indexer(pairs["item"])
        np.maximum.at(labels, cells, (pairs["relevant"] > 0).to_numpy(dtype=np.int8))
        return cls(items, texts, labels)

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def relevant(self) -> Mask:
        return np.asarray(self.labels == RELEVANT)

    @property
    def judged_rows(self) -> Mask:
        return np.asarray((self.labels != UNJUDGED).any(axis=1))

    def select(self, rows: Mask) -> Self:
        return replace(self, texts=list(compress(self.texts, rows)), labels=self.labels[rows])

    def with_examples(self, examples: Mapping[str, Sequence[str]]) -> Self:
        """Add each item's examples, as relevant to it and unjudged for the others."""
        texts = [text for item in self.items for text in examples[item]]
        own_item = np.eye(len(self.items), dtype=bool).repeat(
            [len(examples[item]) for item in self.items], axis=0
        )
        labels = np.where(own_item, RELEVANT, UNJUDGED).astype(np.int8)
        return replace(self, texts=[*self.texts, *texts], labels=np.concatenate([self.labels, labels]))

    def validation_rows(self, share: float, seed: int) -> Mask:
        """About `share` of the judged sentences, and of each item's relevant ones; each item keeps one."""
        relevant = self.relevant
        rarest_item = np.where(relevant, relevant.sum(axis=0), np.inf).argmin(axis=1)
        strata = np.where(relevant.any(axis=1), rarest_item, -1)
        random = np.random.default_rng(seed)
        held_out = np.zeros(len(self), dtype=bool)
        for stratum in np.unique(strata):
            rows = random.permutation(np.flatnonzero((strata == stratum) & self.judged_rows))
            held_out[rows[1:][: round(share * len(rows))]] = True
        return held_out

    def limit_negatives(self, rows: Mask, share: float, seed: int) -> Mask:
        """Thin `rows` until those relevant to no item make up at most `share` of them."""
        if share >= 1:
            return rows
        positive = rows & self.relevant.any(axis=1)
        negatives = np.random.default_rng(seed).permutation(np.flatnonzero(rows & ~positive))
        positive[negatives[: round(positive.sum() * share / (1 - share))]] = True
        return np.asarray(positive)

    def measure(self, scores: Matrix) -> dict[str, float]:
        """The mean ranking metrics of these sentences' scores, over the items that have a relevant one."""
        relevant = self.relevant
        run = self._pairs(np.broadcast_to(relevant.any(axis=0), relevant.shape), score=scores)
        means = ranking_metrics(run, self._pairs(relevant, relevant=relevant)).mean()
        return {metric: float(value) for metric, value in means.items()}

    def _pairs(self, chosen: Mask, **values: Mask | Matrix) -> pd.DataFrame:
        rows, columns = np.nonzero(chosen)
        keys = {"item": np.asarray(self.items)[columns], "doc_id": rows.astype(str)}
        return pd.DataFrame(keys | {name: matrix[chosen] for name, matrix in values.items()})
