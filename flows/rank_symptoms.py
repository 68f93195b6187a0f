"""rank-symptoms: a pool of sentences to the best of them for each item of a questionnaire."""

from pathlib import Path

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.rankers.spec import resolve_ranker
from mindsift.tasks.ranking.pool import find_pool, split_pool
from mindsift.tasks.ranking.rank import check_options, rank_scores, score_pool
from mindsift.tasks.ranking.results import (
    check_files,
    export_ranking,
    name_run,
    record_ranking,
    summarise_ranking,
)
from mindsift.tasks.workspace.run import open_run


@flow(name="rank-symptoms")
def rank_symptoms(
    pool: list[str],
    ranker: str = "similarity",
    questionnaire: str | None = None,
    encoder: str | None = None,
    top: int = 1000,
    screen: bool = False,
    store_embeddings: bool = False,
    name: str | None = None,
    qrels: str | None = None,
    out: str | None = None,
    home: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Rank a pool of sentences against each item of a questionnaire."""
    check_options(top, screen, store_embeddings)
    files = find_pool(pool)
    judgments, run_file = (Path(path).expanduser().resolve() if path else None for path in (qrels, out))
    with open_run(home, scheduler) as run:
        spec = resolve_ranker(run.home, ranker, questionnaire, encoder)
        name = name_run(run, name, spec)
        check_files(spec, files, judgments, run_file)
        sentences = step(split_pool, run, files)
        scores = step(score_pool, run, spec, sentences, top, screen, store_embeddings)
        shards = step(rank_scores, run, spec, sentences, scores, top, name)
        metrics = step(record_ranking, run, name, shards, judgments)
        if run_file:
            step(export_ranking, shards[0], run_file)
        conclude(run, name, summarise_ranking(name, spec, sentences, scores, screen), *metrics)
