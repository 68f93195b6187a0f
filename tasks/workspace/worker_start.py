"""How the local cluster's workers start: afresh, or forked from a process that has their libraries loaded."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from multiprocessing import forkserver, resource_tracker

_ENVIRONMENT = {
    # Dask's default trims the heap after every large free, which slows Arrow and torch down.
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Otherwise a script in the user's folder could be imported in a library's place.
    "PYTHONSAFEPATH": "1",
}
# Not torch: each worker must be given its GPU before CUDA starts.
_PRELOADED = ["distributed", "mindsift.tasks.workspace.run", "mindsift.data_contracts.validation"]
_settings: dict[str, object] = {"distributed.nanny.pre-spawn-environ": _ENVIRONMENT}


def start_settings() -> dict[str, object]:
    return dict(_settings)


@contextmanager
def main_script_hidden() -> Iterator[None]:
    """A new worker would otherwise run the user's script again, and most have no main guard."""
    main = sys.modules["__main__"]
    spec, main.__spec__ = getattr(main, "__spec__", None), ModuleSpec("__main__", None)
    try:
        yield
    finally:
        main.__spec__ = spec


def preload_workers() -> None:
    """Import the workers' libraries on a spare core, while the caller waits for something else."""
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) == 1 or os.getenv("MINDSIFT_WORKERS") == "1":
        return
    added = _ENVIRONMENT.keys() - os.environ.keys()
    os.environ.update({name: _ENVIRONMENT[name] for name in added})
    resource_tracker.ensure_running()  # Left until later, its start would undo the mask.
    # The new process inherits the mask, and so prints no traceback for a Ctrl-C during its imports.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    # Its socket cannot be made under a long TMPDIR; the workers then start afresh.
    with suppress(OSError), main_script_hidden():
        forkserver.set_forkserver_preload(_PRELOADED)
        forkserver.ensure_running()
        _settings["distributed.worker.multiprocessing-method"] = "forkserver"
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    for name in added:
        del os.environ[name]
