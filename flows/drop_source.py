from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Dumps, Home, Yes


@flow(Group.CORPORA)
def drop_source(dumps: Dumps, yes: Yes = False, home: Home = None) -> None:
    """Remove ingested dumps from the workspace. It first says which, and on a terminal it asks."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.dumps.sources import find_sources
    from mindsift.tasks.dumps.summary import summarise_dumps
    from mindsift.tasks.removal import can_ask, remove_things
    from mindsift.tasks.workspace.manifest import find_workspace

    with open_run(find_workspace(home)) as run:
        step(remove_things, run, find_sources(run, dumps), yes or not can_ask())
        conclude(run, "drop-source", summarise_dumps(run))
