"""The exact top of a table of scored sentences. The top of several tables' tops is the top of them all."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from mindsift.data_contracts.ranking import SCORED_SENTENCES
from mindsift.models.rankers import Matrix
from mindsift.tasks.workspace.shards import Shard

# trec_eval's order. The text only decides between two rows of one doc_id.
_BEST_FIRST = [("score", "descending"), ("doc_id", "descending"), ("text", "ascending")]


def with_scores(sentences: pa.Table, scores: Matrix) -> pa.Table:
    lists = pa.FixedSizeListArray.from_arrays(scores.ravel(), scores.shape[1])
    return sentences.append_column("scores", lists.cast(pa.list_(pa.float32())))


def scores_of(scored: pa.Table) -> Matrix:
    """A row a sentence and a column an item."""
    return np.asarray(pc.list_flatten(scored["scores"])).reshape(len(scored), -1)


def best_rows(scored: pa.Table, depth: int) -> list[NDArray[np.int64]]:
    """For each item, its best `depth` rows in order. A doc_id appears once, with its best-scoring text."""
    names = scored.select(["doc_id", "text"]).combine_chunks()
    return [_best(names, scores, depth) for scores in np.ascontiguousarray(scores_of(scored).T)]


def _best(names: pa.Table, scores: Matrix, depth: int) -> NDArray[np.int64]:
    reach = depth
    while True:
        reach = min(reach, len(scores))
        rows = np.flatnonzero(scores >= np.partition(scores, -reach)[-reach])
        rivals = names.take(rows).append_column("score", pa.array(scores[rows]))
        order = pc.sort_indices(rivals, _BEST_FIRST)
        ids = rivals["doc_id"].take(order).combine_chunks().dictionary_encode().indices.to_numpy()
        firsts = np.unique(ids, return_index=True)[1]
        if len(firsts) >= depth or len(rows) == len(scores):
            return np.asarray(rows[order.to_numpy()[firsts[:depth]]])
        reach *= 2  # Repeated ids took some of the places.


def leaders(scored: pa.Table, depth: int) -> pa.Table:
    """The rows that are among the best `depth` of any item."""
    return scored.take(np.unique(np.concatenate(best_rows(scored, depth))))


def bars(scored: pa.Table, depth: int) -> Matrix:
    """For each item, the last score in its best `depth`."""
    scores = scores_of(scored)
    return np.array([scores[rows[-1], item] for item, rows in enumerate(best_rows(scored, depth))])


def merge_leaders(shards: Iterable[Shard], depth: int) -> pa.Table:
    """The leaders of all these shards, holding little more than one shard in memory."""
    tables: list[pa.Table] = []
    floors = np.array([-np.inf])
    backlog = 0
    for shard in shards:
        scored = shard.read(SCORED_SENTENCES)
        tables.append(scored.filter((scores_of(scored) >= floors).any(axis=1)))
        backlog += len(tables[-1])
        if backlog > 2 * len(tables[0]):
            tables, backlog = [leaders(pa.concat_tables(tables), depth)], 0
            if pc.count_distinct(tables[0]["doc_id"]).as_py() >= depth:
                floors = bars(tables[0], depth)
    return leaders(pa.concat_tables(tables), depth)
