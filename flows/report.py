from pathlib import Path
from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home, Overwrite


@command(Group.WORKSPACE)
def report(
    with_text: Annotated[bool, Option("--with-text", help="Include each ranking's top sentences.")] = False,
    overwrite: Overwrite = False,
    home: Home = None,
) -> Path:
    """Write the results as one page: WORKSPACE/report.html."""
    from mindsift.tasks.access import read_workspace
    from mindsift.tasks.report.page import write_report

    print(page := write_report(read_workspace(home), with_text, overwrite))
    return page
