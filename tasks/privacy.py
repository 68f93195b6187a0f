"""Pseudonyms for user names, and the masking of names that appear in text."""

import hashlib
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# u/name, /user/name and r/u_name, where Markdown may have escaped the underscores.
_MENTION = r"(?i)(^|[^a-z0-9])(u/|user/|r/u\\?_)(?:[a-z0-9_-]|\\_)+"


def pseudonyms(names: Iterable[str], key: bytes) -> list[str]:
    keyed = hashlib.blake2s(key=key, digest_size=8)
    user_ids = []
    for name in names:
        digest = keyed.copy()
        digest.update(name.lower().encode())
        user_ids.append(digest.hexdigest())
    return user_ids


def mask_mentions(texts: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Replace the name in each `u/name` with `[user]`."""
    if isinstance(texts, pa.ChunkedArray):
        return pa.chunked_array(map(mask_mentions, texts.chunks), texts.type)
    if not len(texts) or not (suspects := _may_mention(texts)).any():
        return texts
    masked = pc.replace_substring_regex(texts.filter(suspects), _MENTION, r"\1\2[user]")
    return pc.replace_with_mask(texts, suspects, masked)


def _may_mention(texts: pa.Array) -> np.ndarray:
    """Which texts hold `u/` or `r/`. A scan of the bytes is ten times as fast as any regular expression."""
    _, offsets, content = texts.cast(pa.large_string()).buffers()
    starts = np.frombuffer(offsets, np.int64)[texts.offset :][: len(texts) + 1]
    characters = np.frombuffer(content or b"", np.uint8)[: starts[-1]]
    slashes = starts[0] + np.flatnonzero(characters[starts[0] :] == ord("/"))
    slashes = slashes[np.isin(characters[slashes - 1], list(b"uUrR"))]
    suspects = np.zeros(len(texts), bool)
    suspects[starts.searchsorted(slashes, "right") - 1] = True
    return suspects
