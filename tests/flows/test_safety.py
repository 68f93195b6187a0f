"""Slips that must lose nothing and expose nobody."""

import stat
from dataclasses import replace

import pytest

from mindsift.tasks.access import open_run, read_workspace
from mindsift.tasks.claims.conditions import BUILT_IN, load_condition
from mindsift.tasks.dumps.ingest import ingest_dumps
from mindsift.tasks.errors import InputError
from mindsift.tasks.synthetic.edeq import Population, write_collection
from mindsift.tasks.synthetic.users import PLANTED, write_release
from mindsift.tasks.trained import ModelFolder
from mindsift.tasks.workspace.manifest import Kind
from tests.ranker_fixtures import training_task  # noqa: F401
from tests.reddit import comment, write_dump


@pytest.fixture
def ingested(home, tmp_path):
    with open_run(home, workers=1) as run:
        ingest_dumps(run, [str(write_dump(tmp_path / "a.json", [comment(1), comment(2, author="Bob")]))])


def snapshot(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_lost_manifest_is_recovered_or_the_workspace_refused_untouched(
    ingested, cli, query, home, tmp_path
):
    cli("forget", "bob")
    (home / "manifest.json").unlink()
    cli("ingest", write_dump(tmp_path / "b.json", [comment(3), comment(4, author="Bob")]))
    assert query("select post_id from posts order by 1") == [("1",), ("3",)]
    for file in home.glob("*manifest*"):
        file.unlink()
    before = snapshot(home)
    for command in (["ingest", tmp_path / "b.json"], ["sql", "from posts"], ["forget", "ann"]):
        assert "manifest.json: missing" in cli(*command, status=1).err
    assert snapshot(home) == before


def test_only_the_owner_and_group_can_enter_a_workspace(home, tmp_path):
    home.mkdir()
    home.chmod(0o775)
    with open_run(home):
        assert stat.S_IMODE(home.stat().st_mode) == 0o770
    home.chmod(0o1777)
    with pytest.raises(InputError, match="everyone shares this folder"), open_run(home):
        pass
    assert stat.S_IMODE(home.stat().st_mode) == 0o1777


def test_a_query_cannot_pretend_to_write(ingested, cli, tmp_path):
    for write in ("create table t as select 1", "drop view posts", "delete from sources", "create schema s"):
        assert "read-only" in cli("sql", write, status=1).err
    cli("sql", "insert into posts from posts", status=1)
    cli("sql", f"copy (select post_id from posts order by 1) to '{tmp_path}/out.csv'")
    assert (tmp_path / "out.csv").read_text().split() == ["post_id", "1", "2"]
    assert cli("sql", "create temp table t as from posts; select count(*) as n from t").out == "n\n2\n"


def refuses_then_overwrites(cli, file, *command):
    before = file.read_bytes()
    assert "--overwrite" in cli(*command, status=1).err
    assert file.read_bytes() == before
    cli(*command, "--overwrite")
    assert file.read_bytes() != before


def test_rankings_and_judgments_replace_nobodys_work(cli, home, training_task, tmp_path):  # noqa: F811
    task, sheet = training_task, tmp_path / "sheet.csv"
    train = ["train-ranker", task.pool, "--qrels", task.qrels, "--questionnaire", task.questionnaire]
    train += ["--recipe", "tfidf", "--name", "r"]
    cli(*train)
    assert "this one is named r-2" in cli(*train, "--negative-share", 0.1).out
    rank = ["rank-symptoms", task.pool, "--ranker", "r", "--name", "top", "--out", task.qrels]
    refuses_then_overwrites(cli, task.qrels, *rank)
    assert "the one trained after it is r-2" in cli(*rank, "--top", 3).err

    sheet.write_text("pair,relevant\npair sleep s1,yes\n")
    merge = ["import-judgments", sheet, "--out", tmp_path / "judged"]
    cli(*merge)
    cli(*merge)
    sheet.write_text("pair,relevant\npair sleep s2,yes\n")
    refuses_then_overwrites(cli, tmp_path / "judged/majority.csv", *merge)
    refuses_then_overwrites(cli, sheet, "export-sentences", "top", "--out", sheet)
    (home / "report.html").write_text("My own notes")
    refuses_then_overwrites(cli, home / "report.html", "report")
    cli("report")


def test_predictions_do_not_replace_true_answers(cli, tmp_path):
    write_collection(tmp_path, Population(4, 2, writings=1), seed=0)
    truth = tmp_path / "test_answers.txt"
    cli(
        "train-edeq",
        tmp_path / "train",
        "--answers",
        tmp_path / "train_answers.txt",
        "--recipe",
        "all-6",
        "--name",
        "m",
    )
    predict = ["predict-edeq", tmp_path / "test", "--model", "m", "--out", truth]
    refuses_then_overwrites(cli, truth, *predict)
    cli(*predict)


def test_a_reused_name_replaces_no_corpus_and_no_model(cli, query, tmp_path):
    first, other = (
        write_release(tmp_path / str(seed), replace(PLANTED, groups=6), seed=seed) for seed in (0, 1)
    )
    cli("import-corpus", first, "--name", "c")
    assert "--overwrite" in cli("import-corpus", other, "--name", "c", status=1).err
    cli("import-corpus", first.rename(tmp_path / "moved"), "--name", "c")
    train = ["train-users", "--corpus", "c", "--model", "bow-mnb", "--trials", 1]
    cli(*train, "--seed", 1)
    assert "this one is named c-bow-mnb-2" in cli(*train, "--seed", 2).out
    cli(*train, "--seed", 2)
    cli(*train, "--seed", 3, "--name", "mine")
    seeds = "select run, options ->> 'seed' from user_models where model = 'bow-mnb' order by run"
    assert query(seeds) == [("c-bow-mnb", "1"), ("c-bow-mnb-2", "2"), ("mine", "3")]


def test_screened_looks_for_the_symptoms_of_the_corpuss_own_condition(cli, home, tmp_path):
    symptoms = {name: load_condition(name, "careful").symptoms for name in BUILT_IN}
    assert all(symptoms.values()) and len(set(symptoms.values())) == len(BUILT_IN)
    (tmp_path / "own.yaml").write_text("terms: [migraine]\nsymptoms: [My head pounds., Light hurts my eyes.]")
    (tmp_path / "bare.yaml").write_text("terms: [asthma]")
    release = write_release(tmp_path / "release", replace(PLANTED, groups=6))
    for name, count in (("own", 2), ("bare", 0)):
        cli("import-corpus", release, "--name", name, "--condition", tmp_path / f"{name}.yaml")
        cli("train-users", "--corpus", name, "--trials", 1, "--max-posts", 3)
        model = ModelFolder.find(read_workspace(home), Kind.MODEL, f"{name}-screened")
        assert len(model.arrays()["symptoms"]) == count
