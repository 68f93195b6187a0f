"""Recognise the ingested dumps: by a file that is still there, or by a path that may be long gone."""

import hmac
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from mindsift.tasks.dumps.key import key_or_any
from mindsift.tasks.dumps.owners import mask_owners, owners_in
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.jobs import file_fingerprint
from mindsift.tasks.workspace.manifest import Kind, Ref
from mindsift.tasks.workspace.run import Run


def sighting_of(path: Path, key: bytes) -> str:
    return keyed(file_fingerprint(path), key)


def keyed(fingerprint: str, key: bytes) -> str:
    return hmac.new(key, fingerprint.encode(), "sha256").hexdigest()[:20]


def known_owners(workspace: Contents) -> set[str]:
    return owners_in(workspace.manifest.of(Kind.SOURCE))


def find_sources(run: Run, patterns: Sequence[str]) -> list[Ref]:
    """The sources that were ever ingested from these files, folders or globs."""
    sources = run.manifest.of(Kind.SOURCE)
    run.mask = partial(mask_owners, owners=known_owners(run), key=key_or_any(run.home))
    found: set[str] = set()
    for pattern in patterns:
        given = Path(pattern).expanduser()
        if not pattern.strip() or given.resolve() == Path(given.resolve().anchor):
            raise InputError(f"{pattern!r} would drop every dump; is a variable unset?")
        paths = {given.resolve(), given.parent.resolve() / given.name}
        paths |= {Path(run.mask(str(path))) for path in paths}
        matches = [
            name
            for name, entry in sources.items()
            if any(_covers(path, Path(place)) for path in paths for place in (name, *entry.files))
        ]
        if not matches:
            error = InputError("no ingested dump has this path; the table `sources` lists them")
            error.in_full = f"{pattern}: {error}"
            raise error
        found.update(matches)
    return [Ref(Kind.SOURCE, name) for name in sorted(found)]


def _covers(pattern: Path, source: Path) -> bool:
    """Whether the path or glob names the source or a folder above it."""
    return len(pattern.parts) <= len(source.parts) and all(
        wanted == part or fnmatchcase(part, wanted)
        for wanted, part in zip(pattern.parts, source.parts, strict=False)
    )
