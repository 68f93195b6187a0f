"""Every model on users with a planted signal, and on the same users with shuffled labels."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from mindsift.models.recipes import USER_RECIPES
from mindsift.models.users.base import Setup, Users
from mindsift.models.users.reading import Reading
from mindsift.tasks.access import open_run
from mindsift.tasks.parsing.trees import ensure_trees
from mindsift.tasks.synthetic.users import PLANTED, generate_users
from mindsift.tasks.users.splits import CorpusReader
from tests.tasks.users.corpora import make_corpus

SETUP = Setup(Reading(max_posts=4, max_tokens=16), epochs=6, symptoms=("I feel sad.",))
BRISK = {"learning_rate": 0.01, "batch_size": 20}
BACKGROUND = [
    "The bus was late.",
    "We made soup.",
    "Nice photo!",
    "Try the other cable.",
    "That game was close.",
]
DECADE = 315_360_000


@pytest.fixture(scope="module")
def splits(tmp_path_factory, stanza_dir):
    """The signal is in the text and, for dates-and-counts, in the dates."""
    people = [
        replace(person, times=[time + DECADE * person.diagnosed for time in person.times])
        for person in generate_users(PLANTED, background=BACKGROUND)
    ]
    with open_run(tmp_path_factory.mktemp("workspace"), workers=1) as run:
        corpus = make_corpus(run, "planted", people)
        reader = CorpusReader(
            corpus, SETUP.reading, ensure_trees(run, corpus, SETUP.reading, str(stanza_dir))
        )
        yield [reader.users(reader.members(split)) for split in ("train", "validation", "test")]


def auc_after_saving(name, train, validation, test, folder):
    kind = USER_RECIPES[name].load()
    hyperparameters = {key: value for key, value in BRISK.items() if key in kind.defaults}
    fitted, loaded = kind(SETUP, hyperparameters), kind(replace(SETUP, symptoms=()), hyperparameters)
    fitted.fit(train, validation)
    fitted.save(folder)
    loaded.load(folder)
    np.testing.assert_allclose(loaded.score(test), fitted.score(test), atol=1e-6)
    return roc_auc_score(test.labels, loaded.score(test))


@pytest.mark.parametrize("name", USER_RECIPES)
def test_every_model_learns_a_planted_signal(name, splits, tmp_path):
    assert auc_after_saving(name, *splits, tmp_path) > 0.85


@pytest.mark.parametrize("name", USER_RECIPES)
def test_every_model_is_at_chance_on_shuffled_labels(name, splits, tmp_path):
    random = np.random.default_rng(0)
    shuffled = [Users(random.permutation(users.labels), users.batches) for users in splits]
    # With 20 users of each class, an AUC by chance has a standard deviation of 0.09.
    assert auc_after_saving(name, *shuffled, tmp_path) == pytest.approx(0.5, abs=0.27)
