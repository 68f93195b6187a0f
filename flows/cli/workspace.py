"""Commands that work on the workspace as a whole."""

from typing import Annotated

from typer import Argument, Option, Typer

from mindsift.flows.cli.options import Home, run_flow

app = Typer()


@app.command()
def demo(
    home: Annotated[str, Option(metavar="DIR", help="The demo's workspace.")] = "demo-workspace",
) -> None:
    """Run every job on synthetic data, and write the report."""
    run_flow("demo", locals())


@app.command()
def report(
    with_text: Annotated[bool, Option("--with-text", help="Include each ranking's top sentences.")] = False,
    home: Home = None,
) -> None:
    """Write the results as one page: WORKSPACE/report.html."""
    from mindsift.tasks.report.page import write_report

    print(write_report(home, with_text))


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


@app.command()
def forget(
    names: Annotated[list[str], Argument(metavar="NAME...", help="Reddit user names.")],
    home: Home = None,
) -> None:
    """Honour a removal request."""
    # Not a flow, since Prefect would store the names.
    from mindsift.tasks.console import show
    from mindsift.tasks.forget import forget_users
    from mindsift.tasks.workspace.manifest import find_workspace
    from mindsift.tasks.workspace.run import open_run

    with open_run(find_workspace(home)) as run:
        show(forget_users(run, names))
