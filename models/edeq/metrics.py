"""The error measures of eRisk's EDE-Q task. Lower is better for all of them."""

import numpy as np

from mindsift.models.edeq.scale import HIGHEST, Answers, Floats, global_scores, subscale_scores
from mindsift.models.intervals import Estimate, estimate

ITEM_METRICS = ("mzoe", "mae", "mae_macro", "mae_macro_present")
SCORE_METRICS = ("rs", "ecs", "scs", "wcs", "ged")
METRICS = ITEM_METRICS + SCORE_METRICS
RESAMPLES = 2000


def edeq_metrics(truth: Answers, predicted: Answers) -> dict[str, float]:
    return dict(zip(METRICS, _summarise(_user_losses(truth, predicted).mean(axis=0)).tolist(), strict=True))


def metric_intervals(truth: Answers, repeats: Answers, average: Answers, seed: int) -> dict[str, Estimate]:
    """The metrics of several predictions for the same users, with 95% bootstrap intervals.

    Users are resampled whole, since repeats of one user are not independent. `mae_minus_average` is the
    paired difference from the predictions in `average`.
    """
    losses, yardstick = (
        np.mean([_user_losses(truth, predicted) for predicted in runs], axis=0) for runs in (repeats, average)
    )
    n_users = len(truth)
    draws = np.random.default_rng(seed).multinomial(n_users, np.full(n_users, 1 / n_users), RESAMPLES)
    weights = np.vstack([np.ones(n_users), draws]) / n_users
    gap = weights @ (losses - yardstick)[:, METRICS.index("mae")]
    columns = dict(zip(METRICS, _summarise(weights @ losses).T, strict=True)) | {"mae_minus_average": gap}
    return {metric: estimate(values[0], values[1:]) for metric, values in columns.items()}


def _user_losses(truth: Answers, predicted: Answers) -> Floats:
    """Each user's term in each of `METRICS`, a column a metric. The terms of `SCORE_METRICS` are squared."""
    differences = predicted - truth
    errors = np.abs(differences)
    has_value = truth[..., None] == np.arange(HIGHEST + 1)
    counts = has_value.sum(axis=1)
    macro_sum = ((errors[..., None] * has_value).sum(axis=1) / np.maximum(counts, 1)).sum(axis=1)
    return np.column_stack(
        [
            (errors > 0).mean(axis=1),
            errors.mean(axis=1),
            macro_sum / (HIGHEST + 1),
            macro_sum / (counts > 0).sum(axis=1),
            subscale_scores(differences) ** 2,
            global_scores(differences) ** 2,
        ]
    )


def _summarise(mean_losses: Floats) -> Floats:
    """The metrics, from the means over users of `_user_losses` along the last axis."""
    return np.where(np.isin(METRICS, SCORE_METRICS), np.sqrt(mean_losses), mean_losses)
