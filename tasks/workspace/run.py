"""A run computes shards, and records them for publication."""

import json
import platform
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import chain, count
from os.path import commonpath
from pathlib import Path
from typing import Any

from mindsift.data_contracts.results import DROP_COUNTS
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.manifest import DEPENDENT, Entry, Facts, Kind, Manifest, Ref, check_name
from mindsift.tasks.workspace.publish import publish
from mindsift.tasks.workspace.runner import Runner
from mindsift.tasks.workspace.shards import Shard

_LIBRARIES = ("mindsift", "prefect", "distributed", "duckdb", "great-expectations", "pyarrow", "torch",
              "sentence-transformers", "stanza", "scikit-learn")  # fmt: skip


class Run(Runner, Contents):
    def __init__(self, home: Path, manifest: Manifest, scheduler: str | None, workers: int | None) -> None:
        super().__init__(home, scheduler, workers)
        self.manifest = manifest
        self.notes: list[str] = []  # for the end of the run
        self.mask: Callable[[str], str] = str  # takes user names out of the paths that are stored
        self._started_at = datetime.now(UTC)

    def record(
        self,
        kind: Kind,
        name: str,
        shards: Sequence[Shard],
        *,
        keep: Sequence[Shard] = (),
        made_from: Iterable[Ref] = (),
        facts: Facts = None,
    ) -> list[Ref]:
        """Put the shards' tables in the next publication. Return what described the shards that they replace.

        `keep` names intermediate shards worth saving for a rerun; only their drop counts are published.
        """
        made_from = list(made_from)
        files = (
            []
            if kind in (Kind.SOURCE, *DEPENDENT) or any(ref.kind == Kind.SOURCE for ref in made_from)
            else sorted(map(self.mask, self.inputs))
        )
        entry = Entry([], [], {}, made_from, files if len(files) < 4 else [commonpath(files)], facts)
        self.fill(entry, shards, keep)
        earlier = self.manifest.of(kind).get(name)
        outdated = self.remove([Ref(kind, name)]) if earlier and earlier.shards != entry.shards else []
        self.manifest.of(kind)[name] = entry
        return outdated

    def fill(self, entry: Entry, shards: Sequence[Shard], keep: Sequence[Shard]) -> None:
        """Point an entry at these shards, leaving what depends on it alone."""
        entry.shards, entry.kept, entry.parts = list(map(self._name, shards)), list(map(self._name, keep)), {}
        for shard, whole in [(shard, True) for shard in shards] + [(shard, False) for shard in keep]:
            for label, files in shard.parts.items():
                if whole or label == DROP_COUNTS.label:
                    listed = [(f"{self._name(shard)}/{name}", rows, checks) for name, rows, checks in files]
                    entry.parts.setdefault(label, []).extend(listed)

    def remove(self, refs: Sequence[Ref]) -> list[Ref]:
        """Take these out of the next publication, and return the dependents that go with them."""
        dependents = self.manifest.dependents(refs)
        for kind, name in (*refs, *dependents):
            self.manifest.of(kind).pop(name, None)
        return dependents

    def claim_name(self, kind: Kind, name: str) -> None:
        """Refuse a bad name, or one whose rows in `metrics` could not be told from another kind of run's."""
        if rival := self._rival(kind, check_name(name, kind)):
            raise InputError(f"{self.home}: the name {name} already belongs to a {rival}; choose another")

    def free_name(
        self, kind: Kind, wanted: str, is_same: Callable[[Entry], bool], form: str = "{}-{}"
    ) -> str:
        """The first of NAME, NAME-2, ... that is unused or already holds the same thing."""
        taken = self.manifest.of(kind)
        names = chain([wanted], (form.format(wanted, number) for number in count(2)))
        return next(n for n in names if (is_same(taken[n]) if n in taken else not self._rival(kind, n)))

    def _rival(self, kind: Kind, name: str) -> Kind | None:
        # A ranker is measured on validation and its ranking on items, so those two may share a name.
        sharers = {Kind.RANKER, Kind.RANKING}
        rivals = (other for other in (Kind.MODEL, *sharers) if other != kind and {other, kind} != sharers)
        return next((other for other in rivals if name in self.manifest.of(other)), None)

    def log(self, flow: str, name: str, parameters: Mapping[str, Any]) -> None:
        """Add this run's row to `runs`."""
        dumps: dict[str, Any] = (
            {"dumps": list(map(self.mask, parameters["dumps"]))} if parameters.get("dumps") else {}
        )
        dumps |= {"path": self.mask(parameters["path"])} if parameters.get("path") else {}
        row = {
            "run": name,
            "flow": flow,
            "started_at": self._started_at.replace(tzinfo=None).isoformat(),
            "seconds": (datetime.now(UTC) - self._started_at).total_seconds(),
            "parameters": json.dumps({**parameters, **dumps}, default=str),
            "inputs": json.dumps({self.mask(path): mark for path, mark in self.inputs.items()}),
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
        publish(self.home, self.manifest)

    def publish_and_free(self) -> None:
        """Publish, and delete at once the shards that this takes out, though a reader may have them open."""
        self.publish()
        for shard in self.manifest.retired:
            shutil.rmtree(self.home / shard, ignore_errors=True)

    def _name(self, shard: Shard) -> str:
        return shard.folder.relative_to(self.home).as_posix()
