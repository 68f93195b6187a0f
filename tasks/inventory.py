"""What a workspace holds, for `list`."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rich import filesize

from mindsift.tasks.summary import Summary
from mindsift.tasks.trained import TRAINED, ModelFolder
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.manifest import Entry, Kind

# What interrupted and replaced runs have left behind.
LEFTOVERS = "cache", "leftovers"
# These are made again as soon as they are missing, so there is no point in listing or removing them.
AUTOMATIC = (Kind.INDEX, Kind.MCNEMAR)


def list_contents(workspace: Contents) -> Summary:
    rows, notes = [], []
    for (kind, name), entry in workspace.manifest.items():
        if kind not in AUTOMATIC:
            rows.append(
                (
                    str(kind),
                    name,
                    size_of(workspace.home / at for at in {*entry.shards, *entry.kept}),
                    _origin(name, entry),
                )
            )
        if kind in TRAINED:
            folder = ModelFolder.within(workspace.home / entry.shards[0])
            notes.append(f"The {kind} {name} can be copied from {folder.path}")
    if unlisted := workspace.unlisted():
        rows.append((*LEFTOVERS, size_of(unlisted), "interrupted or replaced runs"))
    columns = ("kind", "name", "size", "made_from")
    return Summary(
        str(workspace.home),
        [dict(zip(columns, row, strict=True)) for row in rows],
        notes if rows else ["It is empty."],
    )


def size_of(folders: Iterable[Path]) -> str:
    size = 0
    for folder in folders:
        with suppress(FileNotFoundError):  # A run may be cleaning up.
            size += sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    return filesize.decimal(size)


def _origin(name: str, entry: Entry) -> str:
    files = [file for file in entry.files if file != name]
    counts = Counter(ref.kind for ref in entry.made_from)
    many = [f"{n:,} {kind}s" for kind, n in counts.items() if n > 3]
    return ", ".join([*many, *(str(ref) for ref in entry.made_from if counts[ref.kind] <= 3), *files])
