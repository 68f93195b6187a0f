import json
import shutil

import pytest

from mindsift.models.descent import Descent
from mindsift.models.rankers import fine_tuning
from mindsift.tasks.access import open_run
from mindsift.tasks.errors import InputError
from mindsift.tasks.rankers.options import plan_training
from mindsift.tasks.rankers.sentences import gather_sentences, read_training_set
from mindsift.tasks.rankers.training import record_ranker, search_grid, train_chosen
from mindsift.tasks.ranking.pool import split_pool
from mindsift.tasks.ranking.rank import rank_scores, score_pool
from mindsift.tasks.ranking.results import record_ranking
from mindsift.tasks.ranking.spec import resolve_ranker
from tests.ranker_fixtures import TRAINING_TIMES, write_task


def train(run, task, recipe, **options):
    plan = plan_training("mine", task.qrels, task.questionnaire, recipe, **options)
    pool = split_pool(run, [task.pool])
    choice = search_grid(run, plan, gather_sentences(run, pool, plan))
    _, summary = record_ranker(run, plan, pool, choice, train_chosen(run, choice))
    run.publish()
    return summary


def average_precision(run, task, *ranker):
    spec, pool = resolve_ranker(run, *map(str, ranker)), split_pool(run, [task.pool])
    shards = rank_scores(run, spec, pool, score_pool(run, spec, pool, 100), 100, "test")
    (summary,) = record_ranking(run, "test", shards, task.qrels)
    return {row["item"]: row["ap"] for row in summary.rows}


def test_tuned_beats_similarity_and_ranks_an_unjudged_item(run, tmp_path, unseen_task, small_encoder):
    task = write_task(tmp_path / "two", TRAINING_TIMES, items=("sleep", "food"))
    summary = train(run, task, "tuned", encoders=[small_encoder])
    tuned = average_precision(run, unseen_task, "mine")
    similarity = average_precision(run, unseen_task, "similarity", task.questionnaire, small_encoder)
    assert min(tuned["sleep"], tuned["food"]) > 0.95 > max(similarity["sleep"], similarity["food"])
    assert tuned["tears"] > 0.4  # Chance is 0.1.
    assert "Items with no relevant sentence rank by their examples: tears" in summary.notes


