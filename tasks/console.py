"""What a run shows a person: notices on stderr, summaries on stdout."""

import json
import re
import sys
from collections.abc import Sequence
from functools import partial

from rich import box
from rich.console import Console
from rich.table import Table

from mindsift.tasks.summary import Summary

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_plain_console = partial(Console, markup=False, emoji=False, highlight=False, force_jupyter=False)
_results = _plain_console(width=None if sys.stdout.isatty() else 160)
NOTICES = _plain_console(stderr=True, soft_wrap=True)


def notify(message: str) -> None:
    NOTICES.print(message)


def show(summary: Summary, as_json: object = None) -> Summary:
    """Print the summary; or else `as_json`, with only the summary's notes beside it."""
    if as_json is not None:
        print(json.dumps(as_json))
        for note in summary.notes:
            notify(note)
        return summary
    if summary.title:
        _results.print(f"\n{summary.title}", style="bold", soft_wrap=True)
    if summary.rows:
        print_table(list(summary.rows[0]), [list(row.values()) for row in summary.rows])
    for note in summary.notes:
        _results.print(note, soft_wrap=True)
    return summary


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
