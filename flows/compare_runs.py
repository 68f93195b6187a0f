from pathlib import Path
from typing import Annotated

from typer import Argument

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home, Json, Qrels
from mindsift.tasks.summary import Summary

_Run = Annotated[str, Argument(help="A run file, or the name of a ranking in the workspace.")]


@command(Group.RANKING)
def compare_runs(first: _Run, second: _Run, qrels: Qrels, json: Json = False, home: Home = None) -> Summary:
    """Compare two rankings item by item, with a paired test."""
    from mindsift.tasks.console import show
    from mindsift.tasks.ranking import compare

    comparison = compare.compare_runs(home, first, second, Path(qrels).expanduser())
    by_item, means = comparison.summaries()
    if json:
        return show(Summary(means.title, means.rows), vars(comparison))
    show(by_item)
    return show(means)
