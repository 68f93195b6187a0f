"""Commands that take Reddit dumps in and build cohorts from them."""

from typing import Annotated, Literal

from typer import Argument, Option, Typer

from mindsift.flows.cli.options import Home, Scheduler, run_flow

app = Typer()

_DUMPS = Argument(metavar="DUMPS...", help="Files, folders or globs.")
Settle = Annotated[
    int, Option(metavar="SECONDS", min=0, help="Leave dumps changed this recently for a later run.")
]


@app.command()
def ingest(
    dumps: Annotated[list[str], _DUMPS], settle: Settle = 0, home: Home = None, scheduler: Scheduler = None
) -> None:
    """Add Reddit dumps to the workspace."""
    run_flow("ingest", locals())


@app.command()
def drop_source(dumps: Annotated[list[str], _DUMPS], home: Home = None) -> None:
    """Remove ingested dumps from the workspace."""
    run_flow("drop_source", locals())


@app.command()
def build_rsdd(
    dumps: Annotated[list[str] | None, Argument(metavar="[DUMPS...]", help="Dumps to ingest first.")] = None,
    name: Annotated[str, Option(help="The corpus's name, and its schema's.")] = "rsdd",
    min_posts: Annotated[int, Option(min=1, help="The fewest posts that a user may have.")] = 100,
    controls: Annotated[int, Option(min=0, help="Controls for each diagnosed user.")] = 12,
    since: Annotated[str | None, Option(metavar="DATE", help="The first year, month or day, in UTC.")] = None,
    until: Annotated[str | None, Option(metavar="DATE", help="The last, included.")] = None,
    claims: Annotated[Literal["careful", "published"], Option(help="How claims are judged.")] = "careful",
    condition: Annotated[str, Option(help="A built-in condition or a YAML file.")] = "depression",
    match_period: Annotated[
        bool, Option("--match-period", help="Take only controls who were active in the same period.")
    ] = False,
    before_diagnosis: Annotated[
        int | None,
        Option(metavar="DAYS", min=0, help="Cut each matched group this long before the diagnosis."),
    ] = None,
    parse: Annotated[bool, Option("--parse", help="Parse the corpus with Stanza too.")] = False,
    stanza_dir: Annotated[
        str | None, Option(metavar="DIR", help="A Stanza model folder for --parse.")
    ] = None,
    settle: Settle = 0,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Build a matched cohort from every ingested dump."""
    run_flow("build_rsdd", locals())
