import pandas as pd
import pytest

from mindsift.models.rankers.comparison import fleiss_kappa, judged_share, mean_z_scores, paired_p_value


def test_a_metric_counts_by_its_spread_not_its_size():
    metrics = pd.DataFrame({"a": [0.11, 0.10], "b": [0.21, 0.20], "c": [0.1, 0.9], "tied": [0.3, 0.3]})
    assert mean_z_scores(metrics).tolist() == pytest.approx([0.25, -0.25])
    assert mean_z_scores(metrics[:1]).tolist() == [0]


def test_the_paired_test_is_exact_on_few_items():
    scores = pd.Series([0.1, 0.9, 0.5, 0.3, 0.7])
    assert paired_p_value(scores + 0.01, scores) == pytest.approx(2 / 2**5)
    assert paired_p_value(scores, scores) == 1
    assert paired_p_value(scores[:1], scores[:1] + 1) == 1


def test_the_judged_share_breaks_ties_like_trec_eval():
    run = pd.DataFrame({"item": "1", "doc_id": ["a", "b", "c"], "score": [1 + 1e-12, 1, 1]})
    judgments = pd.DataFrame({"item": ["1", "2"], "doc_id": ["c", "b"], "relevant": [0, 1]})
    assert [judged_share(run, judgments, depth)["1"] for depth in (1, 2, 10)] == pytest.approx(
        [1, 1 / 2, 1 / 3]
    )


def test_fleiss_kappa():
    # Judges agree in 2/3 of their pairings, and would by chance in 1/2.
    assert fleiss_kappa(pd.Series([3, 0, 2, 1]), pd.Series([3] * 4)) == pytest.approx(1 / 3)
    assert fleiss_kappa(pd.Series([2, 2]), pd.Series([2, 2])) == 1
