"""A shard is one job's finished output: an immutable folder, named by its fingerprint."""

import json
import os
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mindsift.data_contracts.contract import Contract, ContractError
from mindsift.data_contracts.results import DROP_COUNTS
from mindsift.tasks.files import link_or_copy

RECEIPT = "shard.json"
_GAUGE_SECONDS = 0.5
_ROW_GROUP = 65_536
# Columns for which a dictionary costs time and buys nothing.
_UNREPEATED, _RISING = ("text", "post_id", "doc_id"), ("row", "created_at")

type Rows = pa.Table | pa.RecordBatch | Mapping[str, Any] | Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Shard:
    folder: Path
    # By contract label: the name, row count and number of expectations met of each Parquet file.
    parts: dict[str, list[tuple[str, int, int]]] = field(repr=False)
    meta: dict[str, Any] = field(repr=False)

    def files(self, contract: Contract) -> list[Path]:
        return [self.folder / name for name, _, _ in self.parts.get(contract.label, [])]

    def rows(self, contract: Contract) -> int:
        return sum(rows for _, rows, _ in self.parts.get(contract.label, []))

    def read(self, contract: Contract, columns: Sequence[str] | None = None) -> pa.Table:
        return read_parts(contract, self.files(contract), columns)


def files_of(shards: Iterable[Shard], contract: Contract) -> list[Path]:
    return [file for shard in shards for file in shard.files(contract)]


def read_parts(contract: Contract, files: Iterable[Path], columns: Sequence[str] | None = None) -> pa.Table:
    names = list(columns or contract.schema.names)
    tables = [_filled(contract, pq.ParquetFile(file).read(names), names) for file in files]
    return pa.concat_tables(tables) if tables else contract.schema.empty_table().select(names)


def count_drops(shards: Iterable[Shard]) -> Counter[str]:
    """The rows that these shards dropped, by reason."""
    drops: Counter[str] = Counter()
    for row in read_parts(DROP_COUNTS, files_of(shards, DROP_COUNTS)).to_pylist():
        drops[row["reason"]] += row["n"]
    return drops


def conform(contract: Contract, rows: Rows) -> pa.Table:
    """Rows or columns as a table in the contract's types, with absent optional columns as nulls."""
    if isinstance(rows, Sequence):
        return pa.Table.from_pylist(list(rows), contract.schema)
    return _filled(contract, pa.table(rows), contract.schema.names).cast(contract.schema)


def _filled(contract: Contract, table: pa.Table, names: Sequence[str]) -> pa.Table:
    for column in contract.columns:
        if column.name in names and column.name not in table.column_names:
            if not column.optional:
                raise ContractError(f"the table {contract.label} lacks its column {column.name}")
            table = table.append_column(column.name, pa.nulls(table.num_rows, column.type))
    return table.select(names)


def in_parts(tables: Iterable[pa.Table], part_bytes: int) -> Iterator[pa.Table]:
    """Join small tables until they are worth a file."""
    waiting, size = list[pa.Table](), 0

    def joined() -> pa.Table:
        part = pa.concat_tables(waiting)
        waiting.clear()  # So that the caller can free it.
        return part

    for table in filter(len, tables):
        waiting.append(table)
        size += table.nbytes
        del table
        if size >= part_bytes:
            size = 0
            yield joined()
    if waiting:
        yield joined()


def open_shard(folder: Path) -> Shard | None:
    """The shard in `folder`, or None if it is missing or damaged."""
    try:
        receipt = json.loads((folder / RECEIPT).read_bytes())
        if all(_is_intact(folder / name, *stamp) for name, stamp in receipt["files"].items()):
            return Shard(folder, receipt["parts"], receipt["meta"])
    except FileNotFoundError, ValueError:
        pass
    return None


