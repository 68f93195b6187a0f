"""Score a slice of a pool with any ranker: the one path that every run takes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from mindsift.data_contracts.ranking import EMBEDDED_USERS, SCORED_SENTENCES
from mindsift.models.rankers import Matrix, Ranker
from mindsift.tasks.encoders import open_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.leaders import leaders, scores_of, with_scores
from mindsift.tasks.ranking.pool import Slice, read_slice
from mindsift.tasks.ranking.spec import RankerSpec
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.shards import Output, Shard

EMBEDDINGS = "embeddings.npy"

# BLAS rounds differently for different shapes, so a ranker is always given this many rows.
_RANKER_ROWS = 512
_ROUNDING_SAMPLE = 16

Blocks = Iterable[tuple[NDArray[np.int64], Matrix | None]]  # row numbers, and their embeddings


@stage
def score_slice(
    out: Output, spec: RankerSpec, spans: Slice, depth: int, exact: bool, stored: Shard | None = None
) -> None:
    """Keep the best `depth` sentences of each item: in float32 if `exact`, else in the fastest precision."""
    sentences = read_slice(spans)
    texts = sentences["text"].combine_chunks()
    everything = np.arange(len(texts))
    blocks: Blocks = [(everything, None)]
    if stored:
        blocks = [(everything, np.load(stored.folder / EMBEDDINGS, mmap_mode="r"))]
    elif spec.encoder:
        blocks = _encode(out, spec.encoder, texts, exact)
    best = leaders(with_scores(sentences, score_blocks(spec.load(), texts, blocks)), depth)
    out.write(SCORED_SENTENCES, best)
    out.meta["cut"] = open_encoder(spec.encoder).count_cut(texts) if spec.encoder else 0
    if not (exact or stored):
        note_rounding(out, spec, best)


def _encode(
    out: Output, encoder: str, texts: pa.Array, exact: bool
) -> Iterator[tuple[NDArray[np.int64], Matrix]]:
    sizes, done = pc.binary_length(texts).to_numpy(), 0
    for rows, block in open_encoder(encoder).encode_blocks(texts, exact=exact):
        done += sizes[rows].sum()
        out.progress(done / sizes.sum())
        yield rows, block


def score_blocks(ranker: Ranker, texts: pa.Array, blocks: Blocks) -> Matrix:
    scores = np.empty((len(texts), len(ranker.items)), dtype=np.float32)
    for rows, embeddings in blocks:
        for start in range(0, len(rows), _RANKER_ROWS):
            places = np.arange(start, start + _RANKER_ROWS).clip(max=len(rows) - 1)
            scores[rows[places]] = ranker.score(
                texts.take(rows[places]).to_pylist(), None if embeddings is None else embeddings[places]
            )
    if not np.isfinite(scores).all():
        raise InputError("the ranker gave a score that is not a number; its weights may be damaged")
    return scores


def note_rounding(out: Output, spec: RankerSpec, scored: pa.Table) -> None:
    """If the scores came from half precision, record how far a few good ones lie from float32's."""
    if not spec.encoder or (encoder := open_encoder(spec.encoder)).is_exact:
        return
    rough = scores_of(scored)
    rows = np.argsort(-(rough - rough.max(axis=0)).max(axis=1))[:_ROUNDING_SAMPLE]
    texts = scored["text"].take(rows).combine_chunks()
    exact = score_blocks(spec.load(), texts, encoder.encode_blocks(texts, exact=True))
    out.meta["rounding"] = float(np.abs(exact - rough[rows]).max())


@stage
def embed_slice(out: Output, encoder: str | Path, spans: Slice) -> None:
    """Store float32 embeddings, which no later run has to refine."""
    model = open_encoder(str(encoder))
    sentences = read_slice(spans)
    texts = sentences["text"].combine_chunks()
    out.write(EMBEDDED_USERS, {"user_id": pc.unique(sentences["user_id"]).drop_null()})
    embeddings = np.empty((len(texts), model.width), dtype=np.float32)
    for rows, block in _encode(out, str(encoder), texts, exact=True):
        embeddings[rows] = block
    np.save(out.folder / EMBEDDINGS, embeddings)
