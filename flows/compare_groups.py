from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home, Measurement
from mindsift.tasks.summary import Summary


@command(Group.SYMPTOMS)
def compare_groups(
    run: Measurement,
    by: Annotated[
        str, Option(metavar="COLUMN", help="A category or a number among the users' columns.")
    ] = "label",
    adjust: Annotated[list[str] | None, Option(metavar="NAME...", help="Columns to adjust for.")] = None,
    home: Home = None,
) -> Summary:
    """Test how much more often one group describes each symptom than another."""
    from mindsift.data_contracts.symptoms import GROUP_EFFECTS
    from mindsift.tasks.access import open_run
    from mindsift.tasks.console import show
    from mindsift.tasks.symptoms.groups import compare_by
    from mindsift.tasks.workspace.manifest import find_workspace

    with open_run(find_workspace(home)) as this_run:
        effects, summaries = compare_by(this_run, run, by, adjust or [])
        this_run.log("compare-groups", f"{run}/{by}", {"run": run, "by": by, "adjust": adjust})
        this_run.publish()
    for summary in summaries:
        show(summary)
    return Summary("", effects.read(GROUP_EFFECTS).to_pylist())
