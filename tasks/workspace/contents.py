"""What a workspace holds. Reading it takes no lock, so it never waits for a run."""

from dataclasses import dataclass
from pathlib import Path

from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.manifest import Entry, Kind, Manifest
from mindsift.tasks.workspace.shards import Shard, open_shard


@dataclass
class Contents:
    home: Path
    manifest: Manifest

    def entry(self, kind: Kind, name: str) -> Entry:
        if name not in (known := self.manifest.of(kind)):
            names = ", ".join(sorted(known)) or "none"
            raise InputError(f"{self.home}: there is no {kind} named {name!r} (it has: {names})")
        return known[name]

    def recorded(self, kind: Kind, name: str) -> list[Shard]:
        shards = []
        for folder in self.entry(kind, name).shards:
            if (shard := open_shard(self.home / folder)) is None:
                raise InputError(f"{self.home / folder}: this shard is damaged; make the {kind} {name} again")
            shards.append(shard)
        return shards

    def unlisted(self) -> list[Path]:
        """The shards that nothing lists, and the checkpoints. A stray file among them is not ours."""
        listed = {self.home / shard for shard in self.manifest.shards()}
        folders = (*self.home.glob("shards/*/*"), *self.home.glob("checkpoints/*"))
        return [folder for folder in folders if folder.is_dir() and folder not in listed]
