from itertools import product

import numpy as np
import pytest
import torch

from mindsift.models.edeq.history import History
from mindsift.models.edeq.relai import select_topics
from mindsift.models.edeq.scale import global_scores
from mindsift.models.edeq.stages import StagedNetwork, strata
from mindsift.models.edeq.topics import find_topics, topic_probabilities
from mindsift.models.rankers.similarity import unit_rows
from mindsift.models.recipes import EDEQ_RECIPES
from tests.edeq_fixtures import WIDTH, first_writings, planted_users

TRAINING, ANSWERS = planted_users(74, seed=0, sentences=500)
TEST, TRUTH = planted_users(60, seed=1, sentences=500)
# No outliers, then a topic for each item and one for off-topic text.
TOPICS = np.eye(24, WIDTH, -1, dtype=np.float32)
RELAI = [recipe for recipe in EDEQ_RECIPES.values() if "topics" in recipe.uses]


def fit_recipe(recipe, histories, answers, topics, seed):
    given = {"topics": topics, "seed": seed} if "topics" in recipe.uses else {}
    return recipe.load().fit(histories, answers, **given, **recipe.settings)


def test_bertopic_finds_planted_topics_and_each_user_gets_their_share():
    rng = np.random.default_rng(0)
    histories = []
    for axes in ([0] * 15 + [1] * 5, [1] * 15 + [2] * 5, [2] * 15 + [0] * 5):
        embeddings = unit_rows(np.eye(WIDTH)[axes] + rng.normal(0, 0.05, (20, WIDTH)))
        histories.append(History([[f"subject{axis} again"] for axis in axes], embeddings, embeddings))
    centres = find_topics(histories, seed=0)
    assert sorted(centres[1:].argmax(axis=1)) == [0, 1, 2]
    shares = topic_probabilities(centres, histories)[:, centres[1:].argmax(axis=1).argsort()]
    assert shares == pytest.approx(np.array([[3, 1, 0], [0, 3, 1], [1, 0, 3]]) / 4, abs=0.01)


def test_the_forest_picks_16_topics_with_the_telling_one_first():
    probabilities = np.random.default_rng(0).random((74, 40))
    probabilities[:, 31] = global_scores(ANSWERS) / 6
    selected = select_topics(probabilities, ANSWERS, seed=0)
    assert (len(set(selected)), selected[0]) == (16, 31)


def test_probabilities_map_to_answers_in_equal_strata():
    assert strata(np.array([0, 0.14, 0.15, 0.42, 0.43, 0.5, 0.85, 0.86, 1])).tolist() == [
        0,
        0,
        1,
        2,
        3,
        3,
        5,
        6,
        6,
    ]


@pytest.mark.parametrize("recipe", RELAI, ids=lambda recipe: recipe.name)
def test_each_recipe_learns_from_topics(recipe):
    predicted = fit_recipe(recipe, TRAINING, ANSWERS, TOPICS, seed=0).predict(TEST)
    assert np.corrcoef(global_scores(predicted), global_scores(TRUTH))[0, 1] > 0.8
    assert np.abs(predicted - TRUTH).mean() < np.abs(3 - TRUTH).mean()


@pytest.mark.parametrize(("kinds", "shared"), list(product(["RCR", "CRC"], [0, 1, 2])))
def test_later_stages_read_earlier_ones_and_share_the_layers_asked_for(kinds, shared):
    torch.manual_seed(0)
    network, features = StagedNetwork(kinds, shared), torch.randn(5, 16)
    before = network(features)
    network.heads[0][-1].bias.data += 1
    after = network(features)
    assert [output.shape[1] for output in before] == [1, 4, 22]
    assert not torch.equal(before[1], after[1])
    assert not torch.equal(before[2], after[2])
    assert sum(isinstance(layer, torch.nn.Linear) for layer in network.encoder) == shared


@pytest.mark.parametrize("n_topics", [0, 3])
def test_few_topics_and_users_with_one_post_or_none_still_work(n_topics):
    single_posts = [first_writings(history, 1) for history in TRAINING[:15]]
    topics = TOPICS[: n_topics + 1] if n_topics else find_topics(single_posts, seed=0)
    model = fit_recipe(EDEQ_RECIPES["relai-4"], single_posts, ANSWERS[:15], topics, seed=0)
    predicted = model.predict([first_writings(TEST[0], 0), first_writings(TEST[0], 1)])
    assert len(model.selected) == n_topics
    assert np.abs(predicted - ANSWERS[:15].mean(axis=0)).mean() < 1


def test_the_baselines():
    answers = np.array([[0] * 11 + [2] * 11, [5] * 22])
    predicted = {
        name: fit_recipe(EDEQ_RECIPES[name], [], answers, None, 0).predict(TEST[:1])[0].tolist()
        for name in ("all-0", "all-6", "average")
    }
    assert predicted == {"all-0": [0] * 22, "all-6": [6] * 22, "average": [3] * 11 + [4] * 11}