def test_a_copied_ranker_needs_nothing_else_and_runs_no_code(run, tmp_path, training_task, small_encoder):
    encoder = shutil.copytree(small_encoder, tmp_path / "encoder")
    summary = train(run, training_task, "tuned", encoders=[str(encoder)], epochs=1, validation=0.3)
    assert summary.rows[0]["ap"] > 0.5
    spec, before = resolve_ranker(run, "mine"), average_precision(run, training_task, "mine")
    copy, altered = (shutil.copytree(spec.folder.path, tmp_path / name) for name in ("copy", "altered"))
    shutil.rmtree(encoder)
    assert average_precision(run, training_task, copy) == before
    assert resolve_ranker(run, str(copy)).digest == spec.digest
    assert {file.suffix for file in copy.rglob("*.*")} == {".json", ".yaml", ".safetensors"}

    modules = json.loads((altered / "encoder/modules.json").read_text())
    (altered / "encoder/modules.json").write_text(
        json.dumps([*modules[:-1], modules[-1] | {"type": "own.Layer"}])
    )
    (altered / "encoder/own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(InputError, match="cannot load this encoder"):
        average_precision(run, training_task, altered)
    assert not (tmp_path / "ran").exists()


def test_relai_publishes_every_cell_and_embeds_once(run, query, training_task, unseen_task, small_encoder):
    options = {"encoders": [small_encoder], "hidden_layers": [1, 2], "negative_shares": [0, 1]}
    train(run, training_task, "relai", **options)
    assert query("select hidden_layers, negative_share, sentences from ranker_grid order by cell") == [
        (1, 0, 36), (1, 1, 108), (2, 0, 36), (2, 1, 108),
    ]  # fmt: skip
    best = query("select negative_share, ap from ranker_grid order by mean_z desc, cell limit 1")
    assert query("select negative_share, ap from ranker_grid where chosen") == best
    assert query("select 1, value from metrics where scope = 'validation' and metric = 'ap'") == best
    assert len(list((run.home / "shards/embed-training-set").iterdir())) == 1
    computed = run.computed
    train(run, training_task, "relai", **options)
    assert run.computed == computed
    assert average_precision(run, unseen_task, "mine")["all"] > 0.8


def test_tfidf_needs_no_encoder_and_remembers_its_questionnaire(run, query, training_task, unseen_task):
    train(run, training_task, "tfidf")
    assert resolve_ranker(run, "mine").encoder is None
    assert average_precision(run, unseen_task, "mine")["all"] > 0.9
    assert query("select judged, relevant from ranker_judgments where item = 'food'") == [(100, 20)]
    with pytest.raises(InputError, match="trained for the questionnaire tiny, not phq-9"):
        resolve_ranker(run, "mine", "phq-9")
    with pytest.raises(InputError, match="it has: mine"):
        resolve_ranker(run, "yours")


@pytest.mark.parametrize(("recipe", "unjudged"), [("tuned", 1000), ("tfidf", 0)])
def test_only_a_sample_of_the_pool_is_read(run, tmp_path, training_task, recipe, unjudged):
    (tmp_path / "rest.txt").write_text("\n".join(f"filler {n}" for n in range(5000)))
    plan = plan_training("mine", training_task.qrels, training_task.questionnaire, recipe)
    pool = split_pool(run, [training_task.pool, tmp_path / "rest.txt"])
    data = read_training_set(gather_sentences(run, pool, plan))
    assert (data.judged_rows.sum(), len(data)) == (180, 180 + unjudged)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("sleep 0 s1 1\nmood 0 s2 1", r"judges items that the questionnaire tiny lacks \(mood\)"),
        ("sleep 0 s1 1\nsleep 0 x9 1", r"the pool lacks 1 of 2 judged doc_ids \(x9\)"),
        ("sleep 0 s1 0\nfood 0 s2 0", "no sentence is judged relevant"),
    ],
)
def test_unusable_judgments_are_refused(run, training_task, lines, message):
    training_task.qrels.write_text(lines)
    with pytest.raises(InputError, match=rf"qrels\.csv: .*{message}"):
        train(run, training_task, "tfidf")


def test_a_few_missing_sentences_are_reported_and_counted(run, query, training_task):
    training_task.qrels.write_text(training_task.qrels.read_text() + "\nsleep,0,x9,1")
    assert "lacks 1 of 181 judged doc_ids (x9)" in train(run, training_task, "tfidf").notes[0]
    assert query("select reason, n from drops") == [("judged sentence not in the pool", 1)]


@pytest.mark.parametrize(
    ("name", "recipe", "options", "message"),
    [
        ("similarity", "tuned", {}, "built-in ranker"),
        ("a", "bert", {}, "not a recipe"),
        ("a", "tfidf", {"encoders": ["x"]}, "--encoder does not apply"),
        ("a", "relai", {"validation": 0}, "choosing among 9 candidates"),
    ],
)
def test_contradictory_options_are_refused(name, recipe, options, message):
    with pytest.raises(InputError, match=message):
        plan_training(name, "qrels", "bdi-ii", recipe, **options)


def test_a_killed_fine_tune_resumes_and_gives_the_same_ranker(
    run, tmp_path, training_task, small_encoder, monkeypatch
):
    options, steps, descend = {"encoders": [small_encoder], "epochs": 2}, [], Descent.descend

    def counted(self, losses):
        steps.append(self)
        if len(steps) == killed_at:
            raise KeyboardInterrupt
        descend(self, losses)

    monkeypatch.setattr(Descent, "descend", counted)
    monkeypatch.setattr(fine_tuning, "CHECKPOINT_SECONDS", 0)
    killed_at = 3
    with pytest.raises(KeyboardInterrupt):
        train(run, training_task, "tuned", **options)
    train(run, training_task, "tuned", **options)
    killed_at, with_a_kill = 0, len(steps)
    with open_run(tmp_path / "unbroken", workers=1) as other:
        train(other, training_task, "tuned", **options)
        assert resolve_ranker(other, "mine").digest == resolve_ranker(run, "mine").digest
    assert len(steps) - with_a_kill == with_a_kill - 1
