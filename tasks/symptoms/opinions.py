"""For each sentence and item, how likely it is to be relevant, and the symptom to be present."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.special import expit

from mindsift.models.rankers import Matrix
from mindsift.models.zero_shot.blend import read_and_blend
from mindsift.models.zero_shot.first_pass import strength
from mindsift.tasks.encoders import open_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.spec import RankerSpec

# The reader is asked where the first pass is in doubt. A new item's first pass knows only the topic.
_DOUBTFUL = {"known": (-1.0, 1.2), "new": (-3.0, np.inf)}


class Opinions(NamedTuple):
    relevance: Matrix  # a probability, by sentence and item
    presence: Matrix
    strength: Matrix  # by sentence; 1 is a symptom that is plainly there


def check_ranker(spec: RankerSpec) -> None:
    if not (spec.folder or spec.kind):
        raise InputError(f"{spec.name} gives no probabilities; use zero-shot, or a trained ranker")


def opinions_of(spec: RankerSpec, texts: pa.Array) -> Opinions:
    """Copies of a text are read once."""
    distinct = texts.dictionary_encode()
    return Opinions(*(each[distinct.indices.to_numpy()] for each in _read(spec, distinct.dictionary)))


def _read(spec: RankerSpec, texts: pa.Array) -> Opinions:
    sentences, statements = texts.to_pylist(), [item.statement for item in spec.questionnaire.items]
    if not sentences:
        nothing = np.empty((0, len(statements)), np.float32)
        return Opinions(nothing, nothing, nothing[:, 0])
    embeddings = open_encoder(spec.encoder).encode(sentences) if spec.encoder else None
    scores = spec.load().score(sentences, embeddings)
    if spec.folder:
        # A trained ranker knows relevance alone, so the reader says whether the symptom is affirmed.
        from mindsift.models.zero_shot.reader import load_reader

        relevance, affirmed = expit(scores), np.ones_like(scores)
        if len(pairs := np.argwhere(relevance > 0.2)):
            read = load_reader().read(
                [sentences[row] for row, _ in pairs], [statements[at] for _, at in pairs]
            )
            affirmed[tuple(pairs.T)] = np.minimum(expit(read[:, 1]) / expit(read[:, 0]), 1)
        return Opinions(relevance, relevance * affirmed, np.ones(len(sentences), np.float32))
    assert embeddings is not None
    both, (low, high) = (
        np.stack([scores, spec.first_pass().presence(embeddings)], axis=-1),
        _DOUBTFUL[spec.kind],
    )
    rows, items = np.nonzero((both[..., 0] > low) & (both[..., 1] < high))
    both[rows, items] = read_and_blend(
        spec.kind, both[rows, items], [sentences[row] for row in rows], [statements[at] for at in items]
    )
    return Opinions(expit(both[..., 0]), expit(both.min(axis=-1)), strength(spec.kind, embeddings))
