"""The default recipe: answer from the sentences that the symptom ranker scores highest.

How many strong sentences a user wrote, and what they say, predict the global score. An ordinal model
starts every item from that score, and moves it by what is particular to its subscale and to the item.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mindsift.models.edeq.history import History
from mindsift.models.edeq.ordinal import fit_ordinal, median_answers
from mindsift.models.edeq.ridge import averaged_ridge
from mindsift.models.edeq.scale import ITEMS, Answers, Floats, global_scores, per_item, subscale_scores
from mindsift.models.rankers import Matrix

# A sentence is strong if it is in this top share of the training sentences. Collections differ in how
# much of their text is on the subject, so the global score tries several shares.
GLOBAL_SHARES = np.array([0.4, 0.2, 0.1, 0.05, 0.02])
ITEM_SHARE = 0.01
# A user with this many sentences is believed halfway, and one with none is taken to be average.
HALF_TRUST_SENTENCES = 20


class Quote(NamedTuple):
    item: int
    rank: int
    score: float
    strength: float
    text: str


@dataclass(frozen=True)
class EvidenceModel:
    global_ramps: Floats
    global_means: Floats
    global_weights: Floats
    item_ramps: Floats
    item_means: Floats
    item_deviation: float
    slopes: Floats
    log_odds: Floats

    @classmethod
    def fit(cls, histories: Sequence[History], answers: Answers) -> Self:
        scores = np.concatenate([history.scores for history in histories])
        global_ramps, item_ramps = _ramps(scores.max(axis=1), GLOBAL_SHARES), _ramps(scores, ITEM_SHARE)
        overall, by_item = _pool(histories, global_ramps, item_ramps)
        trust = _trust(histories)
        global_means, item_means = (np.average(pooled, 0, trust) for pooled in (overall, by_item))
        designs = (overall - global_means) * trust[:, None, None]
        # The ordinal model learns from left-out predictions, or it would believe them too much.
        global_weights, severities = averaged_ridge(list(designs.swapaxes(0, 1)), global_scores(answers))
        item_deviation = max(float((by_item - item_means).std()), 1e-6)
        item_evidence = (by_item - item_means) * trust[:, None] / item_deviation
        ordinal = fit_ordinal(_levels(severities, item_evidence), answers)
        return cls(
            global_ramps, global_means, global_weights, item_ramps, item_means, item_deviation, *ordinal
        )

    def predict(self, histories: Sequence[History]) -> Answers:
        overall, by_item = _pool(histories, self.global_ramps, self.item_ramps)
        trust = _trust(histories)
        severities = np.tensordot(overall - self.global_means, self.global_weights) * trust
        item_evidence = (by_item - self.item_means) * trust[:, None] / self.item_deviation
        return median_answers(_levels(severities, item_evidence), self.slopes, self.log_odds)

    def quotes(self, history: History, count: int) -> Iterator[Quote]:
        """The user's `count` best different sentences for each item, and how much each counted for it."""
        rows = np.array(list({text: row for row, text in enumerate(history.sentences)}.values()), dtype=int)
        strengths = _strengths(history.scores, self.item_ramps)
        for column, item in enumerate(ITEMS):
            best = rows[np.argsort(-history.scores[rows, column], kind="stable")[:count]]
            for rank, row in enumerate(best, start=1):
                score, strength = float(history.scores[row, column]), float(strengths[row, column])
                yield Quote(item, rank, score, strength, history.sentences[row])


def _ramps(scores: Matrix, shares: Floats | float) -> Floats:
    """The scores at which a sentence starts to count and counts in full. Quantiles suit any ranker."""
    return np.asarray(np.quantile(scores, 1 - np.array([shares, shares / 3]), axis=0), dtype=float)


def _strengths(scores: Matrix, ramps: Floats) -> Floats:
    start, full = ramps
    strengths: Floats = np.clip(1 + (scores - full) / np.maximum(full - start, 1e-4), 0, 1)
    return strengths


def _pool(histories: Sequence[History], global_ramps: Floats, item_ramps: Floats) -> tuple[Floats, Floats]:
    """Each user's strong sentences as rates, so that writing more is not taken for suffering more.

    For the global score: the rate at each share, then the mean embedding scaled by it. For the items: the
    rate alone. Square roots give rare and common rates the same sampling noise.
    """
    overall, by_item = [], []
    for history in histories:
        n_sentences = max(len(history.scores), 1)
        strengths = _strengths(history.scores.max(axis=1, keepdims=True), global_ramps)
        counts = strengths.sum(axis=0)[:, None]
        content = strengths.T @ history.embeddings / np.maximum(counts, 1e-9)
        overall.append(np.sqrt(counts / n_sentences) * np.insert(content, 0, 1, axis=1))
        by_item.append(np.sqrt(_strengths(history.scores, item_ramps).sum(axis=0) / n_sentences))
    return np.array(overall), np.array(by_item)


def _trust(histories: Sequence[History]) -> Floats:
    n_sentences = np.array([len(history.scores) for history in histories], dtype=float)
    trust: Floats = n_sentences / (n_sentences + HALF_TRUST_SENTENCES)
    return trust


def _levels(severities: Floats, item_evidence: Floats) -> Floats:
    """For each user and item: the global score, the subscale's lead on the rest, and the item's on it."""
    of_subscale = per_item(subscale_scores(item_evidence))
    of_all = item_evidence.mean(axis=1, keepdims=True)
    levels = np.broadcast_arrays(severities[:, None], of_subscale - of_all, item_evidence - of_subscale)
    return np.stack(levels, axis=-1)
