"""What the commands share. Nothing here imports Prefect, so that `--help` stays quick."""

import os
from collections.abc import Mapping
from importlib import import_module
from typing import Annotated, Any

from typer import Option

from mindsift.tasks.workspace.worker_start import preload_workers

Home = Annotated[
    str | None, Option(metavar="DIR", help="The workspace.", show_default="MINDSIFT_HOME, or ./workspace")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="An existing Dask scheduler.", show_default="a local cluster")
]


def run_flow(name: str, parameters: Mapping[str, Any]) -> Any:
    """Run the flow `name` of flows/NAME.py. A command passes its `locals()`: the flow's own parameters."""
    # A failure is reported once, by the command, without Prefect's traceback.
    os.environ.setdefault("PREFECT_LOGGING_LEVEL", "CRITICAL")
    os.environ.setdefault("PREFECT_LOGGING_INTERNAL_LEVEL", "CRITICAL")
    if not parameters.get("scheduler"):
        preload_workers()
    from mindsift.flows.server import prefect_server

    flow = getattr(import_module(f"mindsift.flows.{name}"), name)
    with prefect_server():
        return flow(**parameters)
