"""Commands that train symptom rankers, compare their runs, and collect judgments."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from mindsift.flows.cli.options import Home, Scheduler, run_flow

app = Typer()

_Qrels = Annotated[str, Option(metavar="FILE", help="Relevance judgments, in an eRisk or TREC layout.")]
_RUN = "A run file, or the name of a ranking in the workspace."


@app.command()
def train_ranker(
    pool: Annotated[list[str], Argument(metavar="POOL...", help="The judged pool: files, folders or globs.")],
    qrels: _Qrels,
    name: Annotated[str, Option(help="The ranker's name, for rank-symptoms --ranker.")],
    questionnaire: Annotated[str, Option(help="A built-in questionnaire or a YAML file.")] = "bdi-ii",
    recipe: Annotated[Literal["tuned", "relai", "tfidf"], Option(help="How to train.")] = "tuned",
    encoder: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="A sentence-transformers name or folder. Repeat it to try several.",
            show_default="all-MiniLM-L6-v2; for relai, the paper's three",
        ),
    ] = None,
    hidden_layers: Annotated[
        list[int] | None,
        Option(metavar="N", min=1, help="A relai depth to try. Repeatable.", show_default="1, 2 and 3"),
    ] = None,
    negative_share: Annotated[
        list[float] | None,
        Option(
            metavar="SHARE",
            min=0,
            max=1,
            help="For relai and tfidf, a limit on the share of sentences relevant to no item. Repeatable.",
            show_default="1",
        ),
    ] = None,
    epochs: Annotated[
        int | None, Option(min=1, help="Passes over the sentences.", show_default="by the data")
    ] = None,
    validation: Annotated[
        float | None,
        Option(
            metavar="SHARE",
            min=0,
            max=0.9,
            help="Held out to measure the candidates; the winner is then trained on everything.",
            show_default="0.4, or 0 for a single tuned candidate",
        ),
    ] = None,
    seed: Annotated[int, Option(min=0, help="Seeds the split, the samples and the training.")] = 0,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Train a symptom ranker on judged sentences."""
    run_flow("train_ranker", locals())


@app.command()
def compare_runs(
    first: Annotated[str, Argument(metavar="RUN_A", help=_RUN)],
    second: Annotated[str, Argument(metavar="RUN_B", help=_RUN)],
    qrels: _Qrels,
    as_json: Annotated[bool, Option("--json", help="Print every metric of every item as JSON.")] = False,
    home: Home = None,
) -> None:
    """Compare two rankings item by item, with a paired test."""
    import json
    from dataclasses import asdict

    from mindsift.tasks.console import show
    from mindsift.tasks.rankers import compare
    from mindsift.tasks.workspace.manifest import find_home

    comparison = compare.compare_runs(find_home(home), first, second, Path(qrels).expanduser())
    if as_json:
        print(json.dumps(asdict(comparison)))
    else:
        for summary in comparison.summaries():
            show(summary)


@app.command()
def describe_judgments(
    files: Annotated[
        list[Path], Argument(metavar="QRELS...", help="Such as a majority and a consensus file.")
    ],
) -> None:
    """Count judged and relevant sentences, in all and by item."""
    from mindsift.tasks.console import show
    from mindsift.tasks.rankers import statistics

    for summary in statistics.describe_judgments(files):
        show(summary)


@app.command()
def export_sentences(
    runs: Annotated[list[str], Argument(metavar="RUNS...", help="Names of rankings in the workspace.")],
    out: Annotated[Path, Option(metavar="FILE", help="The CSV to write.")],
    depth: Annotated[int, Option(min=1, help="Sentences from the top of each run, for each item.")] = 50,
    skip: Annotated[Path | None, Option(metavar="QRELS", help="Leave out the pairs judged here.")] = None,
    home: Home = None,
) -> None:
    """Write the top of some rankings as a blind sheet to judge."""
    from mindsift.tasks.console import show
    from mindsift.tasks.rankers import judging
    from mindsift.tasks.workspace.manifest import find_home

    show(judging.export_sentences(find_home(home), runs, out, depth, skip))


@app.command()
def import_judgments(
    sheets: Annotated[
        list[str], Argument(metavar="SHEETS...", help="Judged sheets: files, folders or globs.")
    ],
    out: Annotated[Path, Option(metavar="DIR", help="Where to write majority.csv and consensus.csv.")],
) -> None:
    """Merge judges' sheets into majority and consensus judgments."""
    from mindsift.tasks.console import show
    from mindsift.tasks.rankers import judging

    show(judging.import_judgments(sheets, out))
