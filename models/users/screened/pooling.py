"""A user's log-odds as the sum of what each picked sentence adds, learnt from users' labels alone."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.special import expit

from mindsift.models.tfidf import TfIdf
from mindsift.models.users.neural.vocabulary import first_rows, runs
from mindsift.models.users.screened.logistic import Floats, Linear
from mindsift.models.users.screened.screen import Picks

# An untrained sentence adds softplus(-3), about 0.05: most sentences say nothing either way.
RESTING_LOGIT = -3.0


class PooledSentences:
    """A sentence adds the softplus of a linear score, so that one telling sentence can outweigh many dull."""

    def __init__(self, picks: Picks, similarity: Floats, tf_idf: TfIdf, centre: NDArray[np.float32]) -> None:
        self._picks, self._centre = picks, centre
        # The screen's own score is no cue: it would carry a held-out fold's labels into training.
        # Similarity is scaled to spread about as widely as an embedding, since all share one penalty.
        cues = [picks.first_person, 3 * similarity * picks.first_person]
        self._blocks = [
            Linear(picks.embeddings),
            Linear(tf_idf.weigh(picks.terms)),
            Linear(np.column_stack([*cues, np.ones(len(similarity))])),
        ]
        self._ends = np.cumsum([block.size for block in self._blocks])
        self._last: tuple[Floats, Floats] = np.empty(0), np.empty(0)

    @property
    def size(self) -> int:
        """The last weight offsets the number of sentences, which is lower for a user who wrote little."""
        return int(self._ends[-1]) + 1

    def margins(self, weights: Floats) -> Floats:
        added = self._picks.total(np.logaddexp(0, self._logits(weights)))
        return np.asarray(added + weights[-1] * self._picks.fullness)

    def gradient(self, weights: Floats, errors: Floats) -> Floats:
        pulls = errors[self._picks.owners] * expit(self._logits(weights))
        embedding, terms, cues = (block.gradient(weights, pulls) for block in self._blocks)
        embedding -= pulls.sum() * self._centre
        return np.concatenate([embedding, terms, cues, [errors @ self._picks.fullness]])

    def top_posts(self, weights: Floats, count: int) -> pa.Table:
        """Each user's posts whose picked sentences add most: `user`, `rank`, `kind`, `post_id`, `weight`."""
        sentences = self._picks.posts.append_column("user", [self._picks.owners])
        sentences = sentences.append_column("weight", [np.logaddexp(0, self._logits(weights))])
        posts = sentences.group_by(["user", "kind", "post_id"], use_threads=False).aggregate(
            [("weight", "sum")]
        )
        posts = posts.rename_columns({"weight_sum": "weight"})
        posts = posts.sort_by([("user", "ascending"), ("weight", "descending")])
        rows, kept = first_rows(np.bincount(posts["user"].to_numpy()), count)
        return posts.take(rows).append_column("rank", [runs(np.ones_like(kept), kept)])

    def _logits(self, weights: Floats) -> Floats:
        if not np.array_equal(weights, self._last[0]):  # The gradient follows the margins at the same point.
            shares = np.split(weights, self._ends)
            logits = sum(block.margins(share) for block, share in zip(self._blocks, shares, strict=False))
            self._last = weights.copy(), logits - self._centre @ shares[0] + RESTING_LOGIT
        return self._last[1]
