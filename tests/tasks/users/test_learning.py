"""Every model, from Parquet to its metrics, on users with a planted signal and with shuffled labels."""

from dataclasses import replace

import numpy as np
import pytest

from mindsift.models.users.registry import CONFOUND_BASELINE, MODELS, model_class
from mindsift.tasks.parsing.trees import ensure_trees
from mindsift.tasks.users.score import HELD_OUT, score_models
from mindsift.tasks.users.train import train_models
from mindsift.tasks.workspace.run import open_run
from tests.tasks.users.corpora import QUICK, make_corpus, planted

TEXT_MODELS = [name for name in MODELS if name != CONFOUND_BASELINE]
OPTIONS = replace(QUICK, reading=replace(QUICK.reading, max_posts=6, max_tokens=24), epochs=6)
BRISK = {"learning_rate": 0.01, "batch_size": 10}


@pytest.fixture(scope="module")
def auc_of(tmp_path_factory, stanza_dir):
    people = planted(groups=60)
    random = np.random.default_rng(0)
    shuffled = [
        replace(person, diagnosed=bool(label))
        for split in ("train", "validation", "test")
        for members in [[person for person in people if person.split == split]]
        for person, label in zip(
            members, random.permutation([each.diagnosed for each in members]), strict=True
        )
    ]
    with open_run(tmp_path_factory.mktemp("workspace"), workers=1) as run:
        corpora = {
            "planted": make_corpus(run, "planted", people),
            "shuffled": make_corpus(run, "shuffled", shuffled),
        }

        def auc_of(labels, name):
            corpus = corpora[labels]
            trees = ensure_trees(run, corpus, OPTIONS.reading, str(stanza_dir)) if name == "tree-lstm" else ()
            fixed = {key: value for key, value in BRISK.items() if key in model_class(name).defaults}
            models = train_models(run, corpus, {name: fixed}, OPTIONS, trees)
            return score_models(run, corpus, models, HELD_OUT[1:], trees)[0].meta["metrics"]["test"]["auc"][0]

        yield auc_of


@pytest.mark.parametrize("name", TEXT_MODELS)
def test_every_model_learns_a_planted_signal(auc_of, name):
    assert auc_of("planted", name) > 0.85


@pytest.mark.parametrize("name", TEXT_MODELS)
def test_every_model_is_at_chance_on_shuffled_labels(auc_of, name):
    # With 20 users of each class, an AUC by chance has a standard deviation of 0.09.
    assert auc_of("shuffled", name) == pytest.approx(0.5, abs=0.25)


def test_dates_and_counts_do_not_give_the_planted_signal_away(auc_of):
    assert auc_of("planted", CONFOUND_BASELINE) == pytest.approx(0.5, abs=0.25)
