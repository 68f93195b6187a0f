"""How a table is declared. Its schema, checks and data dictionary all derive from the declaration."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import pyarrow as pa

TEXT = pa.string()
INTEGER = pa.int64()
NUMBER = pa.float64()
FLAG = pa.bool_()
# Zoneless and in UTC, so that a client shows the same clock time wherever it runs.
TIME = pa.timestamp("us")


@dataclass(frozen=True)
class Column:
    """Values are never null, nor text empty, unless `optional`."""

    name: str
    type: pa.DataType
    meaning: str
    optional: bool = False
    values: tuple[str, ...] = ()
    minimum: float | None = None
    maximum: float | None = None


@dataclass(frozen=True)
class Contract:
    """One table.

    `place` is where DuckDB shows it: the `main` schema, each `corpus`'s own, the `staging` schema that
    views read from, or nowhere if it only passes between stages. A `large` table is published as a view
    of its Parquet files. A `derived` one has no files: sql/views/NAME.sql defines it.
    """

    name: str
    meaning: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()
    place: Literal["main", "corpus", "staging", "internal"] = "main"
    large: bool = False
    derived: bool = False

    @cached_property
    def schema(self) -> pa.Schema:
        return pa.schema([(column.name, column.type) for column in self.columns])

    @property
    def label(self) -> str:
        """A name that no other contract has: a corpus's `posts` is not the workspace's."""
        return f"corpus.{self.name}" if self.place == "corpus" else self.name


class ContractError(Exception):
    """A table broke its contract. The message never quotes a cell."""
