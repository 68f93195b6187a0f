"""A corpus's users as the models read them, streamed a Parquet part at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.corpus import CORPUS_POSTS
from mindsift.data_contracts.trees import TREES
from mindsift.models.text import tidy
from mindsift.models.users.base import UserBatch, Users
from mindsift.models.users.reading import Reading
from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.workspace.shards import read_parts

# For each of a corpus's post parts, the files that hold its trees.
TreeParts = Sequence[Sequence[Path]]


def labelled(users: pa.Table) -> pa.Table:
    return users.filter(pc.field("label").is_valid())


def last_chunk(corpus: Corpus) -> int:
    """How many chunks an eRisk corpus was released in; 0 for any other."""
    return max((pc.max(posts["chunk"]).as_py() or 0 for posts in corpus.posts(["chunk"])), default=0)


@dataclass(frozen=True)
class CorpusReader:
    corpus: Corpus
    reading: Reading
    tree_parts: TreeParts = ()

    def members(self, split: str) -> pa.Table:
        return labelled(self.corpus.users()).filter(pc.field("split") == split)

    def users(self, members: pa.Table, name: str | None = None, until_chunk: int | None = None) -> Users:
        """Those rows of the users table, in their order there, with what they had written by a chunk."""

        def batches(*, every_post: bool = False, trees: bool = False) -> Iterator[UserBatch]:
            return self._batches(members, until_chunk, every_post, trees)

        return Users(self.corpus.is_positive(members), batches, name)

    def _batches(
        self, members: pa.Table, until_chunk: int | None, every_post: bool, trees: bool
    ) -> Iterator[UserBatch]:
        ordinals, done = members["ordinal"].to_numpy(), 0
        for number, part in enumerate(self.corpus.post_parts):
            authors = pc.index_in(
                read_parts(CORPUS_POSTS, [part], ["user_id"])["user_id"], members["user_id"]
            )
            rows = np.flatnonzero(authors.is_valid())
            if not len(rows):
                continue
            posts = read_parts(CORPUS_POSTS, [part])
            owners = authors.fill_null(done).to_numpy() - done
            size = int(owners.max()) + 1
            released = posts["chunk"].fill_null(1).to_numpy() <= (until_chunk or np.inf)
            # Only the selection from a whole history is parsed, so trees are cut by chunk after selecting.
            rows = rows if trees else rows[released[rows]]
            if not every_post:
                counts = np.bincount(owners[rows], minlength=size)
                rows = rows[self.reading.select_rows(counts, ordinals[done : done + size])]
            rows = rows[released[rows]]
            posts = _readable(posts.take(rows))
            parsed = _trees_of(posts, self.tree_parts[number]) if trees else None
            yield UserBatch(np.bincount(owners[rows], minlength=size), posts, parsed)
            done += size
        if done < len(members):
            nothing = _readable(CORPUS_POSTS.schema.empty_table())
            counts = np.zeros(len(members) - done, np.int64)
            yield UserBatch(counts, nothing, _trees_of(nothing, []) if trees else None)


def _readable(posts: pa.Table) -> pa.Table:
    """Without `user_id`, which no result may depend on, with tidy text, and with 1970 for no time."""
    texts = tidy(posts["text"])
    times = posts["created_at"].fill_null(pa.scalar(0, posts["created_at"].type))
    return (
        posts.select(["kind", "post_id", "subreddit"])
        .append_column("created_at", times)
        .append_column("text", texts)
    )


def _trees_of(posts: pa.Table, files: Sequence[Path]) -> pa.Table:
    def keys(table: pa.Table) -> pa.ChunkedArray:
        return pc.binary_join_element_wise(table["kind"], table["post_id"], ":")

    trees = read_parts(TREES, files, ["kind", "post_id", "sentence", "words", "heads"])
    trees = trees.append_column("post", pc.index_in(keys(trees), keys(posts)))
    return trees.filter(pc.field("post").is_valid()).sort_by(
        [("post", "ascending"), ("sentence", "ascending")]
    )
