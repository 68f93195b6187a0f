"""Make a process quicker to start and to end."""

import atexit
import gc


def collect_less_often() -> None:
    """Our libraries import millions of objects, which the garbage collector would keep revisiting."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
