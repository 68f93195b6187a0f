"""Ingest dumps into the workspace, where they stay until they are dropped."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
import pyarrow as pa

from mindsift.data_contracts.posts import DUMP_ROWS, MALFORMED_LINES, SOURCES
from mindsift.tasks.dumps.clean import kept_columns, posts_of
from mindsift.tasks.dumps.decode import DumpReader
from mindsift.tasks.dumps.discover import find_dumps
from mindsift.tasks.dumps.duplicates import record_duplicates
from mindsift.tasks.dumps.key import ensure_key, read_key
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind, Ref, SourceFacts
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.runner import combine_failures
from mindsift.tasks.workspace.shards import Output, Shard, open_shard

PART_BYTES = 128 << 20


def ingest_dumps(
    run: Run, patterns: Sequence[str], settle_seconds: float = 0, part_bytes: int = PART_BYTES
) -> None:
    """Publish the dumps that can be read, and then fail on any that cannot."""
    ensure_key(run.home)
    dumps = find_dumps(patterns, settle_seconds) if patterns else []
    damaged = _damaged_sources(run)
    new = damaged + [dump for dump in dumps if dump not in damaged and not _reuse_source(run, dump)]
    # Largest first, so that no worker is left alone with a long one at the end.
    new.sort(key=lambda dump: -dump.stat().st_size)
    outcomes = run.attempt([ingest(dump, run.manifest.forgotten, part_bytes) for dump in new])
    for dump, outcome in zip(new, outcomes, strict=True):
        if isinstance(outcome, Shard):
            run.record(Kind.SOURCE, str(dump), [outcome], facts=SourceFacts(0, "", [run.inputs[str(dump)]]))
    record_duplicates(run)
    failure = combine_failures(outcomes)
    if new:
        run.publish()
    if failure:
        raise failure


def drop_sources(run: Run, patterns: Sequence[str]) -> list[str]:
    """The files may be long gone, so the patterns are matched against the ingested paths."""
    sources = list(run.manifest.of(Kind.SOURCE))
    dropped: set[str] = set()
    for pattern in patterns:
        given = Path(pattern).expanduser()
        paths = {given.resolve(), given.parent.resolve() / given.name}
        matches = [source for source in sources if any(_covers(path, Path(source)) for path in paths)]
        if not matches:
            raise InputError(f"{pattern}: no ingested dump has this path; the table `sources` lists them")
        dropped.update(matches)
    run.remove([Ref(Kind.SOURCE, source) for source in dropped])
    record_duplicates(run)
    return sorted(dropped)


def _covers(pattern: Path, source: Path) -> bool:
    """Whether the path or glob names the source or a folder above it."""
    return len(pattern.parts) <= len(source.parts) and all(
        wanted == part or fnmatchcase(part, wanted)
        for wanted, part in zip(pattern.parts, source.parts, strict=False)
    )


def _damaged_sources(run: Run) -> list[Path]:
    damaged = [
        Path(source)
        for source, entry in run.manifest.of(Kind.SOURCE).items()
        if not all(open_shard(run.home / folder) for folder in entry.shards)
    ]
    for dump in damaged:
        if not dump.exists():
            raise InputError(
                f"{dump}: its shard is damaged and the dump is gone; put it back, or drop-source it"
            )
    return damaged


def _reuse_source(run: Run, dump: Path) -> bool:
    """The manifest decides, not the job's fingerprint: forgetting a user must not make every dump new."""
    entry = run.manifest.of(Kind.SOURCE).get(str(dump))
    current = entry is not None and run.fingerprint(dump) in entry.know(SourceFacts).sightings
    run.reused += current
    return current


@stage
def ingest(out: Output, dump: Path, forgotten: Sequence[str], part_bytes: int) -> None:
    key = read_key(out.home)
    status = dump.stat()
    dump_id = int.from_bytes(hashlib.sha256(bytes(dump)).digest()[:8], signed=True)
    reader = DumpReader(dump)
    drops: Counter[str] = Counter()
    kept = 0
    for table in _parts(reader, part_bytes, drops):
        posts = posts_of(table, key, forgotten, drops)
        posts = posts.append_column("dump", [np.full(len(posts), dump_id)])
        out.write(DUMP_ROWS, posts.append_column("row", [np.arange(kept, kept + len(posts))]))
        kept += len(posts)
        del table, posts  # The next part reuses their memory, which is cheaper than fresh pages.
    drops["malformed"] = reader.malformed
    for reason, count in drops.items():
        out.drop(dump, reason, count)
    out.write(MALFORMED_LINES, [{"source": str(dump), "line": line} for line in reader.malformed_lines])
    source = {
        "source": str(dump),
        "dump": dump_id,
        "bytes": status.st_size,
        "modified_at": datetime.fromtimestamp(status.st_mtime, UTC),
        "rows_in": reader.rows + reader.malformed,
        "rows_kept": kept,
    }
    out.write(SOURCES, [source])


def _parts(reader: DumpReader, part_bytes: int, drops: Counter[str]) -> Iterator[pa.Table]:
    batches, size = [], 0
    for rows in reader.batches():
        batches.append(kept_columns(rows, drops))
        size += batches[-1].get_total_buffer_size()
        if size >= part_bytes:
            yield pa.Table.from_batches(batches)
            batches, size = [], 0
    if batches:
        yield pa.Table.from_batches(batches)
