"""Publishing: build mindsift.duckdb aside, swap it in, commit the manifest and delete what nothing lists."""

import hashlib
import shutil
import time
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from mindsift.data_contracts.contract import Contract, ContractError
from mindsift.tasks.console import notify
from mindsift.tasks.files import replacing
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.database import (
    Connection,
    connect,
    despite_damage,
    identifier,
    literal,
    published_tables,
)
from mindsift.tasks.workspace.manifest import Manifest, load_manifest

DATABASE = "mindsift.duckdb"
_STAMP = ".mindsift.duckdb.stamp"
# A failed run's shards wait this long for a rerun to pick them up.
_UNPUBLISHED_SECONDS = 30 * 24 * 3600


def publish(home: Path, manifest: Manifest) -> None:
    previous = load_manifest(home)
    manifest.home = str(home)
    manifest.retired = sorted(previous.shards() - manifest.shards())
    built = home / "scratch" / DATABASE
    despite_damage(partial(_build_database, built, home), home, manifest)
    _set_aside_if_edited(home)
    # The new stamp stands beside the old, so that a kill before the swap does not look like an edit.
    with replacing(home / _STAMP) as stamps:
        stamps.write_text("\n".join(_stamp(file) for file in (built, home / DATABASE) if file.exists()))
    built.replace(home / DATABASE)
    manifest.save(home)
    for folder in Contents(home, manifest).unlisted():
        name, age = folder.relative_to(home).as_posix(), time.time() - folder.stat().st_mtime
        if name not in manifest.retired and (name in previous.retired or age > _UNPUBLISHED_SECONDS):
            shutil.rmtree(folder)


def _build_database(path: Path, home: Path, manifest: Manifest) -> None:
    path.unlink(missing_ok=True)
    with connect(home) as connection:
        # An old storage version lets older clients open the file.
        connection.execute(f"attach {literal(path)} as mindsift (STORAGE_VERSION 'v1.0.0')")
        connection.execute("use mindsift; begin")
        for name, contract, select in published_tables(connection, home, manifest):
            kind = "view" if contract.large else "table"
            connection.execute(f"create {kind} {name} as {select}")
            if kind == "table":
                check_key(connection, name, contract)
            comments = [f"comment on {kind} {name} is {literal(contract.meaning)}"] + [
                f"comment on column {name}.{identifier(column.name)} is {literal(column.meaning)}"
                for column in contract.columns
            ]
            connection.execute(";".join(comments))
        connection.execute("commit; checkpoint mindsift")


def check_key(connection: Connection, name: str, contract: Contract) -> None:
    """A shard's own check cannot see a key that is repeated in another shard."""
    key = ", ".join(map(identifier, contract.key))
    if (
        key
        and connection.execute(f"select 1 from {name} group by {key} having count(*) > 1 limit 1").fetchone()
    ):
        raise ContractError(
            f"the table {contract.label} broke its contract: ({', '.join(contract.key)}) is unique"
        )


def _stamp(path: Path) -> str:
    """The size and the headers, which hold a counter that every write to the database advances."""
    with path.open("rb") as file:
        return f"{path.stat().st_size} {hashlib.sha256(file.read(3 * 4096)).hexdigest()}"


def _set_aside_if_edited(home: Path) -> None:
    """Keep what an analyst wrote into the database, and keep their log from being replayed into ours."""
    database, log, stamps = home / DATABASE, home / f"{DATABASE}.wal", home / _STAMP
    known = stamps.read_text().splitlines() if stamps.exists() else []
    if not log.exists() and (not database.exists() or _stamp(database) in known):
        return
    aside = home / f"edited-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.duckdb"
    for file, target in ((log, aside.with_suffix(".duckdb.wal")), (database, aside)):
        if file.exists():
            file.rename(target)
    notify(f"{DATABASE} had been written to, so it was kept as {aside}")
