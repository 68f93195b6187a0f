"""Bring a workspace of format 1 up to date. Its old shards stay until the new manifest is committed."""

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from mindsift.data_contracts.corpus import CORPUS_POSTS
from mindsift.data_contracts.results import DROP_COUNTS
from mindsift.tasks.claims.conditions import BUILT_IN, load_condition
from mindsift.tasks.console import notify
from mindsift.tasks.digests import content_digest
from mindsift.tasks.dumps.convert import PART_BYTES, Dump, edit_sources, ingest
from mindsift.tasks.dumps.duplicates import record_duplicates
from mindsift.tasks.dumps.key import KEY, key_or_any
from mindsift.tasks.dumps.owners import mask_owners
from mindsift.tasks.dumps.sources import keyed, known_owners
from mindsift.tasks.errors import InputError
from mindsift.tasks.upgrade.stages import keep_drop_counts, upgrade_model, upgrade_source, upgrade_texts
from mindsift.tasks.workspace.jobs import Job, file_fingerprint
from mindsift.tasks.workspace.manifest import FORMAT, CorpusFacts, Entry, Kind, Ref, SourceFacts, TreeFacts
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Shard, count_drops, files_of, open_shard


def upgrade_workspace(run: Run) -> None:
    notify(f"Upgrading {run.home} to format {FORMAT}. This happens once, and can be resumed.")
    # A damaged entry is left as it is, for `remove` or for making again.
    sound = {ref: entry for ref, entry in run.manifest.items() if all(_open(run, entry.shards))}
    jobs = {ref: list(_jobs(run, ref, entry)) for ref, entry in sound.items()}
    results = iter(run.map([job for own in jobs.values() for job in own]))
    for ref, entry in sound.items():
        fresh = list(islice(results, len(jobs[ref])))
        counts = files_of(filter(None, _open(run, entry.kept)), DROP_COUNTS)
        kept = [run.here(keep_drop_counts(counts))] if counts else []
        run.fill(entry, [*fresh, *run.recorded(*ref)[len(fresh) :]], kept)
    for name, entry in run.manifest.of(Kind.CORPUS).items():
        _complete_corpus(run, name, entry.know(CorpusFacts))
    if run.manifest.of(Kind.SOURCE):
        _rename_sources(run)
    run.manifest.format = FORMAT
    run.publish()
    # No fingerprint of format 1 is ever asked for again, and those shards hold what is now masked.
    for folder in run.unlisted():
        shutil.rmtree(folder)
    run.inputs.clear()
    run.computed = run.reused = 0


def _open(run: Run, folders: list[str]) -> list[Shard | None]:
    return [open_shard(run.home / folder) for folder in folders]


def _jobs(run: Run, ref: Ref, entry: Entry) -> Iterator[Job]:
    """A job for each of the entry's first shards; the rest stay as they are."""
    shards = run.recorded(*ref)
    match ref.kind:
        case Kind.SOURCE:
            [fingerprint] = entry.know(SourceFacts).sightings
            dump = Dump(Path(ref.name), keyed(fingerprint, key_or_any(run.home)), run.manifest.forgotten)
            is_there = _is_unchanged(ref.name, fingerprint)
            # Format 1 did not keep which posts were deleted later, so only the dump can tell.
            if is_there and count_drops(shards)["deleted_later"] and (run.home / KEY).exists():
                yield ingest([dump], PART_BYTES)
            else:
                yield upgrade_source(shards[0], dump.sighting, dump.path if is_there else None)
        case Kind.MODEL | Kind.RANKER | Kind.EDEQ_MODEL:
            rankers = run.manifest.of(Kind.RANKER).items() if ref.kind == Kind.EDEQ_MODEL else ()
            folders = {name: run.home / each.shards[0] / "ranker" for name, each in rankers}
            yield upgrade_model(shards[0], ref.kind, folders)
        case Kind.CORPUS | Kind.RANKING | Kind.ANSWERS:
            yield from map(upgrade_texts, shards)
        case Kind.TREES:
            with suppress(InputError):
                parts = files_of(run.recorded(Kind.CORPUS, ref.name), CORPUS_POSTS)
                counts = zip(parts, entry.know(TreeFacts).slices, strict=True)
                yield from map(
                    upgrade_texts, shards, (part for part, n in counts for _ in range(n)), strict=True
                )


def _is_unchanged(path: str, fingerprint: str) -> bool:
    with suppress(InputError):
        return file_fingerprint(Path(path)) == fingerprint
    return False


def _complete_corpus(run: Run, name: str, facts: CorpusFacts) -> None:
    if facts.condition in BUILT_IN:
        condition = load_condition(facts.condition, "careful")
        facts.symptoms, facts.terms = list(condition.symptoms), condition.terms_pattern
    for row in run.manifest.runs:
        if (row["run"], row["flow"]) == (name, "import-corpus") and facts.imported is not None:
            inputs = json.loads(row["inputs"])
            if all(_is_unchanged(*each) for each in inputs.items()):
                facts.imported = content_digest(sorted(map(Path, inputs)))


def _rename_sources(run: Run) -> None:
    """Put each under the masked name in its new shard, and mask the same names in `runs`."""
    key, sources = key_or_any(run.home), run.manifest.of(Kind.SOURCE)
    for path, entry in list(sources.items()):
        facts, [shard] = entry.know(SourceFacts), _open(run, entry.shards)
        facts.sightings, entry.files = [keyed(facts.sightings[0], key)], [path]
        if shard:
            del sources[path]
            [(masked, known)] = shard.meta["sources"].items()
            name = run.free_name(Kind.SOURCE, masked, lambda _: False, "{} ({})")
            if name != masked:
                run.fill(entry, [run.here(edit_sources(shard, {masked: name}))], [])
            facts.size, facts.digest, entry.files = known["size"], known["digest"], [masked]
            sources[name] = entry
    mask = partial(mask_owners, owners=known_owners(run), key=key)
    for row in run.manifest.runs:
        parameters: dict[str, Any] = json.loads(row["parameters"])
        if "dumps" in parameters:
            row["parameters"] = json.dumps(parameters | {"dumps": list(map(mask, parameters["dumps"] or []))})
            inputs = json.loads(row["inputs"]).items()
            row["inputs"] = json.dumps({mask(path): keyed(mark, key) for path, mark in inputs})
    record_duplicates(run)
