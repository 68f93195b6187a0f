"""Hand calls to a Dask cluster's workers, and see each through, whichever workers come and go."""

import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, NamedTuple

from mindsift.models.hardware import GIVEN_GPU
from mindsift.tasks.errors import InputError, PassingFault
from mindsift.tasks.workspace.gpus import assign_gpus

WAIT_SECONDS = 60
_POLL_SECONDS = 1
_MOST_DEATHS = 4  # Dask's own limit
_CUT_OFF = "the connection to the Dask scheduler was lost"
_KILLER = (
    "a shard killed every worker that ran it, most likely for lack of memory; "
    "set MINDSIFT_WORKERS to run fewer at once"
)


class Call[T](NamedTuple):
    function: Callable[[], T]
    wants_gpu: bool


class Dispatcher:
    """Dask places the CPU calls. A GPU call is tied to one worker, so we resubmit it if that worker dies."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._gpus: dict[str, int] = {}
        self._assigned_among: set[str] = set()
        self._short_since: float | None = None

    def completed[T](self, calls: Sequence[Call[T]], threads: int | None) -> Iterator[T]:
        """Yield each call's result as it finishes. `threads` is how many cores each may give to torch."""
        from distributed import KilledWorker
        from distributed.comm import CommClosedError

        unsent, deaths = deque(range(len(calls))), Counter[int]()
        running: dict[Any, tuple[int, str | None]] = {}
        finished: SimpleQueue[Any] = SimpleQueue()

        def submit(position: int, worker: str | None) -> None:
            gpu = None if worker is None else self._gpus[worker]
            future = self._client.submit(
                _run, calls[position].function, gpu, threads, workers=worker, priority=-position, pure=False
            )
            running[future] = position, worker
            future.add_done_callback(finished.put)

        looked_at, needs_gpus = -float(_POLL_SECONDS), any(call.wants_gpu for call in calls)
        self._short_since = None
        try:
            while unsent or running:
                if monotonic() - looked_at >= _POLL_SECONDS:
                    alive, looked_at = self._look_at_workers(needs_gpus), monotonic()
                    for future, (position, worker) in list(running.items()):
                        if worker and worker not in alive:
                            del running[future]
                            future.cancel()
                            unsent.appendleft(position)
                            deaths[position] += 1
                            if deaths[position] == _MOST_DEATHS:
                                raise InputError(_KILLER)
                idle = sorted((self._gpus.keys() & alive) - {worker for _, worker in running.values()})
                for _ in range(len(unsent)):
                    position = unsent.popleft()
                    if not (calls[position].wants_gpu and self._gpus):
                        submit(position, None)
                    elif idle:
                        submit(position, idle.pop())
                    else:
                        unsent.append(position)
                with suppress(Empty):
                    if (future := finished.get(timeout=_POLL_SECONDS)) in running:
                        try:
                            result = future.result(timeout=_POLL_SECONDS)
                        except TimeoutError:
                            if future.status == "error":
                                raise
                            future.add_done_callback(finished.put)  # Its worker died holding the result.
                            continue
                        del running[future]
                        yield result
        except KilledWorker:
            raise InputError(_KILLER) from None
        except CancelledError, CommClosedError:
            raise PassingFault(_CUT_OFF) from None
        finally:
            with suppress(Exception):  # The connection may be what failed.
                self._client.cancel(list(running))

    def _look_at_workers(self, needs_gpus: bool) -> set[str]:
        """Their addresses. A restarted worker has a new one, and is given the card that fell free."""
        try:
            alive = set(self._client.nthreads())
        except Exception:  # A closed client fails in several ways.
            raise PassingFault(_CUT_OFF) from None
        if needs_gpus and alive != self._assigned_among:
            try:
                # With no GPU worker left, the calls wait for one to come back.
                self._gpus = assign_gpus(self._client, self._gpus) or self._gpus
            except OSError:
                raise PassingFault("a worker was lost while the GPUs were being shared out") from None
            self._assigned_among = alive
        if alive & self._gpus.keys() if needs_gpus and self._gpus else alive:
            self._short_since = None
        elif monotonic() - (since := self._short_since or monotonic()) > WAIT_SECONDS:
            raise PassingFault(f"the cluster lost its {'GPU ' * bool(alive)}workers, and none came back")
        else:
            self._short_since = since
        return alive


def _run[T](function: Callable[[], T], gpu: int | None, threads: int | None) -> T:
    GIVEN_GPU.set(gpu)
    if threads and (threads > 1 or "torch" in sys.modules):
        import torch

        torch.set_num_threads(threads)
    return function()
