"""Removing things that a command names, after saying what goes."""

import shutil
import sys
from collections.abc import Mapping, Sequence

from mindsift.tasks.console import show
from mindsift.tasks.dumps.convert import edit_sources
from mindsift.tasks.dumps.duplicates import record_duplicates
from mindsift.tasks.dumps.sources import find_sources
from mindsift.tasks.errors import InputError
from mindsift.tasks.inventory import AUTOMATIC, LEFTOVERS, size_of
from mindsift.tasks.summary import Summary
from mindsift.tasks.users.compare import update_mcnemar
from mindsift.tasks.workspace.manifest import Entry, Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import open_shard


def remove_named(run: Run, kind: str, name: str, yes: bool) -> None:
    kinds = [each for each in Kind if each not in AUTOMATIC]
    if (kind.lower(), name) == LEFTOVERS:
        _confirm([f"what interrupted and replaced runs left behind ({size_of(run.unlisted())})"], yes)
        for folder in run.unlisted():
            shutil.rmtree(folder)
    elif kind.lower() == Kind.SOURCE and name not in run.manifest.of(Kind.SOURCE):
        remove_things(run, find_sources(run, [name]), yes)
    elif kind.lower() in kinds:
        remove_things(run, [Ref(Kind(kind.lower()), name)], yes)
    else:
        raise InputError(f"there is no kind named {kind!r}; choose from {', '.join(kinds)}")
    show(Summary("Removed"))


def remove_things(run: Run, refs: Sequence[Ref], yes: bool) -> None:
    going = {
        ref: run.entry(*ref) for ref in (*refs, *run.manifest.dependents(refs)) if ref.kind not in AUTOMATIC
    }
    _confirm(
        [f"{ref} ({size_of(run.home / at for at in entry.shards)})" for ref, entry in going.items()], yes
    )
    gone = {ref.kind for ref in run.remove(refs)}
    names = {ref.name for ref in going}
    run.manifest.runs = [
        row
        for row in run.manifest.runs
        if row["run"] not in names - {ref.name for ref, _ in run.manifest.items()}
    ]
    if Kind.INDEX in gone:
        _leave_shared_shards(run, going)
        record_duplicates(run)
    if Kind.MCNEMAR in gone:
        update_mcnemar(run)
    run.publish_and_free()


def _leave_shared_shards(run: Run, going: Mapping[Ref, Entry]) -> None:
    """Small files share a shard, which is written again without those that go."""
    staying = run.manifest.of(Kind.SOURCE)
    folders = {entry.shards[0] for ref, entry in going.items() if ref.kind == Kind.SOURCE}
    for folder in folders & {entry.shards[0] for entry in staying.values()}:
        if shard := open_shard(run.home / folder):
            gone = {name: None for name in shard.meta["sources"] if name not in staying}
            rest = run.here(edit_sources(shard, gone))
            for name in rest.meta["sources"]:
                run.fill(staying[name], [rest], [])


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _confirm(things: Sequence[str], yes: bool) -> None:
    show(Summary("This removes", notes=things))
    if not (yes or (can_ask() and input("Go on? [y/N] ").strip().lower() in ("y", "yes"))):
        raise InputError("nothing was removed; --yes removes without asking")
