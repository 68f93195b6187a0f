from dataclasses import replace

import numpy as np
import pytest

from mindsift.models.edeq.constant import ConstantModel
from mindsift.models.edeq.evidence import EvidenceModel
from mindsift.models.edeq.history import History
from mindsift.models.edeq.ridge import averaged_ridge
from mindsift.models.edeq.scale import ITEMS
from tests.edeq_fixtures import first_writings, planted_users

TRAINING, ANSWERS = planted_users(74, seed=0)
TEST, TRUTH = planted_users(100, seed=1)


@pytest.fixture(scope="module")
def model():
    return EvidenceModel.fit(TRAINING, ANSWERS)


def mae(model, histories, truth):
    return np.abs(model.predict(histories) - truth).mean()


def test_it_beats_the_average_when_writing_follows_the_answers(model):
    assert mae(model, TEST, TRUTH) < 0.75 * mae(ConstantModel.fit([], ANSWERS), TEST, TRUTH)


def test_an_item_rises_above_the_others_with_its_own_evidence(model):
    predicted = model.predict(TEST)
    leads = [(answers - answers.mean(axis=1, keepdims=True)).ravel() for answers in (predicted, TRUTH)]
    assert np.corrcoef(leads)[0, 1] > 0.1


def test_without_signal_it_falls_back_to_the_median_and_beats_the_average():
    # Most answers are 6 and a few far lower, so the median and the mean differ.
    answers, truth = planted_users(74, seed=2, centre=6.2)[1], planted_users(100, seed=3, centre=6.2)[1]
    model = EvidenceModel.fit(TRAINING, answers)
    assert np.abs(model.predict(TEST) - np.median(answers, axis=0)).mean() < 0.1
    assert mae(model, TEST, truth) < mae(ConstantModel.fit([], answers), TEST, truth)


def test_left_out_predictions_do_not_know_their_own_target():
    rng = np.random.default_rng(0)
    design = rng.normal(size=(40, 400))
    design -= design.mean(axis=0)
    target = design[:, 0] + rng.normal(0, 0.3, 40)
    before = averaged_ridge([design], target)[1]
    after = averaged_ridge([design], target + 0.5 * np.eye(40)[7])[1]
    assert np.corrcoef(before, target)[0, 1] > 0.9
    assert abs(after[7] - before[7]) < 0.02


def test_writing_twice_as_much_is_not_taken_for_severity(model):
    doubled = [
        History([*h.writings] * 2, np.tile(h.embeddings, (2, 1)), np.tile(h.scores, (2, 1))) for h in TEST
    ]
    assert model.predict(doubled).mean() == pytest.approx(model.predict(TEST).mean(), abs=0.1)


@pytest.mark.parametrize("writings", [0, 1])
def test_a_user_with_next_to_no_text_gets_typical_answers(model, writings):
    predicted = model.predict([first_writings(history, writings) for history in TEST])
    assert np.abs(predicted - np.median(ANSWERS, axis=0)).mean() < 0.7


def test_the_scale_of_the_rankers_scores_does_not_matter(model):
    def as_logits(histories):
        return [replace(history, scores=20 * history.scores - 9) for history in histories]

    rescaled = EvidenceModel.fit(as_logits(TRAINING), ANSWERS).predict(as_logits(TEST))
    assert (rescaled == model.predict(TEST)).mean() > 0.99


@pytest.mark.parametrize(("users", "answer"), [(1, 4), (10, 0), (10, 6)])
def test_training_users_who_all_answer_alike_teach_that_answer(users, answer):
    model = EvidenceModel.fit(TRAINING[:users], np.full((users, len(ITEMS)), answer))
    assert (model.predict(TEST) == answer).all()


def test_quotes_are_the_users_own_signs_of_that_item(model):
    history = TEST[TRUTH.sum(axis=1).argmax()]
    best = {quote.item: quote for quote in model.quotes(history, 3) if quote.rank == 1}
    mentioned = [item for item in ITEMS if any(f"sign of {item}," in text for text in history.sentences)]
    assert list(best) == list(ITEMS)
    assert [item for item in ITEMS if best[item].text.startswith(f"sign of {item},")] == mentioned
    assert max(best[item].strength for item in ITEMS if item not in mentioned) < 0.5
    assert np.mean([best[item].strength for item in mentioned]) > 0.8
