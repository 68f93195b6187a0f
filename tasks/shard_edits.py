"""Shards never change, so an edit writes a copy, which shares the files that stay the same."""

import shutil
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa

from mindsift.data_contracts import all_contracts
from mindsift.data_contracts.contract import Contract
from mindsift.tasks.files import link_or_copy
from mindsift.tasks.workspace.shards import RECEIPT, Output, Shard

Edit = Callable[[Contract, Path], pa.Table | None]  # a file's new rows; None if it stays as it is


def table_files(shard: Shard) -> list[tuple[Contract, Path]]:
    contracts = [all_contracts()[label] for label in shard.parts]
    return [(contract, file) for contract in contracts for file in shard.files(contract)]


def copy_tables(out: Output, shard: Shard, edit: Edit) -> None:
    out.meta |= shard.meta
    for contract, file in table_files(shard):
        if (rows := edit(contract, file)) is None:
            out.adopt(contract, shard, file)
        else:
            out.write(contract, rows)


def copy_other_files(shard: Shard, target: Path) -> None:
    ignore = shutil.ignore_patterns(RECEIPT, *(file.name for _, file in table_files(shard)))
    shutil.copytree(shard.folder, target, ignore=ignore, copy_function=link_or_copy, dirs_exist_ok=True)


def with_column(rows: pa.Table, name: str, cells: object) -> pa.Table:
    return rows.drop_columns(name).append_column(name, pa.array(cells, rows[name].type))
