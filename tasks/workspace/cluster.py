"""The Dask cluster behind the shard runner: a local one, started when first needed, or an existing one."""

import logging
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from mindsift.tasks.errors import InputError
from mindsift.tasks.startup import collect_less_often
from mindsift.tasks.workspace.gpus import assign_gpus
from mindsift.tasks.workspace.worker_start import start_settings

T = TypeVar("T")

_WORKER_MEMORY = 3 << 30  # A dump's 2 GiB zstd window, and one part being written.
_WAIT_SECONDS = 60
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

    def completed(
        self, function: Callable[..., T], calls: Sequence[tuple[Any, ...]], gpu: bool
    ) -> Iterator[T]:
        """Yield each call's result as it finishes."""
        from distributed import KilledWorker, as_completed

        client = self._connect()
        workers = assign_gpus(client) if gpu else None
        if gpu and not self._scheduler:
            function = partial(_with_threads, max(1, self.size // len(calls)), function)
        futures = [
            client.submit(function, *call, workers=workers, priority=-position, pure=False)
            for position, call in enumerate(calls)
        ]
        try:
            for future in as_completed(futures, loop=client.loop):
                yield future.result()
        except KilledWorker:
            raise InputError(
                "a shard killed every worker that ran it, most likely for lack of memory; "
                "set MINDSIFT_WORKERS to run fewer at once"
            ) from None
        finally:
            client.cancel(futures)

    def close(self) -> None:
        self._resources.close()
        self._client = None

    def _connect(self) -> Any:
        if self._client is None:
            self._client = self._join_existing() if self._scheduler else self._start_local()
        return self._client

    def _start_local(self) -> Any:
        import dask
        from distributed import Client, LocalCluster

        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        environment = dict(os.environ)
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
        except (OSError, ValueError):
            raise InputError(f"{self._scheduler}: no Dask scheduler answers at this address") from None
        try:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        except TimeoutError:
            raise InputError(f"{self._scheduler}: the scheduler has no workers") from None
        _check_workers(client, self._home)
        return client


def _with_threads(threads: int, function: Callable[..., T], *arguments: Any) -> T:
    """Fewer jobs than workers share out the idle workers' cores."""
    import torch

    torch.set_num_threads(threads)
    return function(*arguments)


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
