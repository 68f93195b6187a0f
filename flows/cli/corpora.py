"""Corpora in and out, and the review of claims."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from mindsift.flows.cli.options import Home, Scheduler, run_flow
from mindsift.tasks.errors import InputError

app = Typer()

Overwrite = Annotated[bool, Option("--overwrite", help="Replace what is already there.")]
Reviewed = Annotated[str, Option(metavar="NAME", help="The built corpus whose claims are reviewed.")]


@app.command()
def import_corpus(
    path: Annotated[str, Argument(help="A folder with the RSDD release's files, or with eRisk 2017's.")],
    name: Annotated[str, Option("--name", metavar="NAME", help="What to call the corpus.")],
    drop_terms: Annotated[bool, Option("--drop-terms", help="Leave out posts with a listed term.")] = False,
    claims: Annotated[
        Literal["careful", "published"], Option(help="Whose term lists: our wider ones, or RSDD's alone.")
    ] = "careful",
    condition: Annotated[str, Option(help="A built-in condition or a YAML file.")] = "depression",
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Import the RSDD release or eRisk 2017, with its own ids and splits."""
    run_flow("import_corpus", locals())


@app.command()
def export_corpus(
    name: Annotated[str, Argument(help="The corpus.")],
    folder: Annotated[str, Argument(help="Where to write training.gz, validation.gz and testing.gz.")],
    overwrite: Overwrite = False,
    home: Home = None,
) -> None:
    """Write a corpus in the RSDD release layout, without post ids."""
    run_flow("export_corpus", locals())


@app.command()
def export_claims(
    file: Annotated[Path, Argument(help="The CSV file to write.")],
    corpus: Reviewed = "rsdd",
    accepted_only: Annotated[bool, Option("--accepted-only", help="Leave out rejected candidates.")] = False,
    overwrite: Overwrite = False,
    home: Home = None,
) -> None:
    """Write a corpus's candidate claims to a spreadsheet, for people to check."""
    from mindsift.tasks.claims import review
    from mindsift.tasks.console import show
    from mindsift.tasks.workspace.run import open_run

    if file.exists() and not overwrite:
        raise InputError(
            f"{file}: this file exists and may hold verdicts; choose another or pass --overwrite"
        )
    with open_run(home) as run:
        show(review.export_claims(run, corpus, file, accepted_only))


@app.command()
def import_verdicts(
    file: Annotated[Path, Argument(help="The sheet from export-claims, as the spreadsheet saved it.")],
    corpus: Reviewed = "rsdd",
    home: Home = None,
) -> None:
    """Store people's verdicts on claims. They override the detector in every later build."""
    from mindsift.tasks.claims import review
    from mindsift.tasks.console import show
    from mindsift.tasks.workspace.run import open_run

    with open_run(home) as run:
        summary = review.import_verdicts(run, corpus, file)
        run.publish()
    show(summary)
