"""Answer a user's query on what the workspace has published."""

import csv
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from mindsift.tasks.errors import InputError
from mindsift.tasks.spreadsheets import inert
from mindsift.tasks.workspace.database import Connection, connect_published
from mindsift.tasks.workspace.manifest import Manifest, find_workspace, load_manifest

_TERMINAL_ROWS = 1000


@contextmanager
def open_published(folder: str | Path | None) -> Iterator[tuple[Path, Manifest, Connection]]:
    """For commands that only read: the workspace, its manifest, and its tables."""
    home = find_workspace(folder)
    manifest = load_manifest(home)
    if manifest.has_moved_to(home):
        from mindsift.tasks.workspace.run import republish_moved

        republish_moved(home)
    with connect_published(home, manifest) as connection:
        yield home, manifest, connection


def print_query(home: str | None, query: str, raw: bool) -> None:
    """A table on a terminal, CSV otherwise."""
    try:
        with open_published(home) as (_, _, connection):
            connection.execute(query)
            names = [column[0] for column in connection.description or ()]
            if sys.stdout.isatty():
                _print_table(connection, names)
                return
            writer = csv.writer(sys.stdout, lineterminator="\n")
            writer.writerow(names)
            while rows := connection.fetchmany(10_000):
                writer.writerows(rows if raw else (map(inert, row) for row in rows))
    except duckdb.Error as error:
        raise InputError(str(error)) from None


def _print_table(connection: Connection, names: list[str]) -> None:
    from mindsift.tasks.console import print_table

    rows = connection.fetchmany(_TERMINAL_ROWS)
    print_table(names, rows)
    if connection.fetchone():
        print(
            f"Only the first {_TERMINAL_ROWS:,} rows are shown; redirect the output to get them all as CSV."
        )
