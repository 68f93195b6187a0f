"""One penalised proportional-odds model for all 22 items: is the answer above 0, above 1, ... above 5?"""

import numpy as np
from sklearn.linear_model import LogisticRegression

from mindsift.models.edeq.scale import HIGHEST, ITEMS, Answers, Floats

# Prior standard deviations, in log odds. Uneven steps are held near zero: a few dozen users give a
# steadier median on a smooth scale.
SLOPE_PRIOR, ITEM_PRIOR, UNEVEN_STEP_PRIOR = 0.3, 0.6, 0.05


def fit_ordinal(predictors: Floats, answers: Answers) -> tuple[Floats, Floats]:
    """The predictors' slopes, and each item's log odds at each step. `predictors` is users × items × any."""
    n_users, _, n_slopes = predictors.shape
    steps = np.column_stack([np.arange(HIGHEST) - (HIGHEST - 1) / 2, UNEVEN_STEP_PRIOR * np.eye(HIGHEST)])
    items = ITEM_PRIOR * np.eye(len(ITEMS))
    item_steps = np.hstack([items.repeat(HIGHEST, axis=0), np.tile(steps, (len(ITEMS), 1))])
    slopes = SLOPE_PRIOR * predictors.reshape(-1, n_slopes).repeat(HIGHEST, axis=0)
    design = np.hstack([slopes, np.tile(item_steps, (n_users, 1))])
    is_above = (answers[..., None] > np.arange(HIGHEST)).ravel()
    # A blank row of each class keeps the fit finite when every answer is 0, or every answer 6.
    fitted = LogisticRegression(max_iter=1000).fit(np.pad(design, ((0, 2), (0, 0))), [*is_above, False, True])
    weights = fitted.coef_[0]
    log_odds = item_steps @ weights[n_slopes:] + fitted.intercept_
    return SLOPE_PRIOR * weights[:n_slopes], log_odds.reshape(len(ITEMS), HIGHEST)


def median_answers(predictors: Floats, slopes: Floats, log_odds: Floats) -> Answers:
    """The median is the answer with the least expected absolute error."""
    answers: Answers = ((predictors @ slopes)[..., None] + log_odds > 0).sum(axis=-1)
    return answers
