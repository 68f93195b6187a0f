"""Honour a removal request: take users out of every table, now and from any dump ingested later."""

import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from shlex import quote

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from mindsift.data_contracts import all_contracts
from mindsift.data_contracts.contract import Contract
from mindsift.data_contracts.corpus import CORPUS_POSTS, USERS
from mindsift.data_contracts.posts import DUMP_ROWS
from mindsift.tasks.corpora.own_ids import members_named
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


def forget_users(run: Run, names: Sequence[str], corpus: str | None = None) -> Summary:
    """The request is stored first, and all that can be read is purged, whatever fails."""
    user_ids = _whom(run, names, corpus)
    run.manifest.forgotten = sorted({*run.manifest.forgotten, *user_ids})
    run.manifest.save(run.home)
    for folder in run.unlisted():
        if _may_hold(folder, user_ids):
            shutil.rmtree(folder)
    changed, unreadable, first_with = [], dict[Ref, list[Path]](), dict[str, Entry]()
    for ref, entry in list(run.manifest.items()):
        if ref.kind == Kind.SOURCE and (first := first_with.setdefault(entry.shards[0], entry)) is not entry:
            entry.shards, entry.parts = first.shards, first.parts  # Small files share a shard.
        elif ref.kind == Kind.EMBEDDINGS and any(
            _mentions(table_files(shard), user_ids)
            for at in entry.shards
            if (shard := open_shard(run.home / at))
        ):
            run.remove([ref])
        elif _purge_entry(run, ref, entry, user_ids, unreadable.setdefault(ref, [])):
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


def _whom(run: Run, pasted: Sequence[str], corpus: str | None) -> list[str]:
    """An account is one person everywhere, but a study's own id only in its corpus."""
    names = [name.strip() for name in pasted] if corpus else read_user_names(pasted)
    ensure_key(run.home)
    key = read_key(run.home)
    if corpus:
        members = members_named(run, corpus, names)
        if None in members:
            raise InputError(
                f"id {members.index(None) + 1} of {len(names)} is not in {corpus}; nobody was forgotten"
            )
        return list(filter(None, members))
    studies = {}
    for name in run.manifest.of(Kind.CORPUS):
        with suppress(InputError):  # A damaged one is named later.
            studies[name] = members_named(run, name, names)
    user_ids: list[str] = []
    for at, account in enumerate(pseudonyms(names, key)):
        # A link or u/name is an account's, whatever a study calls its people.
        own = {
            name: found[at]
            for name, found in studies.items()
            if found[at] not in (None, account) and "/" not in pasted[at]
        }
        is_account = any(found[at] == account for found in studies.values()) or (
            own
            and _mentions((file for shard in sound_sources(run) for file in table_files(shard)), [account])
        )
        if len(set(own.values())) + bool(is_account) > 1:
            raise InputError(
                f"name {at + 1} of {len(names)} is a study's own id in {' and '.join(own)}"
                f"{', and an account' * bool(is_account)}, so nobody was forgotten; "
                "pass --corpus NAME for that study's person, or u/NAME for the account"
            )
        user_ids += filter(None, own.values()) if own else [account]
    return user_ids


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
    sources = {facts["dump"]: name for name, facts in shard.meta.get("sources", {}).items()}
    for file in shard.files(DUMP_ROWS):
        theirs = read_parts(DUMP_ROWS, [file], ["user_id", "dump"]).filter(pc.field("user_id").isin(user_ids))
        for dump, n in Counter(theirs["dump"].to_pylist()).items():
            out.drop(sources[dump], "forgotten", n)


def _summarise(run: Run, changed: Sequence[Ref]) -> Summary:
    if not changed:
        return Summary(
            "Nothing of theirs is in this workspace", notes=["Dumps ingested later will leave them out."]
        )
    places = ("the ingested posts" if ref.kind == Kind.SOURCE else ref for ref in changed)
    notes = [f"Removed from {place}" for place in dict.fromkeys(places)]
    if any(ref.kind == Kind.CORPUS for ref in changed):
        notes.append(
            "Funnels, datasheets, metrics and comparisons still count them, until they are made again."
        )
    if any(ref.kind == Kind.MODEL for ref in changed):
        notes.append("Those models learned from their posts: `mindsift remove model NAME`, and train again.")
    copies = ["your dumps, exports and reports", *map(str, run.home.glob("edited-*.duckdb"))]
    return Summary("Forgotten", notes=[*notes, f"Untouched: {', '.join(copies)}."])
