"""The second stage of `zero-shot`: a careful reader over each item's best sentences."""

from collections.abc import Sequence

import numpy as np

from mindsift.data_contracts.ranking import SCORED_SENTENCES
from mindsift.models.zero_shot.blend import WORTH_READING, read_and_blend
from mindsift.tasks.ranking.leaders import best_rows, merge_leaders, scores_of, with_scores
from mindsift.tasks.ranking.spec import RankerSpec
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.runner import Runner
from mindsift.tasks.workspace.shards import Output, Shard

# A pair costs the reader what six sentences cost the encoder, so this keeps it to two thirds of that time.
_SENTENCES_A_PAIR = 9
_READ_AN_ITEM = (20, 300)
_PAIRS_A_JOB = 600
_PAIRS, _SCORES = "pairs.npy", "scores.npy"


def reading_depth(spec: RankerSpec, n_sentences: int, top: int) -> int:
    """How many of each item's best sentences are read."""
    affordable = n_sentences // (_SENTENCES_A_PAIR * len(spec.questionnaire.items))
    return int(np.clip(min(affordable, 5 * top), *_READ_AN_ITEM)) if spec.reader_share else 0


def reread(run: Runner, spec: RankerSpec, shards: Sequence[Shard], top: int, depth: int) -> list[Shard]:
    """The shard of the leaders with their final scores, followed by those behind it."""
    shortlist = run.here(pick_pairs(shards, max(top, depth), depth, WORTH_READING[spec.kind]))
    jobs = -(-shortlist.meta["pairs"] // _PAIRS_A_JOB)
    readings = run.map([read_pairs(spec, shortlist, number, jobs) for number in range(jobs)], gpu=True)
    return [run.here(revise_scores(shortlist, readings)), shortlist, *readings]


@stage
def pick_pairs(out: Output, shards: Sequence[Shard], top: int, depth: int, floor: float) -> None:
    """Copies of a text are all read, as one, so that they keep one score."""
    scored = merge_leaders(shards, top)
    scores, texts = scores_of(scored), scored["text"].combine_chunks().dictionary_encode().indices.to_numpy()
    is_read = np.zeros(scores.shape, bool)
    for item, rows in enumerate(best_rows(scored, top)):
        best = list(dict.fromkeys(texts[rows].tolist()))[:depth]
        is_read[:, item] = np.isin(texts, best) & (scores[:, item] > floor)
    pairs = np.argwhere(is_read)
    lengths = np.array([len(text) for text in scored["text"].to_pylist()])[pairs[:, 0]]
    out.write(SCORED_SENTENCES, scored)
    # In order of length, for full batches.
    np.save(out.folder / _PAIRS, pairs[np.lexsort((pairs[:, 1], texts[pairs[:, 0]], lengths))])
    out.meta["pairs"] = len(pairs)


@stage
def read_pairs(out: Output, spec: RankerSpec, shortlist: Shard, number: int, jobs: int) -> None:
    scored, items = shortlist.read(SCORED_SENTENCES), spec.questionnaire.items
    rows, columns = np.array_split(np.load(shortlist.folder / _PAIRS), jobs)[number].T
    first, texts = scores_of(scored)[rows, columns], scored["text"].take(rows).to_pylist()
    blended = read_and_blend(spec.kind, first[:, None], texts, [items[at].statement for at in columns])[:, 0]
    # Rounded, since the last digits depend on the batch, and equal texts must tie.
    np.save(out.folder / _SCORES, (first + spec.reader_share * (blended - first)).round(3))


@stage
def revise_scores(out: Output, shortlist: Shard, readings: Sequence[Shard]) -> None:
    scored = shortlist.read(SCORED_SENTENCES)
    scores, (rows, columns) = scores_of(scored).copy(), np.load(shortlist.folder / _PAIRS).T
    scores[rows, columns] = np.concatenate([[], *(np.load(shard.folder / _SCORES) for shard in readings)])
    out.write(SCORED_SENTENCES, with_scores(scored.drop_columns("scores"), scores))
