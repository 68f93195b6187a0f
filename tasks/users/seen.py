"""Who a model was trained or tuned on, and finding those people again in any corpus."""

import re
import zlib
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.users import SEEN_POSTS, SEEN_USERS
from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.workspace.shards import Output, Shard

SAMPLED_POSTS = 32
CHECKPOINT_USERS = "users.txt"  # by which `forget` tells whom an unfinished training may hold
PSEUDONYM = re.compile(r"[0-9a-f]{16}")
_TELLING_BYTES = 30


def write_seen(out: Output, corpus: Corpus) -> None:
    users = corpus.users()
    seen = users.filter((pc.field("split") != "test") & pc.field("label").is_valid()).select(["user_id"])
    samples = []
    for posts in _posts(corpus):
        ends = pc.run_end_encode(posts["user_id"].combine_chunks()).run_ends.to_numpy()
        rows = np.unique(np.linspace(np.append(0, ends[:-1]), ends - 1, SAMPLED_POSTS).round().astype(int))
        samples.append(_digests(posts.take(rows).filter(pc.field("user_id").isin(seen["user_id"]))))
    out.write(SEEN_USERS, seen)
    out.write(SEEN_POSTS, _distinctive(samples))
    out.meta["parts"] = _identity(corpus)


def seen_users(model: Shard, corpus: Corpus, trained_on: str) -> set[str]:
    """The corpus's ids of the model's training and validation users.

    Ids change on export or under another key, so a user is also known by a post's time and text. A pseudonym
    means one person throughout a workspace, but an imported id such as `7` holds only within its corpus, or
    in another whose shared posts show that it numbers users in the same way.
    """
    known = set(model.read(SEEN_USERS)["user_id"].to_pylist())
    if model.meta["parts"] == _identity(corpus):
        return known
    sample = model.read(SEEN_POSTS).to_pandas()
    times = pd.Index(sample["created_at"].unique())
    suspects = [
        _digests(posts.filter(times.get_indexer(posts["created_at"].to_numpy()) >= 0))
        for posts in _posts(corpus)
    ]
    matches = _distinctive(suspects).merge(sample, on=["created_at", "digest"], suffixes=("", "_before"))
    same_ids = trained_on == corpus.name or (matches["user_id"] == matches["user_id_before"]).mean() > 0.5
    return {user for user in known if same_ids or PSEUDONYM.fullmatch(user)} | set(matches["user_id"])


def _posts(corpus: Corpus) -> Iterator[pa.Table]:
    """A text's length, in minutes, stands in for a time that is missing."""
    for posts in corpus.posts(["user_id", "created_at", "text"]):
        lengths = (
            pc.binary_length(posts["text"])
            .fill_null(0)
            .to_numpy()
            .astype("datetime64[m]")
            .astype("datetime64[us]")
        )
        yield posts.set_column(1, "created_at", pc.coalesce(posts["created_at"], pa.array(lengths)))


def _identity(corpus: Corpus) -> list[str]:
    return [part.parent.name for part in (*corpus.user_parts, *corpus.post_parts)]


def _digests(posts: pa.Table) -> pa.Table:
    digests = [zlib.crc32(text or b"") for text in posts["text"].cast(pa.binary()).to_pylist()]
    table = pa.table([posts["user_id"], posts["created_at"], digests], schema=SEEN_POSTS.schema)
    # Strangers write the same few words, and on the same day, though not in the same second.
    is_timed = posts["created_at"].to_numpy().astype(np.int64) % 60_000_000 > 0
    is_long = pc.binary_length(posts["text"]).fill_null(0).to_numpy() >= _TELLING_BYTES
    return table.filter(is_timed | is_long)


def _distinctive(parts: list[pa.Table]) -> pd.DataFrame:
    """Without the posts that several users share, which identify none of them."""
    posts = pa.concat_tables([SEEN_POSTS.schema.empty_table(), *parts]).to_pandas().drop_duplicates()
    return posts.drop_duplicates(["created_at", "digest"], keep=False)
