from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from mindsift.models.users.base import Setup
from mindsift.models.users.screened.logistic import Linear, deal_folds, fit_logistic
from mindsift.models.users.screened.model import Screened
from mindsift.models.users.screened.screen import learn_screens
from mindsift.models.users.screened.sentences import MAX_WORDS, Sentences
from mindsift.tasks.synthetic.users import PLANTED, SyntheticUser, generate_users, splits_in_memory

SETUP = Setup(symptoms=("I feel low all the time.",))
FEW = {"sentences": 3}
# One post in ten is telling, so three sentences picked blindly would miss most users' signal.
RARE = replace(PLANTED, groups=60, controls=4, min_posts=40, median_posts=45, diagnosed_rate=0.1)
USERS = list(generate_users(RARE))
TESTED = [user for user in USERS if user.split == "test"]


def writer(texts):
    return SyntheticUser(10**6, False, "test", list(range(len(texts))), texts, [])


def as_split(users):
    return splits_in_memory(users)["test"]


def fitted(users):
    splits, model = splits_in_memory(users), Screened(SETUP, FEW)
    model.fit(splits["train"], splits["validation"])
    return model


@pytest.fixture(scope="module")
def model():
    return fitted(USERS)


def test_it_finds_a_rare_signal_and_is_calibrated_at_the_prevalence(model):
    test = as_split(TESTED)
    scores = model.score(test)
    assert roc_auc_score(test.labels, scores) > 0.95
    assert scores.mean() == pytest.approx(0.2, abs=0.04)


def test_the_first_post_shown_is_a_planted_one(model):
    shown = model.evidence(as_split(TESTED)).to_pylist()
    first = {row["user"]: row["post_id"] for row in shown if row["rank"] == 1}
    assert len(first) == len(TESTED)
    for position, user in enumerate(TESTED):
        assert not user.telling or first[position] in [f"{user.number}-{post}" for post in user.telling]


def test_with_nothing_to_learn_scores_stay_near_the_prevalence():
    silent = replace(RARE, groups=180, controls=2, diagnosed_rate=0, min_posts=1, median_posts=1)
    users = list(generate_users(silent))
    scores = fitted(users).score(as_split(users))
    assert np.quantile(scores, [0.1, 0.9]) == pytest.approx(1 / 3, abs=0.1)


def test_a_saved_model_scores_a_user_the_same_in_any_company(model, tmp_path):
    model.save(tmp_path)
    loaded = Screened(Setup(), FEW)
    loaded.load(tmp_path)
    users = [writer([]), *TESTED[:3], writer(["", " "]), writer(["Hello"]), writer([])]
    alone = [loaded.score(as_split([user]))[0] for user in users]
    assert model.score(as_split(users)) == pytest.approx(alone, abs=0.005)
    assert len(loaded.evidence(as_split([writer([])]))) == 0


def test_one_user_of_each_class_is_enough_to_run():
    users = list(generate_users(replace(PLANTED, groups=3)))
    assert np.isfinite(fitted(users).score(as_split(users))).all()


def test_no_user_is_screened_by_their_own_label():
    train = splits_in_memory(USERS)["train"]
    folds = deal_folds(train.labels, 2, seed=0)
    assert np.bincount(folds[train.labels]).tolist() == [10, 10]
    honest = learn_screens(train, folds)
    flipped = learn_screens(replace(train, labels=train.labels ^ (folds == 0)), folds)
    assert [np.array_equal(*pair) for pair in zip(honest, flipped, strict=True)] == [True, False]


def test_the_pooled_gradient_is_that_of_its_margins(model):
    picks = model._picks(as_split(TESTED[:5]))
    pooled = model._pooled(replace(picks, embeddings=picks.embeddings.astype(float)))
    rng = np.random.default_rng(0)
    weights, errors = rng.normal(size=pooled.size), rng.normal(size=5)
    numeric = approx_fprime(weights, lambda point: errors @ pooled.margins(point), 1e-3)
    assert pooled.gradient(weights, errors) == pytest.approx(numeric, rel=0.01, abs=0.005)


def test_the_regression_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    features, importance = rng.normal(size=(80, 3)), rng.uniform(size=80)
    labels = features[:, 0] + rng.normal(size=80) > 1
    reference = LogisticRegression(alpha=2).fit(features, labels, importance)
    expected = [*reference.coef_[0], *reference.intercept_]
    assert fit_logistic(Linear(features), labels, importance, 0.5) == pytest.approx(expected, abs=0.01)


def sentences_of(texts):
    sentences = Sentences(*as_split([writer(texts)]).batches())
    return sentences, sentences.texts(np.arange(len(sentences.starts)))


def test_sentences_end_at_full_stops_and_with_their_posts():
    sentences, texts = sentences_of(["Why?! I’m done.Really", "", "no stop"])
    assert texts == ["why ? !", "i'm done .", "really", "no stop"]
    assert sentences.first_person.tolist() == [False, True, False, False]


@given(st.lists(st.text("a .!", max_size=20) | st.just("a " * (2 * MAX_WORDS + 1)), max_size=5))
def test_sentences_hold_each_word_of_their_post_once(posts):
    sentences, texts = sentences_of(posts)
    assert all(0 < length <= MAX_WORDS for length in sentences.lengths)
    for number, post in enumerate(posts):
        own = [text for text, row in zip(texts, sentences.posts, strict=True) if row == number]
        assert "".join(own).count("a") == post.count("a")
