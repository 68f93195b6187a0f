"""Honour a removal request: take users out of every table, now and from any dump ingested later."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from shlex import quote

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from mindsift.data_contracts import all_contracts
from mindsift.data_contracts.contract import Contract
from mindsift.data_contracts.corpus import CORPUS_POSTS, USERS
from mindsift.data_contracts.posts import DUMP_ROWS, SOURCES
from mindsift.tasks.dumps.duplicates import record_duplicates, sound_sources
from mindsift.tasks.dumps.key import ensure_key, read_key
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import replacing
from mindsift.tasks.privacy import pseudonyms
from mindsift.tasks.shard_edits import copy_other_files, copy_tables, table_files, with_column
from mindsift.tasks.summary import Summary
from mindsift.tasks.user_names import read_user_names
from mindsift.tasks.users.seen import CHECKPOINT_USERS
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Entry, Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard, files_of, open_shard, read_parts


def forget_users(run: Run, names: Sequence[str]) -> Summary:
    """The request is stored first, and all that can be read is purged, whatever fails."""
    names = read_user_names(names)
    ensure_key(run.home)
    user_ids = pseudonyms(names, read_key(run.home))
    run.manifest.forgotten = sorted({*run.manifest.forgotten, *user_ids})
    run.manifest.save(run.home)
    for folder in run.unlisted():
        if _may_hold(folder, user_ids):
            shutil.rmtree(folder)
    changed, unreadable = [], dict[Ref, list[Path]]()
    for ref, entry in list(run.manifest.items()):
        if _purge_entry(run, ref, entry, user_ids, unreadable.setdefault(ref, [])):
            changed.append(ref)
    is_sound = len(sound_sources(run)) == len(run.manifest.of(Kind.SOURCE))
    if is_sound and any(ref.kind == Kind.SOURCE for ref in changed):
        record_duplicates(run)
    run.publish_and_free()
    if left := [
        f"{files[0]}: drop it with `mindsift remove {ref.kind} {quote(ref.name)}`"
        + ", or drop-source" * (ref.kind == Kind.SOURCE)
        for ref, files in unreadable.items()
        if files
    ]:
        done = (
            "The request is recorded and all else is purged, but these are damaged and may still hold them:"
        )
        raise InputError("\n".join([done, *left]))
    return _summarise(run, changed)


def _may_hold(folder: Path, user_ids: Sequence[str]) -> bool:
    """Whether a shard or checkpoint that can be made again holds them, or cannot be shown not to."""
    if (listing := folder / CHECKPOINT_USERS).is_file():
        return not set(user_ids).isdisjoint(listing.read_text().splitlines())
    return not (shard := open_shard(folder)) or _mentions(table_files(shard), user_ids)


def _purge_entry(run: Run, ref: Ref, entry: Entry, user_ids: Sequence[str], unreadable: list[Path]) -> bool:
    for folder in [folder for folder in entry.kept if _may_hold(run.home / folder, user_ids)]:
        entry.kept.remove(folder)
        for parts in entry.parts.values():
            parts[:] = [part for part in parts if not part[0].startswith(f"{folder}/")]
    sound, kept = (
        [s for at in group if (s := open_shard(run.home / at))] for group in (entry.shards, entry.kept)
    )
    if len(sound) < len(entry.shards):
        return _purge_in_place(run.home, entry, user_ids, unreadable)
    stale = [shard for shard in sound if _mentions(table_files(shard), user_ids)]
    purged = dict(
        zip((shard.folder for shard in stale), run.map([forget(s, user_ids) for s in stale]), strict=True)
    )
    fresh = [purged.get(shard.folder, shard) for shard in sound]
    run.fill(entry, fresh, kept)
    # Trees are purged in their turn, but they are found by the position of their posts' part.
    if len(files_of(sound, CORPUS_POSTS)) != len(files_of(fresh, CORPUS_POSTS)):
        run.remove([Ref(Kind.TREES, ref.name)])
    return bool(stale)


def _purge_in_place(home: Path, entry: Entry, user_ids: Sequence[str], unreadable: list[Path]) -> bool:
    """A damaged entry cannot be copied whole, so each file that can be read is replaced where it lies."""
    is_changed = False
    for label, parts in entry.parts.items():
        for file in filter(Path.exists, (home / path for path, _, _ in parts)):
            try:
                rows = _without(all_contracts()[label], file, user_ids)
            except OSError, pa.ArrowException, KeyError:
                unreadable.append(file)
                continue
            if rows is not None:
                with replacing(file) as temporary:
                    pq.write_table(rows, temporary, compression="zstd")
                is_changed = True
    return is_changed


def _mentions(files: Iterable[tuple[Contract, Path]], user_ids: Sequence[str]) -> bool:
    return any(
        pc.any(pc.is_in(read_parts(contract, [file], ["user_id"])["user_id"], pa.array(user_ids))).as_py()
        for contract, file in files
        if "user_id" in contract.schema.names
    )


def _without(contract: Contract, file: Path, user_ids: Sequence[str]) -> pa.Table | None:
    """The file's other rows; None if it has none of theirs."""
    if not _mentions([(contract, file)], user_ids):
        return None
    rows = read_parts(contract, [file]).filter(~pc.field("user_id").isin(user_ids))
    if contract is USERS:
        matches = rows["matched_to"].to_pylist()
        return with_column(rows, "matched_to", [None if user in user_ids else user for user in matches])
    return rows


@stage
def forget(out: Output, shard: Shard, user_ids: Sequence[str]) -> None:
    """A copy of the shard without the users' rows."""
    copy_other_files(shard, out.folder)
    copy_tables(out, shard, lambda contract, file: _without(contract, file, user_ids))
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
        notes.append("Those models learned from their posts: `mindsift remove model NAME`, and train again.")
    copies = ["your dumps, exports and reports", *map(str, run.home.glob("edited-*.duckdb"))]
    return Summary("Forgotten", notes=[*notes, f"Untouched: {', '.join(copies)}."])
