"""From the option `--encoder` to a loaded encoder, without importing torch until one is needed."""

from __future__ import annotations

import math
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from mindsift.models.encoder_names import DEFAULT_ENCODER
from mindsift.tasks.digests import content_digest
from mindsift.tasks.errors import InputError

if TYPE_CHECKING:
    from mindsift.models.encoder import Encoder

# A download can take a minute to fail, which a worker should not repeat for each of its slices.
_RETRY_SECONDS = 10
_failed_loads: dict[str, tuple[float, str]] = {}


def resolve_encoder(name_or_folder: str | None) -> str:
    """A name as it is and a folder as an absolute path, which means the same on every worker."""
    if name_or_folder is None:
        return DEFAULT_ENCODER
    path = Path(name_or_folder).expanduser()
    return str(path.resolve()) if path.is_dir() else name_or_folder


def encoder_source(encoder: str) -> str | Path:
    """A resolved encoder as a stage should take it: a folder as a Path, which is watched for changes."""
    return Path(encoder) if Path(encoder).is_absolute() else encoder


def encoder_fingerprint(encoder: str) -> str:
    path = Path(encoder)
    if not path.is_dir():
        return encoder
    return content_digest(
        sorted(file for file in path.rglob("*") if file.is_file() and ".git" not in file.parts)
    )


def open_encoder(name_or_folder: str) -> Encoder:
    from mindsift.models.encoder import EncoderUnavailable, load_encoder

    failed_at, message = _failed_loads.get(name_or_folder, (-math.inf, ""))
    if monotonic() - failed_at > _RETRY_SECONDS:
        try:
            return load_encoder(name_or_folder)
        except EncoderUnavailable as error:
            message = str(error)
            _failed_loads[name_or_folder] = monotonic(), message
    raise InputError(message)
