from math import sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays
from hypothesis.strategies import integers

from mindsift.models.edeq.metrics import edeq_metrics, metric_intervals
from mindsift.models.edeq.scale import ITEMS

SHEETS = arrays(np.int64, (4, 22), elements=integers(0, 6))


def sheet(rest, **items):
    return [items.get(f"q{item}", rest) for item in ITEMS]


def test_each_metric_matches_a_worked_case():
    # The first user's errors: -5 on item 1, +2 on item 8 (both shape and weight), +1 on item 19.
    # The second user's: -1 on every item.
    truth = np.array([sheet(0, q1=6, q2=6, q19=3), sheet(4)])
    predicted = np.array([sheet(0, q1=1, q2=6, q8=2, q19=4), sheet(3)])
    by_true_value = 2 / 19 + 1 / 1 + 5 / 2  # nineteen 0s, one 3, two 6s
    restraint, eating, shape, weight = -5 / 5, 1 / 5, 2 / 8, 2 / 5
    assert edeq_metrics(truth, predicted) == pytest.approx(
        {
            "mzoe": (3 / 22 + 1) / 2,
            "mae": (8 / 22 + 1) / 2,
            "mae_macro": (by_true_value / 7 + 1 / 7) / 2,
            "mae_macro_present": (by_true_value / 3 + 1) / 2,
            "rs": sqrt((restraint**2 + 1) / 2),
            "ecs": sqrt((eating**2 + 1) / 2),
            "scs": sqrt((shape**2 + 1) / 2),
            "wcs": sqrt((weight**2 + 1) / 2),
            "ged": sqrt((((restraint + eating + shape + weight) / 4) ** 2 + 1) / 2),
        }
    )


@pytest.mark.parametrize(
    ("metric", "items"),
    [
        ("rs", [1, 2, 3, 4, 5]),
        ("ecs", [7, 9, 19, 20, 21]),
        ("scs", [6, 8, 10, 11, 23, 26, 27, 28]),
        ("wcs", [8, 12, 22, 24, 25]),
    ],
)
def test_a_subscale_counts_exactly_its_items(metric, items):
    truth = np.array([sheet(0)])
    counted = [item for item in ITEMS if edeq_metrics(truth, np.array([sheet(0, **{f"q{item}": 1})]))[metric]]
    assert counted == items


@given(SHEETS, SHEETS)
def test_metrics_ignore_the_order_of_users_and_vanish_on_the_truth(truth, predicted):
    assert edeq_metrics(truth, predicted) == pytest.approx(edeq_metrics(truth[::-1], predicted[::-1]))
    assert set(edeq_metrics(truth, truth).values()) == {0}


def test_intervals_resample_users_and_pair_the_difference():
    rng = np.random.default_rng(0)
    truth = np.zeros((200, 22), int)
    errors = rng.integers(0, 6, 200)
    predicted = (truth + errors[:, None])[None]
    once = metric_intervals(truth, predicted, predicted + 1, seed=0)
    assert once["mae"].value == pytest.approx(errors.mean())
    assert once["mae"].high - once["mae"].low == pytest.approx(2 * 1.96 * errors.std() / sqrt(200), rel=0.1)
    assert once["mae_minus_average"] == pytest.approx((-1, -1, -1))
    # Repeating the same predictions is no new information.
    thrice = metric_intervals(truth, predicted.repeat(3, axis=0), predicted + 1, seed=0)
    assert thrice["ged"] == pytest.approx(once["ged"])
