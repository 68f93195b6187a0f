"""What a run shows a person: notices and progress on stderr, summaries on stdout."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rich import box, progress
from rich.console import Console
from rich.table import Table

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_results = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 160)
_notices = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)


@dataclass(frozen=True)
class Summary:
    """A small table of results. A flow's summaries become Prefect artifacts: keep post text out of them."""

    title: str
    rows: Sequence[Mapping[str, object]] = ()
    notes: Sequence[str] = ()


def notify(message: str) -> None:
    _notices.print(message)


def show(summary: Summary) -> None:
    if summary.title:
        _results.print(f"\n{summary.title}", style="bold", soft_wrap=True)
    if summary.rows:
        print_table(list(summary.rows[0]), [list(row.values()) for row in summary.rows])
    for note in summary.notes:
        _results.print(note, soft_wrap=True)


def print_table(names: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for position, name in enumerate(names):
        numeric = any(isinstance(row[position], int | float) for row in rows)
        table.add_column(name, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(format_cell, row))
    _results.print(table)


def format_cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2g}" if 0 < abs(value) < 0.001 else f"{value:,.4f}".rstrip("0").rstrip(".")
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return "" if value is None else _CONTROL_CHARACTERS.sub(" ", str(value))


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each finished piece of work."""
    columns = (
        progress.TextColumn("{task.description:<22}", markup=False),
        progress.BarColumn(bar_width=30),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=_notices, refresh_per_second=2, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)
