from pathlib import Path
from typing import Annotated

from typer import Argument

from mindsift.flows.engine.command import Group, command
from mindsift.tasks.summary import Summary


@command(Group.RANKING)
def describe_judgments(
    files: Annotated[list[str], Argument(metavar="QRELS...", help="Judgments.")],
) -> Summary:
    """Count judged and relevant sentences, in all and by item."""
    from mindsift.tasks.console import show
    from mindsift.tasks.ranking import statistics

    *_, totals = map(show, statistics.describe_judgments([Path(file).expanduser() for file in files]))
    return totals
