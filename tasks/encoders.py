"""From the option `--encoder` to a loaded encoder, without importing torch until one is needed."""

import math
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from mindsift.models.recipes import DEFAULT_ENCODER
from mindsift.tasks.digests import folder_digest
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
    return folder_digest(Path(encoder)) if Path(encoder).is_dir() else encoder


def open_encoder(name_or_folder: str) -> Encoder:
    from mindsift.models.encoder import load_encoder

    failed_at, message = _failed_loads.get(name_or_folder, (-math.inf, ""))
    if monotonic() - failed_at > _RETRY_SECONDS:
        try:
            return load_encoder(name_or_folder)
        except InputError as error:
            message = str(error)
            _failed_loads[name_or_folder] = monotonic(), message
    raise InputError(message)
