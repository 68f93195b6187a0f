"""Take ingested dumps out of the workspace."""

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.console import Summary
from mindsift.tasks.dumps.ingest import drop_sources
from mindsift.tasks.dumps.summary import summarise_dumps
from mindsift.tasks.workspace.run import open_run


@flow(name="drop-source")
def drop_source(dumps: list[str], home: str | None = None) -> None:
    """Remove ingested dumps from `posts` and from later builds."""
    with open_run(home) as run:
        dropped = step(drop_sources, run, dumps)
        conclude(run, "drop-source", Summary("Dropped", notes=dropped), summarise_dumps(run))
