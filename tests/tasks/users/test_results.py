import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import f1_score, roc_auc_score

from mindsift.data_contracts.users import USER_SCORES
from mindsift.models.recipes import USER_RECIPES
from mindsift.models.users.lexicon import Lexicon
from mindsift.models.users.metrics import early_detection_metrics, mcnemar, tune_threshold
from mindsift.tasks.access import open_run
from mindsift.tasks.errors import InputError
from mindsift.tasks.trained import ModelFolder
from mindsift.tasks.users.compare import summarise, update_mcnemar
from mindsift.tasks.users.score import EVERY_SPLIT, HELD_OUT, adopt_model, score_models
from mindsift.tasks.users.train import check_training
from mindsift.tasks.workspace.manifest import Kind, Ref
from tests.tasks.users.corpora import QUICK, make_corpus, planted, train

ROTATED = {"train": "test", "validation": "train", "test": "validation"}


def scores_of(query, run, split, corpus="c"):
    rows = query(
        "select label = 'diagnosed', score, predicted from user_scores "
        f"where run = '{run}' and split = '{split}' and corpus = '{corpus}' order by user_id"
    )
    return [np.array(column) for column in zip(*rows, strict=True)]


def test_the_tables_agree_with_the_scores(run, query):
    train(run, make_corpus(run, "c", planted(30)), ["user-cnn", "dates-and-counts"], trials=3)
    run.publish()

    labels, scores, predicted = scores_of(query, "c-user-cnn", "test")
    ((threshold, chosen),) = query(
        "select threshold, hyperparameters from user_models where model = 'user-cnn'"
    )
    assert threshold == pytest.approx(tune_threshold(*scores_of(query, "c-user-cnn", "validation")[:2]))
    assert predicted.tolist() == (scores >= threshold).tolist()
    metrics = dict(query("select metric, value from metrics where run = 'c-user-cnn' and scope = 'test'"))
    assert metrics["f1"] == pytest.approx(f1_score(labels, scores >= 0.5))
    assert metrics["f1_tuned"] == pytest.approx(f1_score(labels, predicted))
    assert metrics["auc"] == pytest.approx(roc_auc_score(labels, scores))
    assert query(
        "select bool_and(low < high and value between low and high) from metrics where metric = 'ap' "
        "and run like '%counts'"
    ) == [(True,)]

    trials = query(
        "select chosen, hyperparameters from trials where run like '%cnn' order by -validation_ap, trial"
    )
    assert trials[0] == (True, chosen) and [flag for flag, _ in trials[1:]] == [False, False]
    assert query("select count(*), count(distinct train_loss), max(epoch) from losses where chosen") == [
        (2, 2, 2)
    ]
    other = scores_of(query, "c-dates-and-counts", "test")[2]
    assert query("select only_run, only_other, p_value from mcnemar where decision = 'tuned'") == [
        mcnemar(labels, other, predicted)
    ]


def test_nothing_of_the_test_users_reaches_the_model(run):
    people = planted()
    altered = [
        replace(each, diagnosed=not each.diagnosed, texts=["zebra zebra"] * len(each.times))
        if each.split == "test"
        else each
        for each in people
    ]
    names = [train(run, make_corpus(run, "c", each), ["user-cnn"], trials=2)[0] for each in (people, altered)]
    first, second = (ModelFolder.within(folder) for folder in run.home.glob("shards/train-model/*"))
    assert first.digest == second.digest
    assert names == [["c-user-cnn"]] * 2


@pytest.mark.parametrize(
    ("name", "ids_before", "ids_after", "edited"),
    [
        pytest.param("c", "{}", "{}", lambda number: True, id="rebuilt, with other posts"),
        pytest.param(
            "d", "{:016x}", "{:016x}", lambda number: True, id="another cohort of the same pseudonyms"
        ),
        pytest.param("d", "{:016x}", "{}", lambda number: False, id="exported and imported under new ids"),
        pytest.param(
            "d", "{}", "{}", lambda number: number % 4 == 0, id="a release imported again, in part edited"
        ),
    ],
)
def test_users_that_a_model_has_seen_are_in_no_test_metric(run, query, name, ids_before, ids_after, edited):
    people = planted(21)
    models, _ = train(run, make_corpus(run, "c", people[:30], ids_before), ["bow-mnb"])
    moved = [
        replace(
            each, split=ROTATED[each.split], texts=[text + "!" * edited(each.number) for text in each.texts]
        )
        for each in people
    ]
    scored = score_models(run, make_corpus(run, name, moved, ids_after), models, EVERY_SPLIT)
    run.publish()

    seen = {ids_after.format(each.number) for each in people[:30] if each.split != "test"}
    assert {
        user for (user,) in query(f"select user_id from user_scores where seen and corpus = '{name}'")
    } == seen
    prefix = "" if name == "c" else "d/"
    counted = dict(query("select scope, value from metrics where metric = 'users'"))
    assert (counted[f"{prefix}test"], counted[f"{prefix}all"]) == (4, 22)
    assert any("tuned on 10 of the test users" in note for note in summarise(scored).notes)