def _is_intact(file: Path, size: int, modified: int, checksum: int) -> bool:
    status = file.stat()
    if (status.st_size, status.st_mtime_ns) == (size, modified):
        return True
    if status.st_size != size or _checksum(file) != checksum:
        return False
    # A copy lost its time. Putting it back saves reading the file on every run.
    with suppress(OSError):
        os.utime(file, ns=(status.st_atime_ns, modified))
    return True


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


class Output:
    """Where a running job writes: tables through `write`, any other file straight into `folder`.

    `meta` holds small JSON facts for the finished shard. `checkpoints` is a folder that outlives a killed
    job, for it to resume from.
    """

    def __init__(self, home: Path, stage: str, folder: Path, checkpoints: Path, gauge: Path) -> None:
        self.home = home
        self.folder = folder
        self.checkpoints = checkpoints
        self.meta: dict[str, Any] = {}
        self._stage = stage
        self._gauge, self._gauged_at = gauge, 0.0
        self._parts: dict[str, list[tuple[str, int, int]]] = {}
        self._drops: Counter[tuple[str, str]] = Counter()

    def write(self, contract: Contract, rows: Rows) -> None:
        """Check the rows and store them as the table's next Parquet file. Few large calls are cheapest."""
        from mindsift.data_contracts.validation import validate

        table = conform(contract, rows)
        if not table.num_rows:
            return
        expectations = validate(contract, table)
        rising = [name for name in table.column_names if name in _RISING]
        repetitive = [name for name in table.column_names if name not in _RISING + _UNREPEATED]
        pq.write_table(
            table,
            self._next_part(contract, table.num_rows, expectations),
            row_group_size=_ROW_GROUP,
            compression="zstd",
            compression_level=1,
            use_dictionary=repetitive,
            column_encoding=dict.fromkeys(rising, "DELTA_BINARY_PACKED"),
            write_statistics=rising + repetitive,
        )

    def adopt(self, contract: Contract, shard: Shard, file: Path) -> None:
        """Take over another shard's checked file as the table's next one, without copying it."""
        [(rows, expectations)] = [part[1:] for part in shard.parts[contract.label] if part[0] == file.name]
        link_or_copy(file, self._next_part(contract, rows, expectations))

    def _next_part(self, contract: Contract, rows: int, expectations: int) -> Path:
        parts = self._parts.setdefault(contract.label, [])
        parts.append((f"{contract.label}-{len(parts):05}.parquet", rows, expectations))
        return self.folder / parts[-1][0]

    def rows(self, contract: Contract) -> int:
        return Shard(self.folder, self._parts, self.meta).rows(contract)

    def files(self, contract: Contract) -> list[Path]:
        """The table's files written so far."""
        return Shard(self.folder, self._parts, self.meta).files(contract)

    def progress(self, share: float) -> None:
        """Tell the command how much of a long job is done. It may be on another machine, hence a file."""
        if monotonic() - self._gauged_at > _GAUGE_SECONDS:
            self._gauged_at = monotonic()
            self._gauge.with_suffix(".next").write_text(str(share))
            self._gauge.with_suffix(".next").replace(self._gauge)

    def drop(self, source: str | Path, reason: str, n: int = 1) -> None:
        self._drops[str(source), reason] += n

    def seal(self) -> None:
        """Write the receipt by which the shard is later known to be whole."""
        drops = [
            {"stage": self._stage, "source": source, "reason": reason, "n": n}
            for (source, reason), n in self._drops.items()
            if n
        ]
        self.write(DROP_COUNTS, drops)
        files = {}
        for file in filter(Path.is_file, self.folder.rglob("*")):
            # The user may delete a dump as soon as its shard is published.
            with file.open("rb") as stream:
                os.fsync(stream.fileno())
            status = file.stat()
            files[file.relative_to(self.folder).as_posix()] = (
                status.st_size,
                status.st_mtime_ns,
                _checksum(file),
            )
        with (self.folder / RECEIPT).open("w") as receipt:
            json.dump({"parts": self._parts, "meta": self.meta, "files": files}, receipt)
            receipt.flush()
            os.fsync(receipt.fileno())
