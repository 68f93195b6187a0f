"""A run holds the workspace's lock, computes shards, and records them for publication."""

import json
import platform
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from mindsift.data_contracts.results import DROP_COUNTS
from mindsift.tasks.console import notify
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import OUT_OF_SPACE, WORKSPACE_LOCK
from mindsift.tasks.workspace.manifest import MANIFEST, Entry, check_name, find_home, load_manifest
from mindsift.tasks.workspace.runner import Runner
from mindsift.tasks.workspace.shards import Shard, open_shard

_MEASURED = ("ranker", "ranking", "model")
_OWN_FOLDERS = ("scratch", "shards", "checkpoints")
_LIBRARIES = ("mindsift", "prefect", "distributed", "duckdb", "great-expectations", "pyarrow", "torch",
              "sentence-transformers", "stanza", "scikit-learn")  # fmt: skip


class Run(Runner):
    def __init__(self, home: Path, scheduler: str | None, workers: int | None) -> None:
        super().__init__(home, scheduler, workers)
        self.manifest = load_manifest(home)
        self._started_at = datetime.now(UTC)

    def record(
        self,
        key: str,
        shards: Sequence[Shard],
        *,
        keep: Sequence[Shard] = (),
        corpus: str | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> None:
        """Put the shards' tables in the next publication, in place of whatever `key` held.

        `keep` names intermediate shards worth saving for a rerun; of their tables only the drop counts are
        published. Entries under `key/` describe the old shards, so they go when those change.
        """
        parts: dict[str, list[tuple[str, int, int]]] = {}
        for shard, whole in [(shard, True) for shard in shards] + [(shard, False) for shard in keep]:
            for label, files in shard.parts.items():
                if whole or label == DROP_COUNTS.label:
                    listed = [(f"{self._name(shard)}/{name}", rows, checks) for name, rows, checks in files]
                    parts.setdefault(label, []).extend(listed)
        entry = Entry(
            list(map(self._name, shards)), list(map(self._name, keep)), parts, corpus, dict(meta or {})
        )
        if key in self.manifest.entries and self.manifest.entries[key].shards != entry.shards:
            self.remove(key)
        self.manifest.entries[key] = entry

    def claim_name(self, noun: str, name: str) -> None:
        """Refuse a bad name, or one whose rows in `metrics` could not be told from another kind of run's."""
        check_name(name, noun)
        for other in _MEASURED:
            # A ranker is measured on validation and its ranking on items, so those two may share a name.
            if (
                f"{other}/{name}" in self.manifest.entries
                and other != noun
                and {other, noun} != {"ranker", "ranking"}
            ):
                raise InputError(f"{self.home}: the name {name} already belongs to a {other}; choose another")

    def remove(self, key: str) -> None:
        for doomed in [name for name in self.manifest.entries if name == key or name.startswith(f"{key}/")]:
            del self.manifest.entries[doomed]

    def recorded(self, key: str) -> list[Shard]:
        """The shards recorded under a key such as `ranker/NAME`."""
        noun, _, name = key.partition("/")
        if key not in self.manifest.entries:
            known = (
                ", ".join(other for other in self.manifest.under(f"{noun}/") if "/" not in other) or "none"
            )
            raise InputError(f"{self.home}: there is no {noun} named {name!r} (it has: {known})")
        shards = []
        for folder in self.manifest.entries[key].shards:
            if (shard := open_shard(self.home / folder)) is None:
                raise InputError(f"{self.home / folder}: this shard is damaged; make the {noun} {name} again")
            shards.append(shard)
        return shards

    def log(self, flow: str, name: str, parameters: Mapping[str, Any]) -> None:
        """Add this run's row to `runs`."""
        row = {
            "run": name,
            "flow": flow,
            "started_at": self._started_at.replace(tzinfo=None).isoformat(),
            "seconds": (datetime.now(UTC) - self._started_at).total_seconds(),
            "parameters": json.dumps(parameters, default=str),
            "inputs": json.dumps(self.inputs),
            "versions": json.dumps(
                {"python": platform.python_version()} | {n: version(n) for n in _LIBRARIES}
            ),
            "shards_computed": self.computed,
            "shards_reused": self.reused,
            "synthetic": self.manifest.synthetic,
        }
        self.manifest.runs = [old for old in self.manifest.runs if (old["run"], old["flow"]) != (name, flow)]
        self.manifest.runs.append(row)

    def publish(self) -> None:
        from mindsift.tasks.workspace.publish import publish

        publish(self.home, self.manifest)

    def _name(self, shard: Shard) -> str:
        return shard.folder.relative_to(self.home).as_posix()


@contextmanager
def open_run(
    home: str | Path | None = None, scheduler: str | None = None, workers: int | None = None
) -> Iterator[Run]:
    """Take the workspace's one writer's place, waiting for any run that has it."""
    folder = find_home(home)
    load_manifest(folder)
    # These folders get cleaned out, so they must not be someone else's.
    if not any((folder / name).exists() for name in (WORKSPACE_LOCK, MANIFEST)):
        for name in _OWN_FOLDERS:
            if (folder / name).exists():
                raise InputError(f"{folder}: this is not a workspace, and its {name}/ would be overwritten")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / WORKSPACE_LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notify(f"Waiting for the run that is writing to {folder}")
        lock.acquire(poll_interval=0.5)
    run = None
    try:
        shutil.rmtree(folder / "scratch", ignore_errors=True)
        (folder / "scratch").mkdir(exist_ok=True)
        run = Run(folder, scheduler, workers)
        if not (folder / MANIFEST).exists():
            run.manifest.save(folder)
        elif run.manifest.has_moved_to(folder):
            run.publish()
        yield run
    except OSError as error:
        if error.errno not in OUT_OF_SPACE:
            raise
        raise InputError(
            f"{error.filename or folder}: the disk is full; make room and run this again"
        ) from None
    finally:
        if run:
            run.cluster.close()
        lock.release()


def republish_moved(home: Path) -> None:
    """Point a moved workspace's views at their new place, unless it is read-only or another run will."""
    with suppress(OSError):
        FileLock(home / WORKSPACE_LOCK).acquire(blocking=False).lock.release()
        with open_run(home):
            pass
