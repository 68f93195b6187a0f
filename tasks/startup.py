"""Make a process quicker to start and to end."""

import atexit
import gc


def collect_less_often() -> None:
    """Prefect, Great Expectations and torch import millions of objects, which the collector keeps revisiting."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
