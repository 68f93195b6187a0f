from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Dumps, Home
from mindsift.tasks.summary import Summary


@flow(Group.CORPORA)
def drop_source(dumps: Dumps, home: Home = None) -> None:
    """Remove ingested dumps from the workspace."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.dumps.ingest import drop_sources
    from mindsift.tasks.dumps.summary import summarise_dumps

    with open_run(home) as run:
        dropped = step(drop_sources, run, dumps)
        conclude(run, "drop-source", Summary("Dropped", notes=dropped), summarise_dumps(run))
