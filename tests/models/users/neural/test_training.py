from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from mindsift.models.errors import InputError
from mindsift.models.users.base import Setup, Users
from mindsift.models.users.neural import convolutions
from mindsift.models.users.neural.catalogue import MglCnn, UserCnn
from mindsift.models.users.neural.training import balanced_batches
from mindsift.tasks.synthetic.users import PLANTED, generate_users, splits_in_memory

QUICK = {"batch_size": 8, "learning_rate": 0.01, "dropout": 0.3}


@pytest.fixture(scope="module")
def splits():
    users = splits_in_memory(generate_users(replace(PLANTED, groups=30, diagnosed_rate=0.2)))
    return users["train"], users["validation"]


@given(st.integers(1, 40), st.integers(1, 200), st.integers(1, 64))
def test_batches_are_balanced_and_repeat_nobody_before_all_have_had_a_turn(diagnosed, controls, size):
    labels = np.arange(diagnosed + controls) < diagnosed
    batches = list(balanced_batches(labels, size, np.random.default_rng(0)))
    assert all(labels[batch].mean() == 0.5 and len(batch) <= max(size, 2) for batch in batches)
    turns = np.bincount(np.concatenate(batches), minlength=len(labels))
    assert len(labels) <= turns.sum() < len(labels) + len(batches[0])
    assert np.ptp(turns[labels]) <= 1 and np.ptp(turns[~labels]) <= 1


def test_a_resumed_run_equals_one_that_was_never_stopped(splits, tmp_path):
    whole = UserCnn(Setup(epochs=5), QUICK)
    history = whole.fit(*splits)
    UserCnn(Setup(epochs=2), QUICK).fit(*splits, tmp_path / "checkpoint")
    resumed = UserCnn(Setup(epochs=5), QUICK)
    assert resumed.fit(*splits, tmp_path / "checkpoint") == history
    np.testing.assert_array_equal(resumed.score(splits[1]), whole.score(splits[1]))
    # Another seed gives other epochs, unless they come from the checkpoint.
    assert UserCnn(Setup(epochs=5, seed=1), QUICK).fit(*splits) != history
    assert UserCnn(Setup(epochs=5, seed=1), QUICK).fit(*splits, tmp_path / "checkpoint") == history


def test_training_stops_early_and_keeps_the_best_epoch(splits):
    train, validation = splits
    opposite = Users(~train.labels, train.batches)
    model = UserCnn(Setup(epochs=40), QUICK | {"patience": 3})
    precisions = [epoch.validation_ap for epoch in model.fit(train, opposite)]
    assert len(precisions) < 10 and precisions[-1] < max(precisions)
    assert average_precision_score(opposite.labels, model.score(opposite)) == pytest.approx(max(precisions))

    known = model.input.vocabulary.words
    model.fit(train, validation)
    assert model.input.vocabulary.words == known


def test_a_batch_gives_the_same_gradient_however_it_is_divided(splits, monkeypatch):
    train, gradients = splits[0], []
    for rows in (200, 1_000_000):
        monkeypatch.setattr(convolutions, "CACHED_VALUES", rows * 30)
        model = MglCnn(Setup())
        model.input.fit(train)
        training = model.start()
        model.driver.rows = rows
        model.driver.step(model.input.store(train), train.labels, np.arange(7), training.optimiser)
        gradients.append([parameter.grad for parameter in model.network.parameters()])
    torch.testing.assert_close(*gradients, atol=1e-7, rtol=1e-3)


def test_divergence_is_an_error(splits):
    with pytest.raises(InputError, match="learning rate"):
        UserCnn(Setup(epochs=2), QUICK | {"learning_rate": 1e30}).fit(*splits)
