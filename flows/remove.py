from typing import Annotated

from typer import Argument

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home, Yes


@command(Group.WORKSPACE)
def remove(
    kind: Annotated[
        str, Argument(help="As `list` shows it: corpus, model, ranker, ranking, embeddings, ...")
    ],
    name: Annotated[str, Argument(help="Its name there.")],
    yes: Yes = False,
    home: Home = None,
) -> None:
    """Remove one thing, and free its space. It first says what goes with it."""
    from mindsift.tasks.access import open_run
    from mindsift.tasks.removal import remove_named
    from mindsift.tasks.workspace.manifest import find_workspace

    with open_run(find_workspace(home)) as run:
        remove_named(run, kind, name, yes)
