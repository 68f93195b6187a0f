"""Reddit dumps to Parquet."""

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.dumps.ingest import ingest_dumps
from mindsift.tasks.dumps.summary import summarise_dumps
from mindsift.tasks.workspace.run import open_run


@flow(name="ingest")
def ingest(dumps: list[str], settle: int = 0, home: str | None = None, scheduler: str | None = None) -> None:
    """Add Reddit dumps to the workspace."""
    with open_run(home, scheduler) as run:
        step(ingest_dumps, run, dumps, settle)
        conclude(run, "ingest", summarise_dumps(run))
