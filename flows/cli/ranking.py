"""Rank a pool of sentences, and evaluate a run file."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from mindsift.flows.cli.options import Home, Scheduler, run_flow

app = Typer()


@app.command()
def rank_symptoms(
    pool: Annotated[
        list[str], Argument(help="TREC, JSON lines, CSV, Parquet or text: files, folders or globs.")
    ],
    ranker: Annotated[
        str, Option(metavar="NAME", help="similarity, a trained ranker, or its folder.")
    ] = "similarity",
    questionnaire: Annotated[
        str | None,
        Option(metavar="Q", help="A built-in name or a YAML file.", show_default="the ranker's, or bdi-ii"),
    ] = None,
    encoder: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="For similarity: a sentence-transformers name or folder.",
            show_default="all-MiniLM-L6-v2",
        ),
    ] = None,
    top: Annotated[int, Option(help="Sentences to keep for each item.")] = 1000,
    screen: Annotated[
        bool, Option("--screen", help="Encode only the promising sentences: far faster, but may miss a few.")
    ] = False,
    store_embeddings: Annotated[
        bool,
        Option("--store-embeddings", help="Keep the pool's embeddings, for later runs on the same encoder."),
    ] = False,
    name: Annotated[
        str | None, Option(metavar="RUN", help="The run's name.", show_default="RANKER-QUESTIONNAIRE")
    ] = None,
    qrels: Annotated[
        str | None, Option(metavar="FILE", help="Judgments to measure the ranking against.")
    ] = None,
    out: Annotated[str | None, Option(metavar="RUN_FILE", help="Also write a TREC run file.")] = None,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Rank a pool of sentences against each item of a questionnaire."""
    run_flow("rank_symptoms", locals())


@app.command()
def evaluate_run(
    run_file: Annotated[Path, Argument(help="A TREC run file.")],
    qrels: Annotated[Path, Option(metavar="FILE", help="The judgments.")],
    as_json: Annotated[bool, Option("--json", help="Print only the means, as JSON.")] = False,
) -> None:
    """Measure a run file: AP, R-Prec, P@10 and NDCG, as trec_eval does."""
    from mindsift.tasks.console import notify, show
    from mindsift.tasks.ranking.evaluation import evaluate, read_judgments_of, summarise_metrics
    from mindsift.tasks.ranking.run_files import read_run

    ranking = read_run(run_file)
    metrics, notes = evaluate(ranking, read_judgments_of(qrels, ranking["item"].unique(), str(run_file)))
    if as_json:
        print(json.dumps(metrics.iloc[-1].to_dict()))
        for note in notes:
            notify(note)
    else:
        show(summarise_metrics(metrics, notes))
