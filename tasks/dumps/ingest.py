"""Add dumps to the workspace. A source is known by its content, and stays until it is dropped."""

import os
import shutil
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from mindsift.tasks.digests import content_digest
from mindsift.tasks.dumps.convert import PART_BYTES, Dump, ingest, rename_source
from mindsift.tasks.dumps.discover import find_dumps
from mindsift.tasks.dumps.duplicates import record_duplicates
from mindsift.tasks.dumps.key import ensure_key, read_key
from mindsift.tasks.dumps.owners import hide_profiles, mask_owners
from mindsift.tasks.dumps.sources import known_owners, sighting_of
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import reading
from mindsift.tasks.workspace.manifest import Entry, Kind, SourceFacts
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.runner import combine_failures
from mindsift.tasks.workspace.shards import Shard, open_shard


def ingest_dumps(
    run: Run, patterns: Sequence[str], settle_seconds: float = 0, part_bytes: int = PART_BYTES
) -> None:
    """Publish the dumps that can be read, and then fail on any that cannot."""
    ensure_key(run.home)
    try:
        _add_dumps(run, find_dumps(patterns, settle_seconds) if patterns else [], part_bytes)
    except InputError as error:
        if (hidden := hide_profiles(str(error))) != str(error):
            error.in_full, error.args = str(error), (hidden,)
        raise


def _add_dumps(run: Run, paths: Sequence[Path], part_bytes: int) -> None:
    key, sources = read_key(run.home), run.manifest.of(Kind.SOURCE)
    damaged = [name for name, entry in sources.items() if not open_shard(run.home / entry.shards[0])]
    spares = [Path(file) for name in damaged for file in sources[name].files if Path(file).is_file()]
    dumps = [Dump(path, sighting_of(path, key), run.manifest.forgotten) for path in {*paths, *spares}]
    copies = _by_content(run, dumps)
    new = {
        content: same[0] for content, same in copies.items() if content in damaged or content not in sources
    }
    # Largest first, so that no worker is left alone with a long one at the end.
    sizes = {content: dump.path.stat().st_size for content, dump in new.items()}
    order = sorted(new, key=lambda content: -sizes[content])
    outcomes = run.attempt([ingest(new[at], part_bytes) for at in order], sizes=[sizes[at] for at in order])
    names = {content: content for content in copies if content not in new}
    run.reused += len(names)
    for content, outcome in zip(order, outcomes, strict=True):
        if isinstance(outcome, Shard):
            names[content] = _record(run, outcome, content if content in damaged else None)
    run.mask = partial(mask_owners, owners=known_owners(run), key=key)
    for content, name in names.items():
        _note_places(run, sources[name], copies[content])
    record_duplicates(run)
    if new:
        run.publish()
    lost = [
        InputError(f"{name}: its shard is damaged and the dump is gone; ingest it again, or drop-source it")
        for name in damaged
        if name not in new
    ]
    if failure := combine_failures([*outcomes, *lost]):
        raise failure


def _by_content(run: Run, dumps: Sequence[Dump]) -> dict[str, list[Dump]]:
    """The copies of each content: under its source's name, if it has one. Few files need be read for this."""
    facts = {name: entry.know(SourceFacts) for name, entry in run.manifest.of(Kind.SOURCE).items()}
    names = {mark: name for name, known in facts.items() for mark in (known.digest, *known.sightings)}
    sizes = Counter(known.size for known in facts.values())
    sizes.update(dump.path.stat().st_size for dump in dumps if dump.sighting not in names)
    copies: dict[str, list[Dump]] = {}
    for dump in sorted(dumps, key=lambda dump: dump.path):
        mark = dump.sighting
        if mark not in names and sizes[dump.path.stat().st_size] > 1 and os.access(dump.path, os.R_OK):
            with reading(dump.path):
                mark = content_digest([dump.path])
        copies.setdefault(names.get(mark, mark), []).append(dump)
    return copies


def _record(run: Run, shard: Shard, mended: str | None) -> str:
    name = mended or run.free_name(Kind.SOURCE, shard.meta["name"], lambda _: False, "{} ({})")
    if name != shard.meta["name"]:
        shard, misnamed = run.here(rename_source(shard, name)), shard
        shutil.rmtree(misnamed.folder)  # Or its posts would outlive `drop-source`.
    if mended:
        run.fill(run.entry(Kind.SOURCE, name), [shard], [])
    else:
        run.record(
            Kind.SOURCE, name, [shard], facts=SourceFacts(shard.meta["size"], shard.meta["digest"], [])
        )
    return name


def _note_places(run: Run, source: Entry, copies: Sequence[Dump]) -> None:
    sightings = source.know(SourceFacts).sightings
    for dump in copies:
        run.inputs[str(dump.path)] = dump.sighting
        if dump.sighting not in sightings:
            sightings.append(dump.sighting)
            source.files = list(dict.fromkeys([*source.files, run.mask(str(dump.path))]))
