"""DuckDB connections that see the workspace's Parquet files as tables."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa
from msgspec.structs import asdict

from mindsift.data_contracts import all_contracts
from mindsift.data_contracts.contract import Contract
from mindsift.data_contracts.corpus import CORPORA, POST_CELLS, USER_CELLS, USERS
from mindsift.data_contracts.results import CONTRACT_CHECKS, RUNS
from mindsift.sql import query
from mindsift.tasks.files import OUT_OF_SPACE
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.manifest import CorpusFacts, Kind, Manifest
from mindsift.tasks.workspace.shards import Output, open_shard

Connection = duckdb.DuckDBPyConnection
_PART_ROWS = 2_000_000
_LEAST_MEMORY_A_CORE = 512 << 20


@contextmanager
def connect(home: Path | None = None, reading: Sequence[Path] = ()) -> Iterator[Connection]:
    """An in-memory database. Past its limit it spills into the workspace, or else the system's temp."""
    with TemporaryDirectory(dir=home / "scratch" if home else None) as spill:
        settings: dict[str, Any] = {"temp_directory": spill, "autoinstall_known_extensions": False}
        with duckdb.connect(config=settings) as connection:
            limit = os.environ.get("MINDSIFT_MEMORY") or _default_memory(connection, reading)
            connection.execute(f"set memory_limit = {literal(limit)}")
            connection.execute("set TimeZone = 'UTC'")
            with suppress(duckdb.InvalidInputException):  # In Jupyter without widgets, it is off for good.
                connection.execute("set enable_progress_bar = false")
            try:
                yield connection
            except duckdb.Error as error:
                for code in OUT_OF_SPACE:
                    if str(error).endswith(os.strerror(code)):
                        raise OSError(code, os.strerror(code)) from None
                raise


def _default_memory(connection: Connection, files: Sequence[Path]) -> str:
    """A quarter of the memory, or less if the files to read are known: DuckDB fills whatever it is given."""
    # Its own defaults follow a container's or a Slurm job's limits, and take 80% of the memory.
    [(allowed, cores)] = connection.execute(
        "select parse_formatted_bytes(current_setting('memory_limit')), current_setting('threads')"
    ).fetchall()
    limit = allowed / 0.8 / 4
    if files:
        limit = min(limit, max(sum(file.stat().st_size for file in files) / 4, _LEAST_MEMORY_A_CORE * cores))
    return f"{int(limit) >> 20}MiB"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: object) -> str:
    if value is None:
        return "null"
    return (
        "'" + str(value).replace("'", "''") + "'" if isinstance(value, str | Path | datetime) else str(value)
    )


def scan(connection: Connection, contract: Contract, files: Iterable[Path]) -> str:
    """A SELECT of exactly these files, with the contract's columns even if there are none."""
    # DuckDB reads each path as a glob.
    paths = [literal(re.sub(r"([*?\[])", r"[\1]", str(file))) for file in files]
    if not paths:
        return _inline(connection, contract, [])
    return f"select * from read_parquet([{', '.join(paths)}], hive_partitioning = false)"


def add_view(connection: Connection, name: str, contract: Contract, files: Iterable[Path]) -> None:
    connection.execute(f"create or replace temp view {name} as {scan(connection, contract, files)}")


def create_table(connection: Connection, name: str, query_name: str, /, **parameters: object) -> None:
    connection.execute(f"create table {name} as {query(query_name)}", parameters)


def write_query(
    out: Output, contract: Contract, connection: Connection, select: str, /, **parameters: object
) -> None:
    """Stream a query's rows into the shard, in bounded parts."""
    for batch in connection.sql(select, params=parameters).to_arrow_reader(_PART_ROWS):
        out.write(contract, batch)


def _inline(connection: Connection, contract: Contract, rows: list[dict[str, Any]]) -> str:
    """A SELECT of a few literal rows in the contract's types."""
    types = _sql_types(connection, contract)
    selects = [
        "select "
        + ", ".join(f"{literal(row.get(name))}::{kind} as {identifier(name)}" for name, kind in types.items())
        for row in rows or [{}]
    ]
    return " union all ".join(selects) + ("" if rows else " limit 0")


def _sql_types(connection: Connection, contract: Contract) -> Mapping[str, object]:
    relation = connection.from_arrow(
        pa.RecordBatchReader.from_batches(contract.schema, []).__arrow_c_stream__()
    )
    return dict(zip(relation.columns, relation.types, strict=True))


