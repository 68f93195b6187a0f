from pathlib import Path
from typing import Annotated

from typer import Argument

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home, Measurement
from mindsift.tasks.summary import Summary


@command(Group.SYMPTOMS)
def check_symptoms(
    run: Measurement,
    file: Annotated[str, Argument(help="The sheet of export-symptoms, filled in.")],
    home: Home = None,
) -> Summary:
    """Give the precision by item and group, from people's verdicts."""
    from mindsift.tasks.access import open_run
    from mindsift.tasks.console import show
    from mindsift.tasks.symptoms.checking import import_checks
    from mindsift.tasks.workspace.manifest import find_workspace

    with open_run(find_workspace(home)) as this_run:
        summary = import_checks(this_run, run, Path(file).expanduser())
        this_run.publish()
    return show(summary)
