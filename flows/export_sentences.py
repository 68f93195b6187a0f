from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home, Overwrite


@command(Group.RANKING)
def export_sentences(
    runs: Annotated[list[str], Argument(metavar="RUNS...", help="Names of rankings in the workspace.")],
    out: Annotated[str, Option(metavar="FILE", help="The CSV to write.")],
    depth: Annotated[int, Option(min=1, help="Sentences from the top of each run, for each item.")] = 50,
    skip: Annotated[str | None, Option(metavar="QRELS", help="Leave out the pairs judged here.")] = None,
    overwrite: Overwrite = False,
    home: Home = None,
) -> None:
    """Write the top of rankings as a blind sheet to judge."""
    from mindsift.tasks.access import read_workspace
    from mindsift.tasks.console import show
    from mindsift.tasks.ranking import judging

    judged = Path(skip).expanduser() if skip else None
    show(
        judging.export_sentences(read_workspace(home), runs, Path(out).expanduser(), depth, judged, overwrite)
    )
