"""Users as bags of words. Words are hashed, so that one pass counts them and no model stores any."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse
from sklearn.utils import murmurhash3_32

from mindsift.models.users.base import UserBatch, Users
from mindsift.models.users.neural.vocabulary import Integers, Words, tokenise

BUCKETS = 2**22
# Reddit allows 40,000 characters, so only spam is cut.
MAX_POST_WORDS = 10_000
POSTS_AT_ONCE = 20_000


def small_batches(users: Users) -> Iterator[UserBatch]:
    """A few whole users at a time."""
    for batch in users.batches():
        starts = np.append(0, np.cumsum(batch.counts))
        firsts = np.flatnonzero(np.diff(starts[:-1] // POSTS_AT_ONCE, prepend=-1))
        for first, end in pairwise([*firsts, len(batch.counts)]):
            posts = batch.posts.slice(starts[first], starts[end] - starts[first])
            yield UserBatch(batch.counts[first:end], posts)


def read_words(users: Users) -> Iterator[tuple[UserBatch, Words]]:
    return ((batch, tokenise(batch.posts["text"], MAX_POST_WORDS)) for batch in small_batches(users))


def buckets(spellings: list[str]) -> Integers:
    return np.fromiter(map(murmurhash3_32, spellings), np.int64, len(spellings)) % BUCKETS


def count_pairs(rows: Integers, columns: Integers, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each (row, column) occurs."""
    keys, counts = np.unique(rows * shape[1] + columns, return_counts=True)
    starts = np.searchsorted(keys, np.arange(shape[0] + 1) * shape[1]).astype(np.int32)
    return sparse.csr_array((counts.astype(np.float32), (keys % shape[1]).astype(np.int32), starts), shape)


def bag_of_words(batch: UserBatch, words: Words) -> sparse.csr_array:
    """Users by buckets."""
    owners = np.repeat(batch.owners, words.lengths)
    return count_pairs(owners, buckets(words.spellings)[words.codes], (len(batch.counts), BUCKETS))


def count_words(users: Users) -> sparse.csr_array:
    def count() -> sparse.csr_array:
        return sparse.vstack([bag_of_words(batch, words) for batch, words in read_words(users)], format="csr")

    return users.remember("bag of words", count)