def published_tables(
    connection: Connection, home: Path, manifest: Manifest
) -> Iterator[tuple[str, Contract, str]]:
    """The qualified name, contract and SELECT of each table, with a view after the tables that it reads."""
    files: dict[tuple[str | None, str], dict[Path, None]] = defaultdict(dict)
    for ref, entry in manifest.items():
        for label, parts in entry.parts.items():
            corpus = ref.name if label.startswith("corpus.") or label.endswith("_cells") else None
            files[corpus, label].update((home / path, None) for path, _, _ in parts)
    corpora = {name: entry.know(CorpusFacts) for name, entry in sorted(manifest.of(Kind.CORPUS).items())}
    from_manifest = {
        RUNS.label: manifest.runs,
        CONTRACT_CHECKS.label: _contract_checks(manifest),
        CORPORA.label: [{"corpus": name, **asdict(facts)} for name, facts in corpora.items()],
    }
    for schema in ("staging", *manifest.of(Kind.CORPUS)):
        connection.execute(f"create schema if not exists {identifier(schema)}")
    for label, contract in sorted(all_contracts().items(), key=lambda item: (item[1].derived, item[0])):
        if contract.place == "corpus":
            for corpus, facts in corpora.items():
                select = scan(connection, contract, files[corpus, label])
                if own := facts.columns.get(contract.name):
                    cells = USER_CELLS if contract is USERS else POST_CELLS
                    select = _with_own_columns(
                        contract, select, scan(connection, cells, files[corpus, cells.label]), own
                    )
                yield f"{identifier(corpus)}.{contract.name}", contract, select
        elif contract.derived:
            yield f"main.{contract.name}", contract, query(f"views/{contract.name}")
        elif label in from_manifest:
            yield f"main.{contract.name}", contract, _inline(connection, contract, from_manifest[label])
        elif contract.place != "internal":
            yield (
                f"{contract.place}.{contract.name}",
                contract,
                scan(connection, contract, files[None, label]),
            )


def _with_own_columns(contract: Contract, ours: str, cells: str, columns: Sequence[tuple[str, str]]) -> str:
    typed = (
        (f"cells[{at}]" if kind == "varchar" else f"replace(cells[{at}], ',', '.')::{kind}")
        + f" as {identifier(name)}"
        for at, (name, kind) in enumerate(columns, 1)
    )
    join = f"({ours}) as ours left join ({cells}) using ({', '.join(contract.key)})"
    return f"select ours.*, {', '.join(typed)} from {join}" + " order by ours.ordinal" * (contract is USERS)


def _contract_checks(manifest: Manifest) -> list[dict[str, Any]]:
    parts = {
        (label, *part)
        for _, entry in manifest.items()
        for label in entry.parts
        for part in entry.parts[label]
    }
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for label, _, rows, expectations in parts:
        totals[label].update(files=1, rows=rows, expectations=expectations)
    return [{"contract": label, **totals[label]} for label in sorted(totals)]


@contextmanager
def connect_published(contents: Contents) -> Iterator[Connection]:
    """The published tables, read through the manifest, so that no lock on mindsift.duckdb can matter.

    They are read-only: a write would seem to succeed, and be gone with the connection.
    """
    with TemporaryDirectory() as folder, connect() as connection:

        def create_views(manifest: Manifest) -> None:
            for name, _, select in published_tables(connection, contents.home, manifest):
                connection.execute(f"create or replace view {name} as {select}")

        despite_damage(create_views, contents.home, contents.manifest)
        attach = f"attach {literal(Path(folder, 'views.duckdb'))} as mindsift"
        connection.execute(f"{attach}; copy from database memory to mindsift; detach mindsift")
        connection.execute(f"{attach} (read_only); use mindsift; detach memory")
        yield connection


def despite_damage(create: Callable[[Manifest], None], home: Path, manifest: Manifest) -> None:
    """Create the tables, if need be without what is damaged: else nothing could be published to mend it."""
    try:
        create(manifest)
    except duckdb.Error:
        from mindsift.tasks.console import notify

        damaged = [
            ref
            for ref, entry in manifest.items()
            if not all(open_shard(home / shard) for shard in (*entry.shards, *entry.kept))
        ]
        if not damaged:
            raise
        notify(f"Damaged, and left out of the tables until made again: {', '.join(map(str, damaged))}")
        sound = deepcopy(manifest)
        for kind, name in damaged:
            del sound.of(kind)[name]
        create(sound)
