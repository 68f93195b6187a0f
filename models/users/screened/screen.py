"""The cheap screen: how much more than chance the diagnosed use a sentence's words and word pairs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from mindsift.models.encoder import Encoder
from mindsift.models.rankers.similarity import unit_rows
from mindsift.models.users.bags import BUCKETS, count_pairs, small_batches
from mindsift.models.users.base import UserBatch, Users
from mindsift.models.users.neural.vocabulary import Integers, first_rows, runs
from mindsift.models.users.screened.sentences import Sentences

# In standard deviations of a sentence's score: what people say about themselves is read first.
FIRST_PERSON_BONUS = 2.0
# Past this relative excess, a term gains nothing more from being common.
OVERDISPERSION = 0.1


@dataclass(frozen=True)
class Picks:
    """The sentences that passed the screen, user by user. `owners` are positions in the split."""

    owners: Integers
    posts: pa.Table  # `kind` and `post_id`
    first_person: NDArray[np.bool_]
    terms: sparse.csr_array
    embeddings: NDArray[np.float32]
    # For each user: the share of all their sentences in the first person, and of their quota that was filled.
    first_person_share: NDArray[np.float64]
    fullness: NDArray[np.float64]

    def total(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each user's sum over their sentences."""
        return np.asarray(np.bincount(self.owners, values, len(self.fullness)), np.float64)


def learn_screens(train: Users, folds: Integers) -> NDArray[np.float32]:
    """For each fold, a z-score per bucket, learnt from the other folds' users alone."""
    using = np.zeros((folds.max() + 1, 2, BUCKETS), np.int32)
    for positions, _, sentences in _read_sentences(train):
        owners = np.repeat(sentences.owners, 2 * sentences.lengths)
        used = count_pairs(owners, sentences.terms().ravel(), (len(positions), BUCKETS))
        for user, terms in zip(positions, np.split(used.indices, used.indptr[1:-1]), strict=True):
            using[folds[user], int(train.labels[user]), terms] += 1
    everybody = using.sum(axis=0, dtype=np.int32)
    seen = np.flatnonzero(everybody.any(axis=0))
    screens = np.zeros((len(using), BUCKETS), np.float32)
    for screen, held_out in zip(screens, using, strict=True):
        controls, diagnosed = everybody[:, seen] - held_out[:, seen]
        total = controls + diagnosed
        # The share of uses, not of users, so that a class that writes more does not own every term.
        share = diagnosed.sum() / max(total.sum(), 1)
        variance = total * share * (1 - share)
        screen[seen] = (diagnosed - total * share) / np.sqrt(1 + variance + (OVERDISPERSION * variance) ** 2)
    return screens


def pick(users: Users, screens: NDArray[np.float32], folds: Integers, count: int, encoder: Encoder) -> Picks:
    """Encode each user's `count` best sentences, as scored by the screen of their fold."""
    parts = []
    for positions, batch, sentences in _read_sentences(users):
        terms, owners = sentences.terms(), positions[sentences.owners]
        evidence = screens[np.repeat(folds[owners], sentences.lengths)[:, None], terms].sum(axis=1)
        scores = np.add.reduceat(evidence, sentences.starts) / np.sqrt(2 * sentences.lengths)
        best_first = np.lexsort((-(scores + FIRST_PERSON_BONUS * sentences.first_person), owners))
        written = np.bincount(sentences.owners, minlength=len(positions))
        rows = best_first[first_rows(written, count)[0]]
        lengths = sentences.lengths[rows]
        picked_terms = terms[runs(sentences.starts[rows], lengths)].ravel()
        about_self = np.bincount(sentences.owners, sentences.first_person, len(positions))
        parts.append(
            Picks(
                owners[rows],
                batch.posts.select(["kind", "post_id"]).take(sentences.posts[rows]),
                sentences.first_person[rows],
                count_pairs(np.repeat(np.arange(len(rows)), 2 * lengths), picked_terms, (len(rows), BUCKETS)),
                unit_rows(encoder.encode(sentences.texts(rows))),
                (about_self + 1) / (written + 3),  # A user who wrote little stays near a third.
                np.minimum(written / count, 1),
            )
        )
    return _joined(parts)


def _joined(parts: list[Picks]) -> Picks:
    return Picks(
        np.concatenate([part.owners for part in parts]),
        pa.concat_tables([part.posts for part in parts]),
        np.concatenate([part.first_person for part in parts]),
        sparse.vstack([part.terms for part in parts], format="csr"),
        np.concatenate([part.embeddings for part in parts]),
        np.concatenate([part.first_person_share for part in parts]),
        np.concatenate([part.fullness for part in parts]),
    )


def _read_sentences(users: Users) -> Iterator[tuple[Integers, UserBatch, Sentences]]:
    done = 0
    for batch in small_batches(users):
        yield done + np.arange(len(batch.counts)), batch, Sentences(batch)
        done += len(batch.counts)
