from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Columns, Home


@command(Group.WORKSPACE)
def sql(
    query: Annotated[str, Argument(metavar="QUERY", help="DuckDB SQL.")],
    raw: Annotated[
        bool, Option("--raw", help="In CSV, put no apostrophe before what looks like a formula.")
    ] = False,
    users: Annotated[
        str | None, Option(metavar="FILE", help="Your list of people, as the table `people` with user_ids.")
    ] = None,
    corpus: Annotated[str | None, Option(metavar="NAME", help="The corpus that they are in.")] = None,
    column: Columns = None,
    home: Home = None,
) -> None:
    """Query the results: a table on a terminal, CSV otherwise."""
    from mindsift.tasks.access import read_workspace
    from mindsift.tasks.corpora.own_ids import people_with_user_ids
    from mindsift.tasks.workspace.ad_hoc import print_query

    workspace = read_workspace(home)
    print_query(workspace, query, raw, people_with_user_ids(workspace, users, corpus, column))
