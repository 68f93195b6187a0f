"""Commands that work on the workspace as a whole."""

from typing import Annotated

from typer import Argument, Option, Typer

from mindsift.flows.cli.options import Home

app = Typer()


@app.command()
def sql(
    query: Annotated[str, Argument(metavar="QUERY", help="DuckDB SQL.")],
    raw: Annotated[
        bool,
        Option(
            "--raw", help="In CSV, put no apostrophe before text that a spreadsheet would run as a formula."
        ),
    ] = False,
    home: Home = None,
) -> None:
    """Query the results: a table on a terminal, CSV otherwise."""
    from mindsift.tasks.workspace.ad_hoc import print_query

    print_query(home, query, raw)


@app.command()
def serve(
    port: Annotated[int, Option(min=1, max=65535, help="The port, on loopback.")] = 4200,
    dumps: Annotated[
        str | None, Option(metavar="DIR", help="Build the cohort monthly from this folder.")
    ] = None,
    pool: Annotated[str | None, Option(metavar="PATH", help="Rank this sentence pool weekly.")] = None,
    deployments: Annotated[str | None, Option(metavar="FILE", help="Your own copy of prefect.yaml.")] = None,
    home: Home = None,
) -> None:
    """Run a Prefect server, the deployments and a worker."""
    from mindsift.flows.serving import serve_deployments

    serve_deployments(port, {"dumps": dumps, "pool": pool}, deployments, home)
