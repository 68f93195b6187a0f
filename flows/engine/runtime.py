"""What every flow shares: stages as Prefect tasks, and the ending that publishes."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import httpx
from prefect import Flow, State, get_run_logger, task
from prefect.artifacts import create_progress_artifact, create_table_artifact, update_progress_artifact
from prefect.cache_policies import NO_CACHE
from prefect.runtime import flow_run

from mindsift.tasks.console import format_cell, notify, show
from mindsift.tasks.errors import PassingFault
from mindsift.tasks.progress import WATCHER
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.run import Run

RETRY_SECONDS: list[float] = [10, 60]


class _DiscreetFlow[T](Flow[..., T]):
    def serialize_parameters(self, parameters: dict[str, Any]) -> dict[str, Any]:
        """What Prefect stores of them. A dump may be named after a user, and only reading it would show."""
        hidden = {name: "(see the table `runs`)" for name in ("dumps", "path") if parameters.get(name)}
        return super().serialize_parameters(parameters | hidden)


def make_flow[T](name: str, body: Callable[..., T]) -> Callable[..., T]:
    return _DiscreetFlow(body, name=name, validate_parameters=False, persist_result=False)


def step[**P, T](function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a task function as a Prefect task."""
    results: list[T] = []

    # A closure hides the arguments and the result from Prefect, which would walk through them and copy them.
    @task(
        name=function.__name__.replace("_", "-"),
        cache_policy=NO_CACHE,
        persist_result=False,
        retries=len(RETRY_SECONDS),
        retry_delay_seconds=RETRY_SECONDS,
        retry_condition_fn=_is_passing,
    )
    def call() -> None:
        # Nobody can open the pages of a temporary server.
        with WATCHER.set(partial(_show_on_page, {}) if os.environ.get("PREFECT_API_URL") else None):
            results.append(function(*args, **kwargs))

    call()
    return results[0]


def _is_passing(task: object, task_run: object, state: State[Any]) -> bool:
    if is_passing := isinstance(state.data, PassingFault):
        notify(f"Trying again, since {state.data}")
    return is_passing


def _show_on_page(bars: dict[str, Any], stage: str, share: float, state: str) -> None:
    get_run_logger().info("%s: %s", stage, state)
    with suppress(httpx.HTTPError):  # A busy server must not cost the run.
        if stage in bars:
            update_progress_artifact(bars[stage], 100 * share, f"{stage}: {state}")
        else:
            bars[stage] = create_progress_artifact(100 * share, description=f"{stage}: {state}")


def conclude(run: Run, name: str | list[str], *summaries: Summary) -> None:
    """Log the run under its name or names, publish, and show its summaries."""
    for run_name in [name] if isinstance(name, str) else name:
        run.log(flow_run.flow_name or "", run_name, flow_run.parameters)
    step(run.publish)
    for summary in (*summaries, *([Summary("Notes", notes=run.notes)] if run.notes else [])):
        present(summary, run.manifest.synthetic)


def present(summary: Summary, synthetic: bool) -> None:
    """Show a summary, here and as a Prefect artifact."""
    title = f"{summary.title} (synthetic data)" if synthetic else summary.title
    show(Summary(title, summary.rows, summary.notes))
    create_table_artifact(
        table=[{column: _plain(value) for column, value in row.items()} for row in summary.rows],
        key=re.sub(r"[^a-z0-9]+", "-", f"{flow_run.flow_name} {summary.title}".lower()).strip("-"),
        description="\n\n".join([title, *summary.notes]),
    )


def _plain(value: object) -> object:
    return value if isinstance(value, int | float) else format_cell(value)
