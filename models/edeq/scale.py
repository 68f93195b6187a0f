"""The structure of the EDE-Q as eRisk uses it: 22 items, four subscales and a global score.

An array of answers has a row a user and a column an item, in the order of `ITEMS`.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Answers = NDArray[np.int64]
Floats = NDArray[np.float64]

HIGHEST = 6
ITEMS = (*range(1, 13), *range(19, 29))
SUBSCALES = {
    "restraint": (1, 2, 3, 4, 5),
    "eating_concern": (7, 9, 19, 20, 21),
    "shape_concern": (6, 8, 10, 11, 23, 26, 27, 28),
    "weight_concern": (8, 12, 22, 24, 25),
}
# A row a subscale and a column an item. Item 8 belongs to two subscales.
MEMBERSHIP = np.array([[item in members for item in ITEMS] for members in SUBSCALES.values()], float)


def subscale_scores(answers: ArrayLike) -> Floats:
    """The mean answer in each subscale."""
    scores: Floats = np.asarray(answers) @ MEMBERSHIP.T / MEMBERSHIP.sum(axis=1)
    return scores


def global_scores(answers: ArrayLike) -> Floats:
    """The mean of the four subscales."""
    scores: Floats = subscale_scores(answers).mean(axis=-1)
    return scores


def nearest_answers(values: ArrayLike) -> Answers:
    """The answers closest to `values`; halves go up."""
    answers: Answers = np.floor(np.clip(values, 0, HIGHEST) + 0.5).astype(np.int64)
    return answers


def per_item(subscale_values: Floats) -> Floats:
    """The value of each item's subscale; for item 8, the mean of two."""
    values: Floats = subscale_values @ (MEMBERSHIP / MEMBERSHIP.sum(axis=0))
    return values
