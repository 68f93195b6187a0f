"""Add dumps to the workspace. A source is known by its content, and stays until it is dropped."""

import os
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from mindsift.tasks.digests import content_digest
from mindsift.tasks.dumps.convert import PART_BYTES, Dump, edit_sources, ingest
from mindsift.tasks.dumps.discover import find_dumps
from mindsift.tasks.dumps.duplicates import record_duplicates
from mindsift.tasks.dumps.export_roles import POST_ROLES
from mindsift.tasks.dumps.key import ensure_key, read_key
from mindsift.tasks.dumps.owners import mask_owners
from mindsift.tasks.dumps.sources import known_owners, sighting_of
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import bundles, reading
from mindsift.tasks.privacy import hide_profiles
from mindsift.tasks.tables.roles import Roles, announce_roles
from mindsift.tasks.workspace.manifest import Entry, Kind, SourceFacts
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.runner import combine_failures
from mindsift.tasks.workspace.shards import Shard, open_shard


def ingest_dumps(
    run: Run,
    patterns: Sequence[str],
    settle_seconds: float = 0,
    part_bytes: int = PART_BYTES,
    roles: Roles = POST_ROLES,
) -> None:
    """Publish the dumps that can be read, and then fail on any that cannot."""
    ensure_key(run.home)
    try:
        _add_dumps(run, find_dumps(patterns, settle_seconds, roles) if patterns else [], part_bytes, roles)
    except InputError as error:
        if (hidden := hide_profiles(str(error))) != str(error):
            error.in_full, error.args = str(error), (hidden,)
        raise


def _add_dumps(run: Run, paths: Sequence[Path], part_bytes: int, roles: Roles) -> None:
    key, sources = read_key(run.home), run.manifest.of(Kind.SOURCE)
    is_sound = cache(lambda folder: bool(open_shard(run.home / folder)))
    damaged = [name for name, entry in sources.items() if not is_sound(entry.shards[0])]
    spares = [Path(file) for name in damaged for file in sources[name].files if Path(file).is_file()]
    dumps = [Dump(path, sighting_of(path, key), run.manifest.forgotten) for path in {*paths, *spares}]
    copies = _by_content(run, dumps)
    new = {
        content: same[0] for content, same in copies.items() if content in damaged or content not in sources
    }
    names = {content: content for content in copies if content not in new}
    for name in names:
        if roles.chosen and sources[name].know(SourceFacts).columns != roles.chosen:
            raise InputError(f"{name}: it was ingested with other columns; drop-source it to read it again")
    run.reused += len(names)
    outcomes = list(_convert(run, new, part_bytes, roles))
    shards = [outcome for _, outcome in outcomes if isinstance(outcome, Shard)]
    if found := [
        each["found"] for shard in shards for each in shard.meta["sources"].values() if each["found"]
    ]:
        announce_roles(roles, found)
    for contents, outcome in outcomes:
        if isinstance(outcome, Shard):
            mended = [content if content in damaged else None for content in contents]
            names |= zip(contents, _record(run, outcome, mended, roles), strict=True)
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
    if failure := combine_failures([*(outcome for _, outcome in outcomes), *lost]):
        raise failure


def _convert(
    run: Run, new: Mapping[str, Dump], part_bytes: int, roles: Roles
) -> Iterator[tuple[list[str], Shard | InputError]]:
    """Small files that fail together are tried again in halves, so that a bad one fails alone."""
    # Largest first, so that no worker is left alone with a long one at the end.
    sizes = {content: dump.path.stat().st_size for content, dump in new.items()}
    groups = bundles(sorted(new, key=lambda content: -sizes[content]), lambda content: new[content].path)
    while groups:
        jobs = [ingest([new[content] for content in group], part_bytes, roles) for group in groups]
        outcomes = run.attempt(jobs, sizes=[sum(map(sizes.__getitem__, group)) for group in groups])
        tried, groups = zip(groups, outcomes, strict=True), []
        for group, outcome in tried:
            if isinstance(outcome, Shard) or len(group) == 1:
                yield group, outcome
            else:
                groups += [group[::2], group[1::2]]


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


def _record(run: Run, shard: Shard, mended: Sequence[str | None], roles: Roles) -> list[str]:
    """The names that the shard's sources get. A mended one keeps its own."""
    names = {}
    for (read_as, facts), name in zip(shard.meta["sources"].items(), mended, strict=True):
        names[read_as] = name or run.free_name(Kind.SOURCE, read_as, lambda _: False, "{} ({})")
        if not name:
            known = SourceFacts(
                facts["size"], facts["digest"], [], {k: list(v) for k, v in (roles.chosen or {}).items()}
            )
            run.record(Kind.SOURCE, names[read_as], [], facts=known)
    if changed := {old: new for old, new in names.items() if old != new}:
        shard, misnamed = run.here(edit_sources(shard, changed)), shard
        shutil.rmtree(misnamed.folder)  # Or its posts would outlive `drop-source`.
    for name in names.values():
        run.fill(run.entry(Kind.SOURCE, name), [shard], [])
    return list(names.values())


def _note_places(run: Run, source: Entry, copies: Sequence[Dump]) -> None:
    sightings = source.know(SourceFacts).sightings
    for dump in copies:
        run.inputs[str(dump.path)] = dump.sighting
        if dump.sighting not in sightings:
            sightings.append(dump.sighting)
            source.files = list(dict.fromkeys([*source.files, run.mask(str(dump.path))]))
