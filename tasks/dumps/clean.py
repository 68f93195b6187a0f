"""Turn decoded rows into posts: their text, the reasons to drop them, and their pseudonyms."""

import zlib
from collections import Counter
from collections.abc import Sequence
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.contract import TEXT, TIME
from mindsift.tasks.dumps.decode import Row
from mindsift.tasks.privacy import mask_mentions, pseudonyms

_NO_TEXT = ("", "[deleted]", "[removed]")
_KINDS = pa.array(["comment", "submission"])


def columns_of(rows: Sequence[Row]) -> pa.RecordBatch:
    """Clean the text while it is in the cache, and leave Python's objects behind."""
    is_submission = [row.title is not None or row.selftext is not None for row in rows]
    texts = [
        _submission_text(row) if submission else (row.body or "").strip()
        for row, submission in zip(rows, is_submission, strict=True)
    ]
    texts = [_unescape(text) if "&" in text else text for text in texts]
    deleted_later = [row.meta is not None and row.meta.was_deleted_later is True for row in rows]
    return pa.record_batch(
        {
            "is_submission": np.frombuffer(bytes(is_submission), np.int8),
            "deleted_later": np.frombuffer(bytes(deleted_later), bool),
            "post_id": pa.array([row.id for row in rows], TEXT),
            "author": pa.array([row.author for row in rows], TEXT),
            "subreddit": pa.array([row.subreddit for row in rows], TEXT),
            "seconds": pa.array([row.created_utc for row in rows], pa.float64()),
            "text": pa.array(mask_mentions(texts), TEXT),
        }
    )


def _submission_text(row: Row) -> str:
    parts = [(part or "").strip() for part in (row.title, row.selftext or row.body)]
    return "\n\n".join(part for part in parts if part not in _NO_TEXT)


def _unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def posts_of(
    table: pa.Table, key: bytes, forgotten: Sequence[str], drops: Counter[str]
) -> dict[str, pa.Array]:
    """The columns of the rows worth keeping. Each other row is added to `drops` under its first reason."""
    author_of_row, authors = _distinct(table["author"])
    subreddit_of_row, subreddits = _distinct(table["subreddit"])
    names = authors.to_pylist()
    user_ids = pa.array(pseudonyms(names, key), TEXT)
    kept = np.ones(table.num_rows, bool)
    for reason, applies in {
        "deleted_author": _among(authors, ("[deleted]", "[removed]"))[author_of_row],
        "no_author": _among(authors, ("",))[author_of_row],
        "automoderator": _among(authors, ("automoderator",))[author_of_row],
        "no_subreddit": _among(subreddits, ("",))[subreddit_of_row],
        "no_text": _is_no_text(table["text"]),
        "deleted_later": table["deleted_later"].to_numpy(),
        "forgotten": _among(user_ids, forgotten)[author_of_row],
    }.items():
        drops[reason] += int(np.count_nonzero(kept & applies))
        kept &= ~applies
    tiebreaks = np.array([zlib.crc32(name.encode()) & 0xFFFF for name in names], np.uint16)
    return {
        "kind": _KINDS.take(table["is_submission"].to_numpy()[kept]),
        "post_id": table["post_id"].filter(kept),
        "user_id": user_ids.take(author_of_row[kept]),
        "subreddit": _mask_profiles(subreddits, key).take(subreddit_of_row[kept]),
        "created_at": pa.array(table["seconds"].to_numpy()[kept].astype(np.int64) * 1_000_000, TIME),
        "text": table["text"].filter(kept),
        "tiebreak": pa.array(tiebreaks[author_of_row[kept]]),
    }


def _distinct(names: pa.ChunkedArray) -> tuple[np.ndarray, pa.Array]:
    """Each row's position among the distinct names, and those names in lower case."""
    encoded = names.combine_chunks().fill_null("").dictionary_encode()
    return encoded.indices.to_numpy(), pc.utf8_lower(pc.utf8_trim_whitespace(encoded.dictionary))


def _among(values: pa.Array, wanted: Sequence[str]) -> np.ndarray:
    return np.asarray(pc.is_in(values, pa.array(wanted, TEXT)))


def _is_no_text(text: pa.ChunkedArray) -> np.ndarray:
    # Unlike is_in, which hashes every text, a comparison stops at a different length.
    return np.asarray(reduce(pc.or_, (pc.equal(text, marker) for marker in _NO_TEXT)))


def _mask_profiles(subreddits: pa.Array, key: bytes) -> pa.Array:
    """A profile stays a subreddit of its own, so that masking it does not change who is matched."""
    is_profile = pc.starts_with(subreddits, "u_")
    owners = [name.removeprefix("u_") for name in subreddits.filter(is_profile).to_pylist()]
    masked = pa.array([f"u_{user_id}" for user_id in pseudonyms(owners, key)], TEXT)
    return pc.replace_with_mask(subreddits, is_profile, masked)
