from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Columns, Encoder, Home, Overwrite, Scheduler
from mindsift.tasks.errors import InputError


@flow(Group.RANKING)
def rank_symptoms(
    pool: Annotated[
        list[str] | None, Argument(metavar="[POOL...]", help="Sentences: files, folders or globs.")
    ] = None,
    ranker: Annotated[
        str, Option(metavar="NAME", help="zero-shot, similarity, a trained ranker, or its folder.")
    ] = "zero-shot",
    questionnaire: Annotated[
        str | None, Option(metavar="Q", help="A name or a YAML file.", show_default="the ranker's, or bdi-ii")
    ] = None,
    encoder: Encoder = None,
    top: Annotated[int, Option(min=1, max=100_000, help="Sentences to keep for each item.")] = 1000,
    screen: Annotated[
        bool, Option("--screen", help="Encode only the promising sentences: far faster, but may miss a few.")
    ] = False,
    store_embeddings: Annotated[
        bool, Option("--store-embeddings", help="Keep the pool's embeddings for later runs.")
    ] = False,
    name: Annotated[
        str | None, Option(metavar="RUN", help="The run's name.", show_default="RANKER-QUESTIONNAIRE")
    ] = None,
    qrels: Annotated[str | None, Option(metavar="FILE", help="Judgments to measure it against.")] = None,
    out: Annotated[str | None, Option(metavar="RUN_FILE", help="Also write a TREC run file.")] = None,
    corpus: Annotated[
        str | None, Option(metavar="NAME", help="Rank this corpus's sentences instead.")
    ] = None,
    column: Columns = None,
    overwrite: Overwrite = False,
    home: Home = None,
    scheduler: Scheduler = None,
) -> str:
    """Rank sentences against each item of a questionnaire."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.corpora.corpus import open_corpus
    from mindsift.tasks.ranking import results
    from mindsift.tasks.ranking.pool import find_pool, pool_of_corpus, split_pool
    from mindsift.tasks.ranking.pool_formats import POOL_ROLES
    from mindsift.tasks.ranking.rank import rank_scores, score_pool
    from mindsift.tasks.ranking.spec import resolve_ranker

    if screen and store_embeddings:
        raise InputError("--store-embeddings encodes the whole pool, which --screen avoids; choose one")
    if bool(pool) == bool(corpus) or (corpus and column):
        raise InputError("give either a pool's files, with any --column, or --corpus NAME")
    roles = POOL_ROLES.choosing(column)
    files = find_pool(pool or [], roles)
    judgments, run_file = (Path(path).expanduser().resolve() if path else None for path in (qrels, out))
    with open_run(home, scheduler) as run:
        spec = resolve_ranker(run, ranker, questionnaire, encoder)
        name = results.name_run(run, name, spec, corpus)
        results.check_files(spec, files, judgments, run_file, overwrite)
        opened = open_corpus(run, corpus) if corpus else None
        sentences = step(pool_of_corpus, run, opened) if opened else step(split_pool, run, files, roles)
        origin = [opened.ref] if opened else []
        scores = step(score_pool, run, spec, sentences, top, screen, store_embeddings)
        if scores.embeddings:
            results.record_embeddings(run, name, scores.embeddings, origin)
        shards = step(rank_scores, run, spec, sentences, scores, top, name)
        metrics = step(results.record_ranking, run, name, shards, judgments, [*origin, *spec.made_from(run)])
        if run_file:
            step(results.export_ranking, shards[0], run_file)
        conclude(run, name, results.summarise_ranking(name, spec, sentences, scores, screen), *metrics)
    return name
