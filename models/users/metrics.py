"""How well scores and decisions find the diagnosed users. Labels and decisions are true for diagnosed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit
from scipy.stats import binomtest

from mindsift.models.intervals import Estimate, estimate

# The penalty reaches one half at about 142 writings (Sadeque, Xu and Bethard 2018).
LATENCY_SLOPE = 0.0078


class McNemar(NamedTuple):
    """The users that only one of two models got right, and the exact two-sided p-value."""

    only_first: int
    only_second: int
    p_value: float


class _Ranking:
    """Users grouped by distinct score, highest first: sorted once, however often they are resampled."""

    def __init__(self, labels: ArrayLike, scores: ArrayLike) -> None:
        labels, scores = np.asarray(labels, dtype=bool), np.asarray(scores, dtype=np.float64)
        if not np.isfinite(scores).all():
            raise ValueError("Every score must be a finite number")
        negated, ranks = np.unique(-scores, return_inverse=True)
        self.scores = -negated
        self.diagnosed, self.controls = ranks[labels], ranks[~labels]

    def counts(self, rng: np.random.Generator | None = None) -> list[NDArray[np.int64]]:
        """Diagnosed users and controls at each score; with `rng`, each class is resampled on its own."""
        classes = [self.diagnosed, self.controls]
        if rng is not None:
            classes = [rng.choice(ranks, len(ranks)) for ranks in classes]
        return [np.bincount(ranks, minlength=len(self.scores)) for ranks in classes]

    def metrics(self, threshold: float, rng: np.random.Generator | None = None) -> dict[str, float]:
        diagnosed, controls = self.counts(rng)
        found, mistaken = diagnosed.cumsum(), controls.cumsum()
        n_diagnosed, n_controls = len(self.diagnosed), len(self.controls)
        flagged = self.scores >= threshold
        hits, false_alarms = int(diagnosed[flagged].sum()), int(controls[flagged].sum())
        metrics = {
            "precision": hits / max(hits + false_alarms, 1),
            "recall": hits / max(n_diagnosed, 1),
            "f1": 2 * hits / max(hits + false_alarms + n_diagnosed, 1),
        }
        if n_diagnosed and n_controls:
            metrics["auc"] = (controls * (found - diagnosed / 2)).sum() / (n_diagnosed * n_controls)
            metrics["ap"] = (diagnosed * found / np.maximum(found + mistaken, 1)).sum() / n_diagnosed
        return {name: float(value) for name, value in metrics.items()}


def classification_metrics(labels: ArrayLike, scores: ArrayLike, threshold: float = 0.5) -> dict[str, float]:
    """`precision`, `recall` and `f1` of flagging `scores >= threshold`; with both classes, `auc` and `ap`."""
    return _Ranking(labels, scores).metrics(threshold)


def bootstrap_metrics(
    labels: ArrayLike, scores: ArrayLike, threshold: float = 0.5, *, seed: int = 0, resamples: int = 1000
) -> dict[str, Estimate]:
    """`classification_metrics` with percentile intervals. Resampling keeps the size of each class."""
    ranking, rng = _Ranking(labels, scores), np.random.default_rng(seed)
    draws = [ranking.metrics(threshold, rng) for _ in range(resamples)]
    return {
        name: estimate(value, [draw[name] for draw in draws])
        for name, value in ranking.metrics(threshold).items()
    }


def tune_threshold(labels: ArrayLike, scores: ArrayLike) -> float:
    """The threshold with the best F1, halfway to the next lower score; 0.5 if nobody is diagnosed."""
    ranking = _Ranking(labels, scores)
    if not len(ranking.diagnosed):
        return 0.5
    found, mistaken = (counts.cumsum() for counts in ranking.counts())
    best = int(np.argmax(found / (found + mistaken + len(ranking.diagnosed))))
    lowest_flagged, *below = ranking.scores[best : best + 2].tolist()
    if not below:
        return float(lowest_flagged)
    return float(max((lowest_flagged + below[0]) / 2, np.nextafter(below[0], np.inf)))


def mcnemar(labels: ArrayLike, first: ArrayLike, second: ArrayLike) -> McNemar:
    """Compare two models' decisions on the same users."""
    truth = np.asarray(labels, dtype=bool)
    first_right, second_right = (np.asarray(decided, dtype=bool) == truth for decided in (first, second))
    only_first, only_second = (
        int(np.sum(first_right & ~second_right)),
        int(np.sum(second_right & ~first_right)),
    )
    disagreements = only_first + only_second
    p_value = binomtest(only_first, disagreements).pvalue if disagreements else 1.0
    return McNemar(only_first, only_second, float(p_value))


def first_alarms(
    scores: ArrayLike, writings_seen: ArrayLike, threshold: float
) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    """Each user's decision and its delay, from arrays of users by chunks.

    An alarm is final: it falls at the first chunk whose score reaches the threshold.
    """
    alarms, seen = np.asarray(scores) >= threshold, np.asarray(writings_seen, dtype=np.int64)
    flagged = np.asarray(alarms.any(axis=1))
    return flagged, seen[np.arange(len(seen)), np.where(flagged, alarms.argmax(axis=1), -1)]


def early_detection_metrics(labels: ArrayLike, decisions: ArrayLike, delays: ArrayLike) -> dict[str, float]:
    """`erde_5`, `erde_50` and `f_latency`, for decisions each made after `delays` writings."""
    truth, flagged = np.asarray(labels, dtype=bool), np.asarray(decisions, dtype=bool)
    hit_delays = np.asarray(delays, dtype=np.float64)[truth & flagged]
    mistakes = np.sum(flagged & ~truth) * truth.mean() + np.sum(truth & ~flagged)
    metrics = {
        f"erde_{deadline}": float((mistakes + expit(hit_delays - deadline).sum()) / len(truth))
        for deadline in (5, 50)
    }
    penalty = np.median(2 * expit(LATENCY_SLOPE * (hit_delays - 1)) - 1) if len(hit_delays) else 1
    return metrics | {"f_latency": classification_metrics(truth, flagged)["f1"] * float(1 - penalty)}
