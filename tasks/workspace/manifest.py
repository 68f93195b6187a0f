"""The manifest lists what a workspace has published. It is the one file that a run commits to."""

import json
import os
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import replacing

FORMAT = 1
MANIFEST = "manifest.json"


@dataclass
class Entry:
    """One thing that a user can name: a dump, a corpus, a model or a run's results. Paths are relative."""

    shards: list[str]
    # Shards that nothing reads now, kept so that a rerun need not compute them again.
    kept: list[str]
    # By contract label: the path, row count and number of expectations met of each Parquet file.
    parts: dict[str, list[tuple[str, int, int]]]
    corpus: str | None
    meta: dict[str, Any]


@dataclass
class Manifest:
    format: int = FORMAT
    # Where the workspace was when its views were last published.
    home: str = ""
    synthetic: bool = False
    entries: dict[str, Entry] = field(default_factory=dict)
    runs: list[dict[str, Any]] = field(default_factory=list)
    # Shards of the publication before this one, which an open database may still be reading.
    retired: list[str] = field(default_factory=list)
    # The user_ids of people who asked to be removed.
    forgotten: list[str] = field(default_factory=list)

    def under(self, prefix: str) -> dict[str, Entry]:
        """The entries whose key starts with `prefix`, by the rest of their key."""
        entries = sorted(self.entries.items())
        return {key.removeprefix(prefix): entry for key, entry in entries if key.startswith(prefix)}

    def corpora(self) -> list[str]:
        return sorted({entry.corpus for entry in self.entries.values() if entry.corpus})

    def shards(self) -> set[str]:
        return {shard for entry in self.entries.values() for shard in (*entry.shards, *entry.kept)}

    def has_moved_to(self, home: Path) -> bool:
        return self.home not in ("", str(home))

    def save(self, home: Path) -> None:
        with replacing(home / MANIFEST) as temporary:
            temporary.write_text(json.dumps(asdict(self)))


def load_manifest(home: Path) -> Manifest:
    path = home / MANIFEST
    if not path.exists():
        return Manifest()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise InputError(
                f"{home}: this workspace has format {stored['format']}, and this mindsift reads up to "
                f"format {FORMAT}; upgrade mindsift"
            )
        entries = {key: Entry(**entry) for key, entry in stored["entries"].items()}
        return Manifest(**stored | {"entries": entries})
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path}: this is not a mindsift manifest, or it is damaged") from None


def find_home(home: str | Path | None) -> Path:
    """The workspace: the given folder, or MINDSIFT_HOME, or ./workspace."""
    return Path(home or os.environ.get("MINDSIFT_HOME") or "workspace").expanduser().resolve()


def find_workspace(home: str | Path | None) -> Path:
    """Like `find_home`, for commands that make no sense on a new workspace."""
    folder = find_home(home)
    if not (folder / MANIFEST).exists():
        raise InputError(f"{folder}: there is no workspace here; name one with --home or MINDSIFT_HOME")
    return folder


def check_name(name: str, noun: str) -> str:
    """Refuse a name that would not survive as a folder name or a field of a run file."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}", name):
        raise InputError(f"{name!r} cannot name a {noun}: use up to 100 letters, digits, '_', '.' and '-'")
    return name
