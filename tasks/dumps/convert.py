"""Dumps and exports to a shard: one large file, or many small ones."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.contract import Contract
from mindsift.data_contracts.posts import DELETED_LATER, DUMP_ROWS, MALFORMED_LINES, SOURCES
from mindsift.tasks.digests import content_digest
from mindsift.tasks.dumps.clean import kept_columns, posts_of
from mindsift.tasks.dumps.decode import DumpReader
from mindsift.tasks.dumps.discover import is_dump
from mindsift.tasks.dumps.export_roles import POST_ROLES
from mindsift.tasks.dumps.exports import Export, open_exports
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.dumps.owners import OWNER_ROWS, find_owners, mask_owners
from mindsift.tasks.files import reading
from mindsift.tasks.privacy import pseudonyms
from mindsift.tasks.shard_edits import copy_tables, with_column
from mindsift.tasks.tables.roles import Roles
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.shards import Output, Shard, in_parts, read_parts

PART_BYTES = 128 << 20
_DELETED_ROWS = 500_000


@dataclass(frozen=True)
class Dump:
    path: Path
    sighting: str  # It is keyed, so the shard's name does not confirm a guess at the path.
    # `forget` deletes the shards that hold its user, so the others stay valid.
    forgotten: Sequence[str] = field(compare=False)


class _Lines:
    """A dump, read as an export is."""

    def __init__(self, out: Output, path: Path, part_bytes: int) -> None:
        self.reader, self._out, self._part_bytes = DumpReader(path), out, part_bytes
        self.drops: Counter[str] = Counter()
        self.deleted: list[tuple[str, str]] = []

    def tables(self) -> Iterator[pa.Table]:
        def batches() -> Iterator[pa.Table]:
            for rows in self.reader.batches():
                self._out.progress(self.reader.share_read)
                yield pa.table(kept_columns(rows, self.drops, self.deleted))

        yield from in_parts(batches(), self._part_bytes)
        self.drops["malformed"] = self.reader.malformed


@stage
def ingest(out: Output, dumps: Sequence[Dump], part_bytes: int, roles: Roles = POST_ROLES) -> None:
    """`meta["sources"]` has the facts of each, by its name and in order."""
    key, out.meta["sources"] = read_key(out.home), {}
    tables = [dump.path for dump in dumps if not is_dump(dump.path, roles)]
    exports = dict(zip(tables, open_exports(tables, roles), strict=True))
    small: dict[Contract, list[dict[str, Any]]] = {SOURCES: [], MALFORMED_LINES: [], DELETED_LATER: []}

    def parts(dump: Dump) -> Iterator[pa.Table]:
        reader = exports.get(dump.path) or _Lines(out, dump.path, part_bytes)
        with reading(dump.path):
            status, digest = dump.path.stat(), content_digest([dump.path])
        dump_id = int.from_bytes(bytes.fromhex(digest)[:8], signed=True)
        kept, authors = 0, list[str]()
        for table in reader.tables():
            authors += table["author"][: OWNER_ROWS - len(authors)].to_pylist()
            posts = posts_of(table, key, dump.forgotten, reader.drops)
            posts = posts.append_column("dump", [np.full(len(posts), dump_id)])
            yield posts.append_column("row", [np.arange(kept, kept + len(posts))])
            kept += len(posts)
            del table, posts  # The next part reuses their memory, which is cheaper than fresh pages.
            note_deleted(reader.deleted)
        note_deleted(reader.deleted)
        folders = reader.aliases.values() if isinstance(reader, Export) else ()
        name = mask_owners(
            str(dump.path), find_owners(str(dump.path), pseudonyms(authors, key), key, folders), key
        )
        name += f" ({len(out.meta['sources'])})" * (name in out.meta["sources"])
        for reason, count in reader.drops.items():
            out.drop(name, reason, count)
        if isinstance(reader, _Lines):
            small[MALFORMED_LINES] += [
                {"source": name, "line": line} for line in reader.reader.malformed_lines
            ]
        source = {
            "source": name,
            "dump": dump_id,
            "bytes": status.st_size,
            "modified_at": datetime.fromtimestamp(status.st_mtime, UTC),
            "rows_in": kept + reader.drops.total(),
            "rows_kept": kept,
        }
        small[SOURCES].append(source)
        found = reader.found if isinstance(reader, Export) else None
        out.meta["sources"][name] = {
            "size": status.st_size,
            "digest": digest,
            "dump": dump_id,
            "found": found,
        }

    def note_deleted(deleted: list[tuple[str, str]]) -> None:
        small[DELETED_LATER] += [{"kind": kind, "post_id": post_id} for kind, post_id in deleted]
        deleted.clear()
        if len(small[DELETED_LATER]) > _DELETED_ROWS:
            out.write(DELETED_LATER, small[DELETED_LATER])
            small[DELETED_LATER] = []

    # Cleaning changes a part's size a little, and one that was full must not wait for the next.
    for part in in_parts((part for dump in dumps for part in parts(dump)), part_bytes // 2):
        out.write(DUMP_ROWS, part)
        del part
    for contract, rows in small.items():
        out.write(contract, rows)


@stage
def edit_sources(out: Output, shard: Shard, names: Mapping[str, str | None]) -> None:
    """Give some of the shard's sources other names, or with None leave them out."""
    sources = shard.meta["sources"]
    gone = [sources[old]["dump"] for old, new in names.items() if new is None]

    def edit(contract: Contract, file: Path) -> pa.Table | None:
        if contract is DUMP_ROWS and gone:
            return read_parts(contract, [file]).filter(~pc.field("dump").isin(gone))
        return under_names(contract, file, names)

    copy_tables(out, shard, edit)
    out.meta["sources"] = {new: facts for old, facts in sources.items() if (new := names.get(old, old))}


def under_names(contract: Contract, file: Path, names: Mapping[str, str | None]) -> pa.Table | None:
    if "source" not in contract.schema.names:
        return None
    rows = read_parts(contract, [file])
    rows = with_column(rows, "source", [names.get(old, old) for old in rows["source"].to_pylist()])
    return rows.filter(pc.field("source").is_valid())
