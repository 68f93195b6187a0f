"""Pseudonyms for user names, and the masking of names that appear in text."""

import hashlib
from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

# u/name, /user/name and r/u_name, where Markdown may have escaped the underscores.
_MENTION = r"(?i)(^|[^a-z0-9])(u/|user/|r/u\\?_)(?:[a-z0-9_-]|\\_)+"
_MENTION_HINT = r"(?i)(?:u|user)/|/u\\?_"


def pseudonyms(names: Iterable[str], key: bytes) -> list[str]:
    keyed = hashlib.blake2s(key=key, digest_size=8)
    user_ids = []
    for name in names:
        digest = keyed.copy()
        digest.update(name.lower().encode())
        user_ids.append(digest.hexdigest())
    return user_ids


def mask_mentions(texts: pa.Array) -> pa.Array:
    """Replace the name in each `u/name` with `[user]`."""
    # Rewriting is far slower than searching, and few posts mention anyone.
    mentioning = pc.fill_null(pc.match_substring_regex(texts, _MENTION_HINT), False)
    if not mentioning.true_count:
        return texts
    masked = pc.replace_substring_regex(texts.filter(mentioning), _MENTION, r"\1\2[user]")
    return pc.replace_with_mask(texts, mentioning, masked)
