"""How far a stage has come: a bar on a terminal, and a line now and then in a log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar, copy_context
from datetime import timedelta
from threading import Event, Thread
from time import monotonic

from rich import filesize, progress

from mindsift.tasks.console import NOTICES, notify

# Each line waits twice as long as the last, between these limits.
LINE_SECONDS = (4.0, 60.0)
_TICK_SECONDS = 0.5
# Told each line too: the stage, its share done and its state in words.
WATCHER = ContextVar[Callable[[str, float, str], None] | None]("watcher", default=None)


@contextmanager
def showing_progress(label: str, total: int, done: Callable[[], float], in_bytes: bool) -> Iterator[None]:
    """`done` is asked, from another thread, how many of the `total` shards or bytes are finished."""
    started, finished = monotonic(), Event()
    bar = progress.Progress(
        progress.TextColumn("{task.description:<22}", markup=False),
        progress.BarColumn(bar_width=20),
        progress.TextColumn("{task.fields[state]}", markup=False),
        console=NOTICES,
        auto_refresh=False,
        redirect_stdout=False,
        disable=not NOTICES.is_terminal,
    )
    task = bar.add_task(label, total=total, state="")

    def report(as_line: bool) -> None:
        amount = done()
        state = _describe(amount, total, monotonic() - started, in_bytes)
        bar.update(task, completed=amount, state=state, refresh=True)
        if as_line and not NOTICES.is_terminal:
            notify(f"{label:<22} {state}")
        if as_line and (watcher := WATCHER.get()):
            watcher(label, amount / max(total, 1), state)

    def tick() -> None:
        pause = due = LINE_SECONDS[0]
        while not finished.wait(min(_TICK_SECONDS, pause)):
            if is_due := monotonic() - started >= due:
                pause = min(2 * pause, LINE_SECONDS[1])
                due = monotonic() - started + pause
            if is_due or NOTICES.is_terminal:
                report(as_line=is_due)

    ticker = Thread(target=copy_context().run, args=(tick,), daemon=True)
    with bar.live if NOTICES.is_terminal else nullcontext():
        ticker.start()
        try:
            yield
        finally:
            finished.set()
            ticker.join()
        report(as_line=True)


def _describe(done: float, total: int, seconds: float, in_bytes: bool) -> str:
    def amount(value: float) -> str:
        return filesize.decimal(int(value)) if in_bytes else f"{value:,.1f}".removesuffix(".0")

    state = f"{amount(done)} of {amount(total)} in {timedelta(seconds=round(seconds))}"
    if not 0 < done < total:
        return state
    rate = f"{amount(done / seconds)} a second" if in_bytes else f"{60 * done / seconds:.3g} a minute"
    return f"{state}, {rate}, about {timedelta(seconds=round((total - done) * seconds / done))} left"
