import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from mindsift.models.rankers.training_set import TrainingSet

LABELS = arrays(np.int8, st.tuples(st.integers(1, 40), st.just(3)), elements=st.integers(-1, 1))


def training_set(labels):
    return TrainingSet(["a", "b", "c"], [str(row) for row in range(len(labels))], np.array(labels, np.int8))


def test_equal_texts_become_one_row_with_all_their_judgments():
    sentences = pd.DataFrame({"doc_id": list("wxyz"), "text": ["I  cry", "i cry\n", "I cry", "Nice dog"]})
    judgments = pd.DataFrame(
        [("a", "w", 0), ("a", "x", 2), ("b", "y", 0), ("c", "gone", 1)],
        columns=["item", "doc_id", "relevant"],
    )
    data = TrainingSet.from_judgments(["a", "b", "c"], sentences, judgments)
    assert data.texts == ["I  cry", "Nice dog"]
    assert data.labels.tolist() == [[1, 0, -1], [-1, -1, -1]]
    assert TrainingSet.from_judgments(["a", "b", "c"], sentences[::-1], judgments).texts == data.texts


@given(LABELS, st.floats(0, 0.9), st.integers(0, 5))
def test_validation_takes_only_judged_rows_and_leaves_every_item_a_relevant_one(labels, share, seed):
    data = training_set(labels)
    held_out = data.validation_rows(share, seed)
    assert not (held_out & ~data.judged_rows).any()
    assert (data.relevant[~held_out].any(axis=0) == data.relevant.any(axis=0)).all()


def test_validation_takes_its_share_of_a_rare_item():
    data = training_set([[1, 0, 0]] * 5 + [[0, 1, 0]] * 100 + [[0, 0, 0]] * 200)
    held_out = data.validation_rows(0.4, seed=0)
    assert data.relevant[held_out].sum(axis=0).tolist() == [2, 40, 0]
    assert held_out.sum() == 122


@pytest.mark.parametrize(("share", "negatives"), [(0, 0), (0.5, 10), (0.75, 30), (0.99, 50), (1, 50)])
def test_the_share_of_negatives(share, negatives):
    data = training_set([[1, 0, 0]] * 10 + [[0, -1, 0]] * 60)
    kept = data.limit_negatives(np.arange(70) < 60, share, seed=0)
    assert kept[:10].all() and kept[10:60].sum() == negatives and not kept[60:].any()


def test_measure_averages_over_the_items_that_have_a_relevant_sentence():
    data = training_set([[1, 0, 0], [0, 1, -1], [0, 0, 0]])
    scores = np.array([[3, 3, 0], [2, 2, 0], [1, 1, 0]], np.float32)
    assert data.measure(scores)["ap"] == pytest.approx((1 + 1 / 2) / 2)


def test_examples_are_relevant_to_their_own_item_alone():
    data = training_set([[0, 0, 0]]).with_examples({"c": ["z"], "a": ["x", "y"], "b": ["w"]})
    assert data.texts[1:] == ["x", "y", "w", "z"]
    assert data.labels[1:].tolist() == [[1, -1, -1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]
