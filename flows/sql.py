from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home


@command(Group.WORKSPACE)
def sql(
    query: Annotated[str, Argument(metavar="QUERY", help="DuckDB SQL.")],
    raw: Annotated[
        bool, Option("--raw", help="In CSV, put no apostrophe before what looks like a formula.")
    ] = False,
    home: Home = None,
) -> None:
    """Query the results: a table on a terminal, CSV otherwise."""
    from mindsift.tasks.access import read_workspace
    from mindsift.tasks.workspace.ad_hoc import print_query

    print_query(read_workspace(home), query, raw)
