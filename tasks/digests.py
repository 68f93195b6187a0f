"""Fingerprints that follow content, not where or when a file was written."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def content_digest(files: Iterable[Path]) -> str:
    digests = []
    for file in files:
        with file.open("rb") as stream:
            digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
    return digest(*digests)


def folder_digest(folder: Path) -> str:
    return content_digest(
        sorted(file for file in folder.rglob("*") if file.is_file() and ".git" not in file.parts)
    )
