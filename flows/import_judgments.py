from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Overwrite
from mindsift.tasks.summary import Summary


@command(Group.RANKING)
def import_judgments(
    sheets: Annotated[list[str], Argument(metavar="SHEETS...", help="Files, folders or globs.")],
    out: Annotated[str, Option(metavar="DIR", help="Where to write majority.csv and consensus.csv.")],
    overwrite: Overwrite = False,
) -> Summary:
    """Merge judges' sheets into judgments."""
    from mindsift.tasks.console import show
    from mindsift.tasks.ranking import judging

    return show(judging.import_judgments(sheets, Path(out).expanduser(), overwrite))
