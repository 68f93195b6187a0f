from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Columns, Dumps, Home, Scheduler, Settle


@flow(Group.CORPORA)
def ingest(
    dumps: Dumps, settle: Settle = 0, column: Columns = None, home: Home = None, scheduler: Scheduler = None
) -> None:
    """Add Reddit dumps, or any export of posts, to the workspace."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.dumps.export_roles import POST_ROLES
    from mindsift.tasks.dumps.ingest import ingest_dumps
    from mindsift.tasks.dumps.summary import summarise_dumps

    roles = POST_ROLES.choosing(column)
    with open_run(home, scheduler) as run:
        step(ingest_dumps, run, dumps, settle, roles=roles)
        conclude(run, "ingest", summarise_dumps(run))
