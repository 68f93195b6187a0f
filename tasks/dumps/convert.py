"""One dump to one shard."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pyarrow as pa

from mindsift.data_contracts.contract import Contract
from mindsift.data_contracts.posts import DELETED_LATER, DUMP_ROWS, MALFORMED_LINES, SOURCES
from mindsift.tasks.digests import content_digest
from mindsift.tasks.dumps.clean import kept_columns, posts_of
from mindsift.tasks.dumps.decode import DumpReader
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.dumps.owners import find_owners, mask_owners
from mindsift.tasks.files import reading
from mindsift.tasks.privacy import pseudonyms
from mindsift.tasks.shard_edits import copy_tables, with_column
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.shards import Output, Shard, read_parts

PART_BYTES = 128 << 20
OWNER_ROWS = 10_000  # So many tell whether a dump is one user's.


@dataclass(frozen=True)
class Dump:
    path: Path
    sighting: str  # It is keyed, so the shard's name does not confirm a guess at the path.
    # `forget` deletes the shards that hold its user, so the others stay valid.
    forgotten: Sequence[str] = field(compare=False)


@stage
def ingest(out: Output, dump: Dump, part_bytes: int) -> None:
    key, reader = read_key(out.home), DumpReader(dump.path)
    with reading(dump.path):
        status, digest = dump.path.stat(), content_digest([dump.path])
    dump_id = int.from_bytes(bytes.fromhex(digest)[:8], signed=True)
    drops: Counter[str] = Counter()
    kept, authors = 0, list[str]()
    for table in _parts(out, reader, part_bytes, drops):
        authors += table["author"][: OWNER_ROWS - len(authors)].to_pylist()
        posts = posts_of(table, key, dump.forgotten, drops)
        posts = posts.append_column("dump", [np.full(len(posts), dump_id)])
        out.write(DUMP_ROWS, posts.append_column("row", [np.arange(kept, kept + len(posts))]))
        kept += len(posts)
        del table, posts  # The next part reuses their memory, which is cheaper than fresh pages.
    name = mask_owners(str(dump.path), find_owners(str(dump.path), pseudonyms(authors, key), key), key)
    drops["malformed"] = reader.malformed
    for reason, count in drops.items():
        out.drop(name, reason, count)
    out.write(MALFORMED_LINES, [{"source": name, "line": line} for line in reader.malformed_lines])
    source = {
        "source": name,
        "dump": dump_id,
        "bytes": status.st_size,
        "modified_at": datetime.fromtimestamp(status.st_mtime, UTC),
        "rows_in": reader.rows + reader.malformed,
        "rows_kept": kept,
    }
    out.write(SOURCES, [source])
    out.meta |= {"name": name, "size": status.st_size, "digest": digest}


def _parts(out: Output, reader: DumpReader, part_bytes: int, drops: Counter[str]) -> Iterator[pa.Table]:
    batches, size, deleted = [], 0, list[tuple[str, str]]()

    def write_deleted() -> None:
        out.write(DELETED_LATER, [{"kind": kind, "post_id": post_id} for kind, post_id in deleted])
        deleted.clear()

    for rows in reader.batches():
        out.progress(reader.share_read)
        batches.append(kept_columns(rows, drops, deleted))
        size += batches[-1].get_total_buffer_size()
        if size >= part_bytes:
            write_deleted()
            yield pa.Table.from_batches(batches)
            batches, size = [], 0
    write_deleted()
    if batches:
        yield pa.Table.from_batches(batches)


@stage
def rename_source(out: Output, shard: Shard, name: str) -> None:
    copy_tables(out, shard, lambda contract, file: under_name(contract, file, name))


def under_name(contract: Contract, file: Path, name: str) -> pa.Table | None:
    if "source" not in contract.schema.names:
        return None
    rows = read_parts(contract, [file])
    return with_column(rows, "source", [name] * len(rows))
