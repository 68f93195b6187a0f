"""Turn decoded rows into posts: their text, the reasons to drop them, and their pseudonyms."""

import hashlib
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from mindsift.data_contracts.contract import TEXT, TIME
from mindsift.data_contracts.posts import KIND
from mindsift.tasks.dumps.decode import Row
from mindsift.tasks.notices import without_notice
from mindsift.tasks.privacy import mask_mentions, pseudonyms

NOT_USERS = {
    "[deleted]": "deleted_author",
    "[removed]": "deleted_author",
    "": "no_author",
    "automoderator": "automoderator",
}
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_ENTITY = re.compile("|".join(_ENTITIES))
_KINDS = pa.array(KIND.values)


def kept_columns(rows: Iterable[Row], drops: Counter[str], deleted: list[tuple[str, str]]) -> pa.RecordBatch:
    """The rows worth keeping. Each other row is added to `drops` under its first reason.

    The kind and id of each post that was deleted later are added to `deleted`.
    """
    kinds, post_ids, authors, subreddits, seconds, texts, reasons = [], [], [], [], [], [], []
    # Deciding here, before the text goes to Arrow, saves copying all of it again to leave a little out.
    for row in rows:
        is_submission = row.title is not None or row.selftext is not None
        if is_deleted := row.meta is not None and row.meta.was_deleted_later:
            deleted.append((KIND.values[is_submission], row.id))
        author = (row.author or "").strip().lower()
        if author in NOT_USERS:
            reasons.append(NOT_USERS[author])
            continue
        text = (
            _submission_text(row) if is_submission else without_notice(row.body) or without_notice(row.text)
        )
        if not row.subreddit or row.subreddit.isspace():
            reasons.append("no_subreddit")
        elif not text:
            reasons.append("no_text")
        elif is_deleted:
            reasons.append("deleted_later")
        else:
            kinds.append(is_submission)
            post_ids.append(row.id)
            authors.append(author)
            subreddits.append(row.subreddit)
            seconds.append(row.created_utc)
            texts.append(_ENTITY.sub(_unescaped, text) if "&" in text else text)
    drops.update(reasons)
    return pa.record_batch(
        {
            "is_submission": np.frombuffer(bytes(kinds), np.int8),
            "post_id": pa.array(post_ids, TEXT),
            "author": pa.array(authors, TEXT),
            "subreddit": pa.array(subreddits, TEXT),
            "seconds": pa.array(seconds, pa.float64()),
            # Unlike Arrow's default allocator, the system's can grow a buffer without copying it.
            "text": pa.array(mask_mentions(texts), TEXT, memory_pool=pa.system_memory_pool()),
        }
    )


def clean_texts(texts: Iterable[str]) -> list[str]:
    """The texts as they would be stored, had they come in a dump."""
    whole = (text.encode(errors="replace").decode() for text in texts)
    return mask_mentions(_ENTITY.sub(_unescaped, without_notice(text)) for text in whole)


def _submission_text(row: Row) -> str:
    return "\n\n".join(filter(None, map(without_notice, (row.title, row.selftext or row.body or row.text))))


def _unescaped(entity: re.Match[str]) -> str:
    return _ENTITIES[entity[0]]


def posts_of(table: pa.Table, key: bytes, forgotten: Sequence[str], drops: Counter[str]) -> pa.Table:
    """Put pseudonyms in the place of names, each worked out once, and drop the users who were forgotten."""
    authors = table["author"].combine_chunks().dictionary_encode()
    subreddits = table["subreddit"].combine_chunks().dictionary_encode()
    names = authors.dictionary.to_pylist()
    user_ids = pseudonyms(names, key)
    checksums = np.fromiter(map(zlib.crc32, map(str.encode, names)), np.uint32).astype(np.uint16)
    posts = pa.table(
        {
            "kind": _KINDS.take(table["is_submission"].combine_chunks()),
            "post_id": table["post_id"],
            "user_id": pa.array(user_ids, TEXT).take(authors.indices),
            "subreddit": public_names(subreddits.dictionary, key).take(subreddits.indices),
            "created_at": pc.multiply(table["seconds"].cast(pa.int64(), safe=False), 1_000_000).cast(TIME),
            "text": table["text"],
            "tiebreak": pa.array(checksums ^ tiebreak_pads(user_ids, key)).take(authors.indices),
        }
    )
    if forgotten:
        posts = posts.filter(pc.invert(pc.is_in(posts["user_id"], pa.array(forgotten, TEXT))))
        drops["forgotten"] += table.num_rows - posts.num_rows
    return posts


def tiebreak_pads(user_ids: Iterable[str], key: bytes) -> NDArray[np.uint16]:
    """What hides the checksum of a name from anyone without the key. sql/dumps/losers.sql takes it off."""
    secret = key.hex()
    pads = b"".join([hashlib.sha256((secret + user_id).encode()).digest()[:2] for user_id in user_ids])
    return np.frombuffer(pads, ">u2").astype(np.uint16)


def public_names(subreddits: pa.Array, key: bytes) -> pa.Array:
    """A profile stays a subreddit of its own, so that masking it does not change who is matched."""
    subreddits = pc.utf8_lower(pc.utf8_trim_whitespace(subreddits))
    is_profile = pc.starts_with(subreddits, "u_")
    owners = [name.removeprefix("u_") for name in subreddits.filter(is_profile).to_pylist()]
    masked = pa.array([f"u_{user_id}" for user_id in pseudonyms(owners, key)], TEXT)
    return pc.replace_with_mask(subreddits, is_profile, masked)
