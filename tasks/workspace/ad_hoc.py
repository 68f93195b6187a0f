"""Answer a user's query on what the workspace has published."""

import csv
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
import pyarrow as pa

from mindsift.tasks.errors import InputError
from mindsift.tasks.spreadsheets import inert
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.database import Connection, connect_published

_TERMINAL_ROWS = 1000
_REFUSED_WRITE = re.compile(
    r'"mindsift" which is attached in read-only mode|Can only \w+ (?:from )?base table'
)
_READ_ONLY = (
    "the workspace's tables are read-only. Save a result with `copy (select ...) to 'FILE.csv'`, "
    "or use `create temp table` within one query"
)


@contextmanager
def answering(workspace: Contents, query: str, people: pa.Table | None = None) -> Iterator[Connection]:
    """A connection that has run the query, and holds its result."""
    try:
        with connect_published(workspace) as connection:
            if people is not None:
                connection.register("people", people)
            yield connection.execute(query)
    except duckdb.Error as error:
        raise InputError(_READ_ONLY if _REFUSED_WRITE.search(str(error)) else str(error)) from None


def print_query(workspace: Contents, query: str, raw: bool, people: pa.Table | None = None) -> None:
    """A table on a terminal, CSV otherwise."""
    with answering(workspace, query, people) as connection:
        names = [column[0] for column in connection.description or ()]
        if sys.stdout.isatty():
            _print_table(connection, names)
            return
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(names)
        while rows := connection.fetchmany(10_000):
            writer.writerows(rows if raw else (map(inert, row) for row in rows))


def _print_table(connection: Connection, names: list[str]) -> None:
    from mindsift.tasks.console import print_table

    rows = connection.fetchmany(_TERMINAL_ROWS)
    print_table(names, rows)
    if connection.fetchone():
        print(
            f"Only the first {_TERMINAL_ROWS:,} rows are shown; redirect the output to get them all as CSV."
        )
