from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home


# Not a flow, since Prefect would store the names.
@command(Group.WORKSPACE)
def forget(
    names: Annotated[
        list[str], Argument(metavar="NAME...", help="Reddit user names, or links to their profiles.")
    ],
    corpus: Annotated[
        str | None, Option(metavar="NAME", help="The corpus, if these are a study's own ids.")
    ] = None,
    home: Home = None,
) -> None:
    """Honour a removal request."""
    from mindsift.tasks.access import open_run
    from mindsift.tasks.console import show
    from mindsift.tasks.forget import forget_users
    from mindsift.tasks.workspace.manifest import find_workspace

    with open_run(find_workspace(home)) as run:
        show(forget_users(run, names, corpus))
