"""The workspace's secret key, from which user_ids are made."""

import os
import secrets
from pathlib import Path

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import replacing

KEY = "pseudonym.key"
_KEYED_STAGES = ("ingest", "edit-sources", "upgrade-source", "import-tables")


def read_key(home: Path) -> bytes:
    try:
        key = bytes.fromhex((home / KEY).read_text())
    except OSError, ValueError:
        key = b""
    if len(key) != 32:
        raise InputError(
            f"{home / KEY}: the key is missing, unreadable or damaged, and a new one would give known users "
            "new ids; restore it, or start another workspace"
        )
    return key


def key_or_any(home: Path) -> bytes:
    """For work that makes no user_id, and so must go on in a workspace whose key was destroyed."""
    return read_key(home) if os.access(home / KEY, os.R_OK) else secrets.token_bytes(32)


def ensure_key(home: Path) -> None:
    """Make the key on first use."""
    if not (home / KEY).exists() and not any(any(home.glob(f"shards/{stage}/*")) for stage in _KEYED_STAGES):
        with (
            replacing(home / KEY) as temporary,
            os.fdopen(os.open(temporary, os.O_CREAT | os.O_WRONLY, 0o600), "w") as file,
        ):
            file.write(secrets.token_hex(32))
    read_key(home)
