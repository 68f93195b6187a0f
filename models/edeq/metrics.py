"""The error measures of eRisk's EDE-Q task. Lower is better for all of them."""

import numpy as np

from mindsift.models.edeq.scale import HIGHEST, Answers, Floats, global_scores, subscale_scores

ITEM_METRICS = ("mzoe", "mae", "mae_macro", "mae_macro_present")
SCORE_METRICS = ("rs", "ecs", "scs", "wcs", "ged")
METRICS = ITEM_METRICS + SCORE_METRICS


def edeq_metrics(truth: Answers, predicted: Answers) -> dict[str, float]:
    return dict(zip(METRICS, summarise(user_losses(truth, predicted).mean(axis=0)).tolist(), strict=True))


def user_losses(truth: Answers, predicted: Answers) -> Floats:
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


def summarise(mean_losses: Floats) -> Floats:
    """The metrics, from the means over users of `user_losses` along the last axis."""
    return np.where(np.isin(METRICS, SCORE_METRICS), np.sqrt(mean_losses), mean_losses)
