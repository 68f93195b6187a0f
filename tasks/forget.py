"""Honour a removal request: take users out of every table, now and from any dump ingested later."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts import all_contracts
from mindsift.data_contracts.contract import Contract
from mindsift.data_contracts.corpus import CORPUS_POSTS, USERS
from mindsift.data_contracts.posts import DUMP_ROWS, SOURCES
from mindsift.tasks.dumps.duplicates import record_duplicates
from mindsift.tasks.dumps.key import ensure_key, read_key
from mindsift.tasks.privacy import pseudonyms
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Entry, Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import RECEIPT, Output, Shard, open_shard, read_parts


def forget_users(run: Run, names: Sequence[str]) -> Summary:
    ensure_key(run.home)
    bare = [name.strip().rstrip("/").rpartition("/")[2] for name in names]
    user_ids = pseudonyms(bare, read_key(run.home))
    run.manifest.forgotten = sorted({*run.manifest.forgotten, *user_ids})
    changed = [ref for ref, entry in list(run.manifest.items()) if _purge_entry(run, ref, entry, user_ids)]
    if any(ref.kind == Kind.SOURCE for ref in changed):
        record_duplicates(run)
    run.publish_and_free()
    return _summarise(run, changed)


def _purge_entry(run: Run, ref: Ref, entry: Entry, user_ids: Sequence[str]) -> bool:
    shards = run.recorded(*ref)
    stale = [shard for shard in shards if _mentions(shard, user_ids)]
    if not stale:
        kept = [open_shard(run.home / folder) for folder in entry.kept]
        entry.kept = [
            folder
            for folder, shard in zip(entry.kept, kept, strict=True)
            if not (shard and _mentions(shard, user_ids))
        ]
        return False
    purged = dict(
        zip((shard.folder for shard in stale), run.map([forget(s, user_ids) for s in stale]), strict=True)
    )
    fresh = [purged.get(shard.folder, shard) for shard in shards]
    # Trees and scores are purged in their turn, but trees are found by the position of their posts' part.
    same_parts = all(
        len(old.files(CORPUS_POSTS)) == len(new.files(CORPUS_POSTS))
        for old, new in zip(shards, fresh, strict=True)
    )
    # Intermediate shards are not kept, since they may hold the user in any form.
    run.fill(entry, fresh, [])
    run.remove([] if same_parts else [Ref(Kind.TREES, ref.name)])
    return True


def _parts(shard: Shard) -> list[tuple[Contract, Path]]:
    contracts = [all_contracts()[label] for label in shard.parts]
    return [(contract, file) for contract in contracts for file in shard.files(contract)]


def _mentions(shard: Shard, user_ids: Sequence[str]) -> bool:
    return any(_holds(contract, file, user_ids) for contract, file in _parts(shard))


def _holds(contract: Contract, file: Path, user_ids: Sequence[str]) -> bool:
    if "user_id" not in contract.schema.names:
        return False
    return bool(
        pc.any(pc.is_in(read_parts(contract, [file], ["user_id"])["user_id"], pa.array(user_ids))).as_py()
    )


@stage
def forget(out: Output, shard: Shard, user_ids: Sequence[str]) -> None:
    """A copy of the shard without the users' rows."""
    parts = _parts(shard)
    own_files = [RECEIPT, *(file.name for _, file in parts)]
    shutil.copytree(
        shard.folder,
        out.folder,
        ignore=shutil.ignore_patterns(*own_files),
        copy_function=os.link,
        dirs_exist_ok=True,
    )
    out.meta |= shard.meta
    gone = pa.array(user_ids)
    for contract, file in parts:
        if not _holds(contract, file, user_ids):
            out.adopt(contract, shard, file)
            continue
        rows = read_parts(contract, [file])
        rows = rows.filter(pc.invert(pc.is_in(rows["user_id"], gone)))
        if contract is USERS:
            matched_to = pc.if_else(pc.is_in(rows["matched_to"], gone), None, rows["matched_to"])
            rows = rows.drop_columns("matched_to").append_column("matched_to", matched_to)
        out.write(contract, rows)
    for source in shard.read(SOURCES)["source"].to_pylist():
        out.drop(source, "forgotten", shard.rows(DUMP_ROWS) - out.rows(DUMP_ROWS))


def _summarise(run: Run, changed: Sequence[Ref]) -> Summary:
    if not changed:
        return Summary(
            "Nothing of theirs is in this workspace", notes=["Dumps ingested later will leave them out."]
        )
    notes = [f"Removed from {key}" for key in changed]
    if any(ref.kind == Kind.CORPUS for ref in changed):
        notes.append("Funnels, datasheets and metrics still count them, until they are made again.")
    if any(ref.kind == Kind.MODEL for ref in changed):
        notes.append("Those models learned from their posts: train them again.")
    copies = ["your dumps, exports and reports", *map(str, run.home.glob("edited-*.duckdb"))]
    return Summary("Forgotten", notes=[*notes, f"Untouched: {', '.join(copies)}."])
