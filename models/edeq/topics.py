"""The features of the RELAI recipes: BERTopic's topics, and how much of each a user writes."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from mindsift.models.edeq.history import History
from mindsift.models.edeq.scale import Floats
from mindsift.models.rankers import Matrix
from mindsift.models.rankers.similarity import unit_rows

# BERTopic's defaults.
NEIGHBOURS, DIMENSIONS, SMALLEST_TOPIC = 15, 5, 10
# Topics are found in a seeded sample of this size, which bounds the quadratic search for neighbours.
MOST_WRITINGS = 50_000
TEMPERATURE = 0.05


def find_topics(histories: Sequence[History], seed: int) -> Matrix:
    """The centre of each topic. Row 0 is the centre of the writings that belong to none."""
    documents = [" ".join(writing) for history in histories for writing in history.writings]
    embeddings = np.concatenate([history.writing_embeddings for history in histories])
    if len(documents) < 2 * SMALLEST_TOPIC:
        return np.zeros_like(embeddings[:1])
    sample = np.sort(np.random.default_rng(seed).permutation(len(documents))[:MOST_WRITINGS])
    model = _fit_bertopic([documents[row] for row in sample], embeddings[sample], seed)
    centres = unit_rows(model.topic_embeddings_)
    return centres if -1 in model.topic_sizes_ else np.vstack([np.zeros_like(centres[0]), centres])


def _fit_bertopic(documents: list[str], embeddings: Matrix, seed: int) -> Any:
    neighbours = _nearest_neighbours(embeddings)
    # A seeded UMAP uses one thread and warns of it. Yet even importing it resets the process's thread
    # limit, which this block puts back. The imports are also an optional extra, and slow.
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        from bertopic import BERTopic
        from hdbscan import HDBSCAN
        from umap import UMAP

        reducer = UMAP(
            n_neighbors=NEIGHBOURS,
            n_components=DIMENSIONS,
            min_dist=0.0,
            metric="cosine",
            random_state=seed,
            precomputed_knn=neighbours,
        )
        clusterer = HDBSCAN(min_cluster_size=SMALLEST_TOPIC, core_dist_n_jobs=1)
        return BERTopic(umap_model=reducer, hdbscan_model=clusterer).fit(documents, embeddings)


def topic_probabilities(centres: Matrix, histories: Sequence[History]) -> Floats:
    """A row a user: the mean over their writings, or NaN without any.

    A writing is placed by its cosine to each centre, as in a BERTopic model that was saved without pickle.
    """
    probabilities = np.full((len(histories), len(centres)), np.nan)
    for row, history in zip(probabilities, histories, strict=True):
        if history.writings:
            row[:] = softmax(history.writing_embeddings @ centres.T / TEMPERATURE, axis=1).mean(axis=0)
    return probabilities[:, 1:]


def _nearest_neighbours(embeddings: Matrix) -> tuple[NDArray[np.int32], Matrix]:
    """Exact, and faster at this size than UMAP's approximate search, which must also be compiled first."""
    vectors = torch.from_numpy(embeddings)
    blocks = [(block @ vectors.T).topk(NEIGHBOURS) for block in torch.split(vectors, 512)]
    cosines, rows = (torch.cat(parts) for parts in zip(*blocks, strict=True))
    return rows.int().numpy(), (1 - cosines).clamp(min=0).numpy()
