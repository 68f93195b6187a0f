import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as reference

from mindsift.models.users.metrics import (
    bootstrap_metrics,
    classification_metrics,
    early_detection_metrics,
    first_alarms,
    mcnemar,
    tune_threshold,
)

quick = settings(max_examples=40, derandomize=True, deadline=None)
scored_users = st.lists(st.tuples(st.booleans(), st.integers(0, 8).map(lambda n: n / 8)), max_size=30).map(
    lambda users: tuple(map(np.array, zip((True, 0.5), (False, 0.25), *users, strict=True)))
)


@quick
@given(scored_users, st.sampled_from([0.0, 0.3, 0.5, 2.0]))
def test_metrics_agree_with_scikit_learn(users, threshold):
    labels, scores = users
    precision, recall, f1, _ = reference.precision_recall_fscore_support(
        labels, scores >= threshold, average="binary", zero_division=0
    )
    assert classification_metrics(labels, scores, threshold) == pytest.approx(
        {
            "precision": precision,
            "recall": recall,
            "f1": f1,
            "auc": reference.roc_auc_score(labels, scores),
            "ap": reference.average_precision_score(labels, scores),
        }
    )


@quick
@given(scored_users)
def test_no_threshold_beats_the_tuned_one(users):
    labels, scores = users
    best = max(classification_metrics(labels, scores, threshold)["f1"] for threshold in scores)
    assert classification_metrics(labels, scores, tune_threshold(labels, scores))["f1"] == pytest.approx(best)


def test_the_threshold_separates_neighbouring_floats():
    assert tune_threshold([False, True], [0.5, np.nextafter(0.5, 1)]) > 0.5


def test_one_class_has_no_ranking_metrics():
    assert bootstrap_metrics([False, False], [0.1, 0.9], resamples=5).keys() == {"precision", "recall", "f1"}


def test_a_score_that_is_not_a_number_is_refused():
    with pytest.raises(ValueError, match="finite"):
        classification_metrics([True, False], [np.nan, 0.1])


def test_the_interval_of_recall_is_the_binomial_one():
    labels, scores = np.repeat([True, True, False], [300, 100, 600]), np.repeat([0.9, 0.1], [300, 700])
    margin = 1.96 * math.sqrt(0.75 * 0.25 / 400)
    estimates = bootstrap_metrics(labels, scores)
    assert estimates["recall"] == pytest.approx((0.75, 0.75 - margin, 0.75 + margin), abs=0.006)
    assert estimates == bootstrap_metrics(labels, scores)


def test_mcnemar_is_the_exact_sign_test_on_disagreements():
    labels, first, second = [1] * 10, [1] * 7 + [0, 1, 0], [0] * 7 + [1, 1, 0]
    assert mcnemar(labels, first, second) == pytest.approx((7, 1, 2 * (1 + 8) / 2**8))
    assert mcnemar(labels, first, first) == (0, 0, 1.0)


def test_an_alarm_is_final_and_silence_lasts_to_the_end():
    flagged, delays = first_alarms([[0.1, 0.9, 0.1], [0.1, 0.2, 0.3]], [[4, 8, 12], [1, 2, 3]], 0.5)
    assert (flagged.tolist(), delays.tolist()) == ([True, False], [8, 3])


def test_early_detection_follows_its_definitions():
    metrics = early_detection_metrics([1, 1, 1, 0, 0], [1, 1, 0, 1, 0], [3, 60, 9, 1, 2000])
    for deadline in (5, 50):
        late = sum(1 - 1 / (1 + math.exp(k - deadline)) for k in (3, 60))
        assert metrics[f"erde_{deadline}"] == pytest.approx((3 / 5 + 1 + late) / 5)
    penalty = sum(-1 + 2 / (1 + math.exp(-0.0078 * (k - 1))) for k in (3, 60)) / 2
    assert metrics["f_latency"] == pytest.approx(2 / 3 * (1 - penalty))
    assert early_detection_metrics([1, 0], [0, 0], [5, 5])["f_latency"] == 0