def test_strangers_who_reuse_the_ids_are_not_taken_for_seen_users(run):
    models, _ = train(run, make_corpus(run, "c", planted()), ["bow-mnb"])
    (scored,) = score_models(run, make_corpus(run, "d", planted(seed=1)), models, EVERY_SPLIT)
    assert scored.meta["metrics"]["all"]["users"] == [30]


def test_results_go_when_their_model_or_corpus_changes(run, query):
    corpus, other = make_corpus(run, "c", planted()), make_corpus(run, "d", planted(seed=1))
    models, _ = train(run, corpus, ["bow-mnb", "dates-and-counts"])
    score_models(run, other, models, EVERY_SPLIT)
    update_mcnemar(run)
    run.remove([Ref(Kind.MODEL, "c-bow-mnb")])
    train(run, corpus, ["bow-mnb"], fixed={"bow-mnb": {"smoothing": 3.0}})
    run.publish()
    assert query("select distinct run from user_scores where corpus = 'd'") == [("c-dates-and-counts",)]
    assert query("select distinct corpus from mcnemar") == [("c",)]

    make_corpus(run, "c", planted(seed=2))
    run.publish()
    assert query("select distinct scope from metrics order by 1") == [("d/all",), ("d/test",)]
    assert query("select count(*) from user_models") == [(2,)]


def test_an_erisk_corpus_is_decided_chunk_by_chunk(run, query):
    train(run, make_corpus(run, "c", planted(), chunks=4), ["user-cnn"])
    run.publish()
    ((threshold, hyperparameters),) = query("select threshold, hyperparameters from user_models")
    assert json.loads(hyperparameters).items() >= {"embedding": 100, "batch_size": 128}.items()

    labels, final_scores, _ = scores_of(query, "c-user-cnn", "test")
    histories = query(
        "select list((writings, score, decision) order by chunk) from chunk_decisions "
        "group by user_id order by user_id"
    )
    flagged, delays = [], []
    for (history,), final_score in zip(histories, final_scores, strict=True):
        writings, scores, decisions = zip(*history, strict=True)
        assert scores[-1] == pytest.approx(final_score) and len(set(scores)) == 4
        alarm = next((at for at, score in enumerate(scores) if score >= threshold), None)
        assert decisions == (
            ("wait",) * 3 + ("control",)
            if alarm is None
            else ("wait",) * alarm + ("diagnosed",) * (4 - alarm)
        )
        flagged.append(alarm is not None)
        delays.append(writings[-1 if alarm is None else alarm])
    published = query("select metric, value from metrics where metric in ('erde_5', 'erde_50', 'f_latency')")
    assert any(flagged) and dict(published) == pytest.approx(early_detection_metrics(labels, flagged, delays))


def test_what_cannot_be_trained_is_refused_before_any_work(run, tmp_path):
    controls = [each for each in planted() if not (each.diagnosed and each.split == "validation")]
    with pytest.raises(InputError, match="validation split has 0 diagnosed users and 5 others"):
        check_training(run, make_corpus(run, "c", controls), [USER_RECIPES["lstm"]])


def test_a_lexicon_retrains_only_the_models_that_read_it(run):
    corpus, names = make_corpus(run, "a", planted(6)), ["bow-mnb", "feature-rich-mnb"]
    train(run, corpus, names)
    with_lexicon = replace(QUICK, liwc=Lexicon("mine.dic", {"self": ["i", "my*"]}))
    assert train(run, corpus, names, with_lexicon)[0] == ["a-bow-mnb", "a-feature-rich-mnb-2"]
    assert len(list(run.home.glob("shards/train-model/*"))) == 3


def test_a_copied_model_scores_alike_and_recognises_nobody(run, tmp_path):
    people = planted(6)
    [name], [at_home] = train(run, make_corpus(run, "a", people), ["bow-mnb"])
    ModelFolder.find(run, Kind.MODEL, name).copy_to(tmp_path / "given")
    assert {file.suffix for file in (tmp_path / "given").iterdir()} == {".json", ".safetensors"}
    with open_run(tmp_path / "other", workers=1) as other:
        adopted = adopt_model(other, str(tmp_path / "given"))
        [abroad] = score_models(other, make_corpus(other, "b", people), [adopted], HELD_OUT)
    assert abroad.read(USER_SCORES, ["score"]) == at_home.read(USER_SCORES, ["score"])
