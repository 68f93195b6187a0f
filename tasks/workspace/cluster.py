"""The Dask cluster behind the shard runner: a local one, started when first needed, or an existing one."""

import logging
import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import Any
from uuid import uuid4

from mindsift.tasks.errors import InputError, PassingFault
from mindsift.tasks.startup import collect_less_often
from mindsift.tasks.workspace.dispatch import WAIT_SECONDS, Call, Dispatcher
from mindsift.tasks.workspace.worker_start import main_script_hidden, start_settings

_WORKER_MEMORY = 3 << 30  # A dump's 2 GiB zstd window, and one part being written.
_LOCAL_SETTINGS = {
    "distributed.worker.profile.enabled": False,
    "distributed.worker.daemon": False,
    "distributed.scheduler.worker-ttl": None,
    "distributed.comm.timeouts.connect": "120s",
    "distributed.admin.tick.interval": "500ms",
}


class Cluster:
    def __init__(self, home: Path, scheduler: str | None, workers: int | None) -> None:
        self._home = home
        self._scheduler = scheduler
        self._workers = workers
        self._client: Any = None
        self._dispatcher: Dispatcher | None = None
        self._resources = ExitStack()

    @property
    def size(self) -> int:
        """How many jobs run at once."""
        if self._scheduler:
            return int(sum(self._connect().nthreads().values()))
        return self._workers or default_workers()

    def is_worth_using(self, jobs: int, gpu: bool) -> bool:
        # Running workers have their models loaded already.
        return bool(self._scheduler or (gpu and self._client)) or (jobs > 1 and self.size > 1)

    def completed[T](self, calls: Sequence[Call[T]]) -> Iterator[T]:
        """Yield each call's result as it finishes. Fewer torch jobs than workers share the idle cores."""
        self._dispatcher = self._dispatcher or Dispatcher(self._connect())
        share = self.size // len(calls) if any(call.wants_gpu for call in calls) else 1
        try:
            yield from self._dispatcher.completed(calls, None if self._scheduler else max(1, share))
        except PassingFault:
            self.close()  # The next try connects afresh.
            raise

    def close(self) -> None:
        self._resources.close()
        self._client = self._dispatcher = None

    def _connect(self) -> Any:
        if self._client is None:
            self._client = self._join_existing() if self._scheduler else self._start_local()
        return self._client

    def _start_local(self) -> Any:
        import dask
        from distributed import Client, LocalCluster

        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        environment = dict(os.environ)
        self._resources.enter_context(main_script_hidden())
        self._resources.enter_context(dask.config.set(_LOCAL_SETTINGS | start_settings()))
        cluster = LocalCluster(
            n_workers=self.size,
            threads_per_worker=1,
            memory_limit=0,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=str(self._home / "scratch"),
            silence_logs=logging.CRITICAL,
        )
        self._resources.enter_context(cluster)
        # Starting workers exports their one-thread limits, which would slow the jobs that run here.
        os.environ.clear()
        os.environ.update(environment)
        client = self._resources.enter_context(Client(cluster, set_as_default=False))
        client.run(_prepare_worker)
        return client

    def _join_existing(self) -> Any:
        from distributed import Client

        try:
            client = self._resources.enter_context(Client(self._scheduler, timeout=20, set_as_default=False))
        except OSError, ValueError:
            raise InputError(f"{self._scheduler}: no Dask scheduler answers at this address") from None
        try:
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except TimeoutError:
            raise InputError(f"{self._scheduler}: the scheduler has no workers") from None
        _check_workers(client, self._home)
        return client


def _prepare_worker() -> None:
    collect_less_often()
    # Ctrl-C reaches every process of the terminal; the command ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def default_workers() -> int:
    """MINDSIFT_WORKERS, or as many as both the cores and the memory allow."""
    if setting := os.environ.get("MINDSIFT_WORKERS"):
        if not setting.isdecimal() or not int(setting):
            raise InputError(f"MINDSIFT_WORKERS must be a whole number of at least 1, not {setting!r}")
        return int(setting)
    from dask.system import CPU_COUNT
    from distributed.system import MEMORY_LIMIT

    return int(max(1, min(CPU_COUNT, MEMORY_LIMIT // _WORKER_MEMORY)))


def _check_workers(client: Any, home: Path) -> None:
    # Nested, so that it travels by value to a worker that lacks this package.
    def problem(marker: str, wanted: str) -> str | None:
        from importlib import import_module, metadata
        from pathlib import Path

        try:
            import_module("mindsift.tasks")
            installed = metadata.version("mindsift")
        except ImportError:
            return "does not have mindsift installed"
        if installed != wanted:
            return f"has mindsift {installed}, not {wanted}"
        return None if Path(marker).exists() else f"cannot see the workspace {Path(marker).parents[1]}"

    marker = home / "scratch" / uuid4().hex
    marker.touch()
    problems = client.run(problem, str(marker), version("mindsift"))
    marker.unlink()
    if any(problems.values()):
        names = {
            address: info["name"] for address, info in client.scheduler_info(n_workers=-1)["workers"].items()
        }
        raise InputError("\n".join(f"worker {names[at]} ({at}) {why}" for at, why in problems.items() if why))
