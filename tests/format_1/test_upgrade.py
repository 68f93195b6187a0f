"""A workspace that release 0.1.0 wrote opens whole, elsewhere and without its dumps. See write.py."""

import shutil
import tarfile
from pathlib import Path

import duckdb
import pytest

from mindsift.tasks import upgrade
from mindsift.tasks.workspace.manifest import load_manifest
from tests.reddit import history, stored_text, write_dump

POSTS = "select count(*) from posts"


@pytest.fixture
def study(tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).with_name("study.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_every_result_stays_and_what_was_exposed_is_masked(study, home, cli, query):
    with duckdb.connect(home / "mindsift.duckdb", read_only=True) as old:
        names = old.sql("select schema_name || '.' || table_name from duckdb_tables()").fetchall()
        selects = {name: f"select columns({old.table(name).columns}) from {name}" for (name,) in names}
        tables = {name: sorted(map(str, old.sql(select).fetchall())) for name, select in selects.items()}
    exposed = ("hiddenname", "tailname", "/ownername", "removed by reddit")
    assert all(word in stored_text(home) for word in exposed)

    assert cli("sql", POSTS).out.split()[1] == "13"
    changed = {name for name, rows in tables.items() if sorted(map(str, query(selects[name]))) != rows}
    assert len(tables) > 30
    assert changed <= {
        "main.contract_checks",
        "main.runs",
        "main.sources",
        "main.drops",
        "staging.drop_counts",
    }
    assert not [word for word in exposed if word in stored_text(home)]
    assert query(
        "select sum(rows_in) - (select sum(n) from drops where source like '%dumps%') from sources"
    ) == [(13,)]
    assert query("select count(distinct post_id) from rsdd.trees") == query("select count(*) from rsdd.posts")

    cli("build-rsdd", write_dump(study / "new.json", history("leaver", range(5))), "--min-posts", 3)
    assert query(POSTS) == [(13,)]
    assert query("select reason from rsdd.claims where not accepted") == [("review",)]
    cli("drop-source", "/tmp/study/dumps/Ownername.jsonl")
    assert query(POSTS) == [(11,)]


def test_its_models_give_what_they_gave(study, home, cli, query):
    shutil.copytree(next(home.glob("shards/fit-ranker/*/ranker")), study / "copied-ranker")
    shutil.copytree(next(home.glob("shards/fit-edeq/*")), study / "copied-filler")
    (home / "pseudonym.key").unlink()
    cli("list")
    scores = "select run, user_id, round(score, 6), seen from user_scores where split = 'test' order by all"
    before = query(scores)
    for model in ("bow-mnb", "user-cnn"):
        cli("score-users", "--corpus", "planted", "--run", f"planted-{model}")
    assert before and query(scores) == before

    lists = "select item, doc_id, round(score, 5) from rankings where run = '{}' order by item, rank"
    for ranker, filler in (("words", "filler"), ("copied-ranker", "copied-filler")):
        cli("rank-symptoms", "task/pool.csv", "--ranker", ranker, "--top", 5, "--name", "again")
        assert query(lists.format("again")) == query(lists.format("ranked"))
        cli("predict-edeq", "edeq/test", "--model", filler, "--out", "again.txt")
        assert Path("again.txt").read_text() == Path("predicted.txt").read_text()


def test_a_failed_upgrade_changes_nothing_and_is_resumed(study, home, cli, query, monkeypatch):
    manifest = (home / "manifest.json").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(upgrade, "record_duplicates", lambda run: 1 / 0)
        cli("list", status=1)
    assert (home / "manifest.json").read_bytes() == manifest
    assert query(POSTS) == [(14,)]
    assert "upgrade-source" not in cli("list").err
    assert (load_manifest(home).format, query(POSTS)) == (2, [(13,)])
