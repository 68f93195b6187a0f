"""From a pool and a ranker to each item's best sentences, with float32 scores whatever the hardware."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.ranking import RANKING_RUNS, RANKINGS, SCORED_SENTENCES, SENTENCES
from mindsift.tasks.errors import InputError
from mindsift.tasks.rankers.spec import RankerSpec
from mindsift.tasks.ranking.forecast import forecast
from mindsift.tasks.ranking.leaders import bars, best_rows, merge_leaders, scores_of
from mindsift.tasks.ranking.pool import Pool
from mindsift.tasks.ranking.scoring import embed_slice, score_slice
from mindsift.tasks.ranking.screening import is_worth_screening, screen_pool
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.runner import Runner
from mindsift.tasks.workspace.shards import Output, Shard

MAX_TOP = 100_000
# Half precision pays only when most of the pool will not have to be scored again in float32.
_SENTENCES_PER_PLACE = 2


@dataclass(frozen=True)
class Scores:
    """Shards that hold each item's best sentences between them."""

    shards: list[Shard]
    workings: list[Shard]  # What a rerun needs besides.
    n_scored: int
    last_gain: float | None = None  # Of a screened run: the share of the places that its last round won.
    n_stored: int = 0  # Sentences whose embeddings were in the workspace already.


def check_options(top: int, screen: bool, store_embeddings: bool) -> None:
    if not 1 <= top <= MAX_TOP:
        raise InputError(f"--top must be between 1 and {MAX_TOP:,}, not {top}")
    if screen and store_embeddings:
        raise InputError("--store-embeddings encodes the whole pool, which --screen avoids; choose one")


def score_pool(
    run: Runner, spec: RankerSpec, pool: Pool, top: int, screen: bool = False, store_embeddings: bool = False
) -> Scores:
    slices, places = pool.slices(), top * len(spec.questionnaire.items)
    embed_jobs = [embed_slice(spec.encoder_source or "", spans) for spans in slices]
    stored = [run.finished(job) for job in embed_jobs]
    unstored = [spans for spans, shard in zip(slices, stored, strict=True) if not shard]
    n_stored = pool.n_sentences - sum(len(span) for spans in unstored for span in spans)
    if spec.encoder and store_embeddings:
        forecast(run, spec, unstored, exact=True)
        stored = list(run.map(embed_jobs, gpu=True))
    elif spec.encoder and screen and is_worth_screening(pool.n_sentences - n_stored, places):
        screening = screen_pool(run, spec, pool, top)
        n_scored = sum(shard.rows(SCORED_SENTENCES) for shard in screening.scored)
        last_gain = screening.last_gain if n_scored < pool.n_sentences else None
        return Scores(screening.scored, [*screening.workings, *filter(None, stored)], n_scored, last_gain)
    exact = not spec.encoder or pool.n_sentences <= _SENTENCES_PER_PLACE * places
    jobs = [
        score_slice(spec, spans, top if exact or shard else _with_margin(top), exact, shard)
        for spans, shard in zip(slices, stored, strict=True)
    ]
    pending = [
        spans
        for spans, shard, job in zip(slices, stored, jobs, strict=True)
        if not (shard or run.finished(job))
    ]
    forecast(run, spec, pending, exact)
    shards = run.map(jobs, gpu=bool(spec.encoder))
    return Scores(shards, list(filter(None, stored)), pool.n_sentences, n_stored=n_stored)


def rank_scores(
    run: Runner, spec: RankerSpec, pool: Pool, scores: Scores, top: int, name: str
) -> list[Shard]:
    """The shard of the ranking, followed by all those behind it."""
    shards, behind = scores.shards, [*pool.shards, *scores.workings, *scores.shards]
    if any("rounding" in shard.meta for shard in shards):
        finalists = run.here(pick_finalists(shards, top))
        shards = run.map(
            [score_slice(spec, spans, top, True) for spans in Pool([finalists]).slices()], gpu=True
        )
        behind += [finalists, *shards]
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


@stage(version=1)
def pick_finalists(out: Output, rough: Sequence[Shard], top: int) -> None:
    """The sentences that could be in a list, if no score were off by more than the worst rounding seen."""
    scored = merge_leaders(rough, _with_margin(top))
    rounding = max(shard.meta.get("rounding", 0) for shard in rough)
    finalists = scored.filter((scores_of(scored) >= bars(scored, top) - 2 * rounding).any(axis=1))
    # In order of length, for full batches.
    finalists = finalists.append_column("length", pc.binary_length(finalists["text"]))
    out.write(SENTENCES, finalists.sort_by([(key, "ascending") for key in ("length", "text", "doc_id")]))


@stage(version=1)
def merge_ranking(
    out: Output, shards: Sequence[Shard], items: Sequence[tuple[str, str]], top: int, facts: dict[str, object]
) -> None:
    scored = merge_leaders(shards, top)
    lists = []
    for (item, title), rows, scores in zip(items, best_rows(scored, top), scores_of(scored).T, strict=True):
        labels = {"run": facts["run"], "item": item, "title": title}
        columns = {name: pa.repeat(label, len(rows)) for name, label in labels.items()}
        columns |= {name: scored[name].take(rows) for name in ("doc_id", "text")}
        lists.append(pa.table({**columns, "rank": np.arange(1, len(rows) + 1), "score": scores[rows]}))
    out.write(RANKINGS, pa.concat_tables(lists))
    out.write(RANKING_RUNS, [facts])
