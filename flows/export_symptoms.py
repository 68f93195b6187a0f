from pathlib import Path
from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home, Measurement, Overwrite


@command(Group.SYMPTOMS)
def export_symptoms(
    run: Measurement,
    out: Annotated[str, Option(metavar="FILE", help="The sheet to write, as CSV.")],
    size: Annotated[int, Option(min=1, max=1000, help="Sentences for each item and group.")] = 20,
    overwrite: Overwrite = False,
    home: Home = None,
) -> None:
    """Write a blind sample of the symptoms found, for people to check."""
    from mindsift.tasks.access import read_workspace
    from mindsift.tasks.console import show
    from mindsift.tasks.symptoms.checking import export_checks

    show(export_checks(read_workspace(home), run, Path(out).expanduser(), size, overwrite))
