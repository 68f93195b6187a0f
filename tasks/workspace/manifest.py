"""The manifest lists what a workspace has published, and what each thing was made from."""

import os
import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import replacing
from mindsift.tasks.workspace.format_1 import translate_manifest

FORMAT = 2
MANIFEST = "manifest.json"
# Written first, so that it is never the older of the two.
_SPARE = ".manifest.spare.json"


class Kind(StrEnum):
    SOURCE = "source"
    INDEX = "index"
    VERDICTS = "verdicts"
    CORPUS = "corpus"
    DATASHEET = "datasheet"
    TREES = "trees"
    MODEL = "model"
    SCORES = "scores"
    MCNEMAR = "mcnemar"
    RANKER = "ranker"
    EMBEDDINGS = "embeddings"
    RANKING = "ranking"
    MEASUREMENT = "measurement"
    EFFECTS = "effects"
    CHECKS = "checks"
    EDEQ_MODEL = "edeq-model"
    ANSWERS = "answers"
    EDEQ_METRICS = "edeq-metrics"
    EDEQ_COMPARISON = "edeq-comparison"


# These only describe what they were made from, so they go when it changes. The others stand on their own.
DEPENDENT = {
    Kind.INDEX,
    Kind.DATASHEET,
    Kind.TREES,
    Kind.SCORES,
    Kind.MCNEMAR,
    Kind.MEASUREMENT,
    Kind.EFFECTS,
    Kind.CHECKS,
    Kind.EDEQ_METRICS,
}


class Ref(NamedTuple):
    kind: Kind
    name: str

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


class SourceFacts(Struct, tag="source"):
    size: int
    # Of the dump's bytes; empty if it was gone before it could be taken.
    digest: str
    # Keyed fingerprints of the files known to hold those bytes, so that they need not be read again.
    sightings: list[str]
    # What --column said when it was read.
    columns: dict[str, list[str]] = {}


class CorpusFacts(Struct, tag="corpus"):
    condition: str
    # Sentences that someone with the condition might write.
    symptoms: list[str] = []
    # The digest of the files that it was imported from; None if it was built.
    imported: str | None = None
    positive: str | None = "diagnosed"
    # The pattern of the terms that its users or posts were selected by, if they were.
    terms: str | None = None
    # By table, the names and SQL types of the user's own columns.
    columns: dict[str, list[tuple[str, str]]] = {}


class TreeFacts(Struct, tag="trees"):
    # The caps on what was parsed; None if everything was.
    reading: dict[str, Any] | None
    stanza_dir: str | None
    model: str
    # How many shards each part of the corpus's posts has.
    slices: list[int]


Facts = SourceFacts | CorpusFacts | TreeFacts | None


class Entry(Struct):
    """One thing that a user can name. The paths of shards are relative to the workspace."""

    shards: list[str]
    # Shards that nothing reads now, kept so that a rerun need not compute them again.
    kept: list[str]
    # By contract label: the path, row count and number of expectations met of each Parquet file.
    parts: dict[str, list[tuple[str, int, int]]]
    made_from: list[Ref] = []
    # Where the user's own files were, if it was made from any.
    files: list[str] = []
    facts: Facts = None

    def know[F](self, kind: type[F]) -> F:
        assert isinstance(self.facts, kind)
        return self.facts


class Manifest(Struct):
    format: int = FORMAT
    # Where the workspace was when its views were last published.
    home: str = ""
    synthetic: bool = False
    entries: dict[Kind, dict[str, Entry]] = {}
    runs: list[dict[str, Any]] = []
    # Shards of the publication before this one, which an open database may still be reading.
    retired: list[str] = []
    # The user_ids of people who asked to be removed.
    forgotten: list[str] = []

    def of(self, kind: Kind) -> dict[str, Entry]:
        return self.entries.setdefault(kind, {})

    def items(self) -> Iterator[tuple[Ref, Entry]]:
        return ((Ref(kind, name), entry) for kind in Kind for name, entry in sorted(self.of(kind).items()))

    def refs(self, kind: Kind) -> list[Ref]:
        return [Ref(kind, name) for name in sorted(self.of(kind))]

    def dependents(self, refs: Iterable[Ref]) -> list[Ref]:
        """What must go if these do."""
        gone = set(refs)
        # A kind comes after those that it is made from, so one pass finds them all.
        found = []
        for ref, entry in self.items():
            if ref.kind in DEPENDENT and ref not in gone and gone.intersection(entry.made_from):
                gone.add(ref)
                found.append(ref)
        return found

    def shards(self) -> set[str]:
        return {shard for _, entry in self.items() for shard in (*entry.shards, *entry.kept)}

    def has_moved_to(self, home: Path) -> bool:
        return self.home not in ("", str(home))

    def save(self, home: Path) -> None:
        for name in (_SPARE, MANIFEST):
            with replacing(home / name) as temporary:
                temporary.write_bytes(msgspec.json.encode(self))


def load_manifest(home: Path) -> Manifest:
    """An empty one for a new workspace. That of format 1 keeps its number until its shards are upgraded."""
    if not (path := _manifest_file(home)):
        if any(home.glob("shards/*/*/shard.json")) or any(home.glob("pseudonym.key")):
            raise InputError(
                f"{home / MANIFEST}: missing, though the workspace holds data; restore it from a backup. "
                "Nothing was changed"
            )
        return Manifest()
    try:
        stored = msgspec.json.decode(path.read_bytes())
        if stored["format"] > FORMAT:
            raise InputError(
                f"{home}: this workspace has format {stored['format']}, and this mindsift reads up to "
                f"format {FORMAT}; upgrade mindsift"
            )
        return msgspec.convert(translate_manifest(stored) if stored["format"] == 1 else stored, Manifest)
    except ValueError, KeyError, TypeError:
        has_spare = path.name == MANIFEST and (home / _SPARE).exists()
        advice = "; move it away, and its spare copy will be used" * has_spare
        raise InputError(f"{path}: this is not a mindsift manifest, or it is damaged{advice}") from None


def _manifest_file(home: Path) -> Path | None:
    return next(filter(Path.exists, (home / MANIFEST, home / _SPARE)), None)


def find_home(home: str | Path | None) -> Path:
    """The workspace: the given folder, or MINDSIFT_HOME, or ./workspace."""
    return Path(home or os.environ.get("MINDSIFT_HOME") or "workspace").expanduser().resolve()


def find_workspace(home: str | Path | None) -> Path:
    """Like `find_home`, for commands that make no sense on a new workspace."""
    folder = find_home(home)
    if not _manifest_file(folder):
        load_manifest(folder)  # It says if only the manifest is missing.
        raise InputError(f"{folder}: there is no workspace here; name one with --home or MINDSIFT_HOME")
    return folder


def check_name(name: str, noun: str) -> str:
    """Refuse a name that would not survive as a folder name or a field of a run file."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}", name):
        raise InputError(f"{name!r} cannot name a {noun}: use up to 100 letters, digits, '_', '.' and '-'")
    return name
