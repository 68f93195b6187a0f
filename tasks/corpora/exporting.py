"""Write a corpus in the RSDD release layout, without post ids or subreddits."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.corpora.histories import LabelledUser
from mindsift.tasks.corpora.rsdd_release import RELEASE_FILES, are_numeric, write_release
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import refuse_to_replace
from mindsift.tasks.summary import Summary


def export_users(corpus: Corpus, folder: Path, overwrite: bool = False) -> Summary:
    for name in RELEASE_FILES.values():
        if (folder / name).exists() and not overwrite:
            refuse_to_replace(folder / name, "another corpus")
    users = corpus.users()
    if any(part["created_at"].null_count for part in corpus.posts(["created_at"])):
        raise InputError(f"corpus {corpus.name}: some posts have no time, which the RSDD layout needs")
    write_release(folder, _histories(corpus, users), are_numeric(users["user_id"].to_pylist()))
    rows = []
    for split, name in RELEASE_FILES.items():
        counts = [user["n_posts"] for user in users.to_pylist() if user["split"] == split]
        rows.append({"file": name, "users": len(counts), "posts": sum(counts)})
    notes = [
        "The layout labels every user of the positive class `depression`, whatever the condition.",
        "The text can still be searched for, and `forget` cannot reach these files.",
    ]
    return Summary(f"Exported {corpus.name}", rows, notes)


def _histories(corpus: Corpus, users: pa.Table) -> Iterator[LabelledUser]:
    """Parts hold whole users in order, so each user's posts are the next `n_posts` rows."""
    parts = corpus.posts(["created_at", "text"])
    seconds: list[int] = []
    texts: list[str | None] = []
    start = 0
    for user in users.to_pylist():
        while user["n_posts"] and start == len(texts):
            part = next(parts)
            seconds = (part["created_at"].cast(pa.int64()).to_numpy() // 1_000_000).tolist()
            texts, start = part["text"].to_pylist(), 0
        end = start + user["n_posts"]
        label = (
            corpus.positive
            and user["label"]
            and ("diagnosed" if user["label"] == corpus.positive else "control")
        )
        yield LabelledUser(user["user_id"], label, user["split"], seconds[start:end], texts[start:end])
        start = end
