"""From a pool and a ranker to each item's best sentences, with float32 scores whatever the hardware."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.ranking import RANKING_RUNS, RANKINGS, SCORED_SENTENCES, SENTENCES
from mindsift.tasks.console import notify
from mindsift.tasks.ranking.leaders import bars, best_rows, merge_leaders, scores_of
from mindsift.tasks.ranking.pool import Pool, traced
from mindsift.tasks.ranking.rereading import reading_depth, reread
from mindsift.tasks.ranking.scoring import embed_slice, score_slice
from mindsift.tasks.ranking.screening import is_worth_screening, screen_pool
from mindsift.tasks.ranking.spec import RankerSpec
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.runner import Runner
from mindsift.tasks.workspace.shards import Output, Shard

# Half precision pays only when most of the pool will not have to be scored again in float32.
_SENTENCES_PER_PLACE = 2
_MANY_SENTENCES = 2_000_000


@dataclass(frozen=True)
class Scores:
    """Shards that hold each item's best sentences between them."""

    shards: list[Shard]
    workings: list[Shard]  # What a rerun needs besides.
    n_scored: int
    last_gain: float | None = None  # Of a screened run: the share of the places that its last round won.
    n_stored: int = 0  # Sentences whose embeddings were in the workspace already.
    embeddings: Sequence[Shard] = ()  # Those that this run was asked to store.


def score_pool(
    run: Runner, spec: RankerSpec, pool: Pool, top: int, screen: bool = False, store_embeddings: bool = False
) -> Scores:
    top = max(top, reading_depth(spec, pool.n_sentences, top))
    slices, places = pool.slices(), top * len(spec.questionnaire.items)
    embed_jobs = [embed_slice(spec.encoder_source or "", spans) for spans in slices]
    stored = [run.finished(job) for job in embed_jobs]
    n_stored = sum(len(span) for spans, shard in zip(slices, stored, strict=True) if shard for span in spans)
    if spec.encoder and store_embeddings:
        stored = list(run.map(embed_jobs, gpu=True))
    elif spec.encoder and screen and is_worth_screening(pool.n_sentences - n_stored, places):
        screening = screen_pool(run, spec, pool, top)
        n_scored = sum(shard.rows(SCORED_SENTENCES) for shard in screening.scored)
        last_gain = screening.last_gain if n_scored < pool.n_sentences else None
        return Scores(screening.scored, screening.workings, n_scored, last_gain)
    exact = not spec.encoder or pool.n_sentences <= _SENTENCES_PER_PLACE * places
    jobs = [
        score_slice(spec, spans, top if exact or shard else _with_margin(top), exact, shard)
        for spans, shard in zip(slices, stored, strict=True)
    ]
    if spec.encoder and not store_embeddings and pool.n_sentences - n_stored > _MANY_SENTENCES:
        notify(
            "Without a GPU, so many sentences take hours. --screen encodes only the promising few percent."
        )
    shards = run.map(jobs, gpu=bool(spec.encoder))
    return Scores(shards, [], pool.n_sentences, None, n_stored, list(filter(None, stored)) * store_embeddings)


def rank_scores(
    run: Runner, spec: RankerSpec, pool: Pool, scores: Scores, top: int, name: str
) -> list[Shard]:
    """The shard of the ranking, followed by all those behind it."""
    shards, behind = scores.shards, [*pool.shards, *scores.workings, *scores.shards]
    depth = reading_depth(spec, pool.n_sentences, top)
    kept = max(top, depth)
    if any("rounding" in shard.meta for shard in shards):
        finalists = run.here(pick_finalists(shards, kept))
        shards = run.map(
            [score_slice(spec, spans, kept, True) for spans in Pool([finalists]).slices()], gpu=True
        )
        behind += [finalists, *shards]
    if depth:
        revised, *workings = reread(run, spec, shards, top, depth)
        shards, behind = [revised], [*behind, revised, *workings]
    facts = {
        "run": name,
        "ranker": spec.name,
        "questionnaire": spec.questionnaire.name,
        "sentences": pool.n_sentences,
        "scored": scores.n_scored,
        "screened": scores.last_gain is not None,
    }
    items = [(item.id, item.title) for item in spec.questionnaire.items]
    return [run.here(merge_ranking(shards, items, top, facts)), *behind]


def _with_margin(top: int) -> int:
    return 2 * top + 50


@stage
def pick_finalists(out: Output, rough: Sequence[Shard], top: int) -> None:
    """The sentences that could be in a list, if no score were off by more than the worst rounding seen."""
    scored = merge_leaders(rough, _with_margin(top))
    rounding = max(shard.meta.get("rounding", 0) for shard in rough)
    finalists = scored.filter((scores_of(scored) >= bars(scored, top) - 2 * rounding).any(axis=1))
    # In order of length, for full batches.
    finalists = finalists.append_column("length", pc.binary_length(finalists["text"]))
    out.write(SENTENCES, finalists.sort_by([(key, "ascending") for key in ("length", "text", "doc_id")]))


@stage
def merge_ranking(
    out: Output, shards: Sequence[Shard], items: Sequence[tuple[str, str]], top: int, facts: dict[str, object]
) -> None:
    scored = merge_leaders(shards, top)
    lists = []
    for (item, title), rows, scores in zip(items, best_rows(scored, top), scores_of(scored).T, strict=True):
        labels = {"run": facts["run"], "item": item, "title": title}
        columns = {name: pa.repeat(label, len(rows)) for name, label in labels.items()}
        columns |= {name: scored[name].take(rows) for name in ("doc_id", "text", "user_id")}
        lists.append(pa.table({**columns, "rank": np.arange(1, len(rows) + 1), "score": scores[rows]}))
    out.write(RANKINGS, traced(pa.concat_tables(lists)))
    out.write(RANKING_RUNS, [facts])
