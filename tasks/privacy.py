"""Pseudonyms for user names, and the masking of names that appear in text."""

import hashlib
import re
from collections.abc import Iterable

# u/name, /user/name and r/u_name, where Markdown may have escaped the underscores.
# It starts at the slash and looks back, since a search for one fixed character is many times as fast.
_MENTION = re.compile(
    r"/(?<=[ur]/)"
    r"(?:(?<=(?<![a-z0-9])u/)|(?<=(?<![a-z0-9])user/)|(?<=(?<![a-z0-9])r/)(u\\?_))"
    r"(?:[a-z0-9_-]|\\_)+",
    re.IGNORECASE,
)


def pseudonyms(names: Iterable[str], key: bytes) -> list[str]:
    keyed = hashlib.blake2s(key=key, digest_size=8)
    user_ids = []
    for name in names:
        digest = keyed.copy()
        digest.update(name.lower().encode())
        user_ids.append(digest.hexdigest())
    return user_ids


def mask_mentions(texts: Iterable[str]) -> list[str]:
    """Replace the name in each `u/name` with `[user]`."""
    return [_MENTION.sub(_masked, text) if "/" in text else text for text in texts]


def _masked(mention: re.Match[str]) -> str:
    return f"/{mention[1] or ''}[user]"
