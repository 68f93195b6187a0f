import pyarrow.parquet as pq

from mindsift.tasks.cohort.rules import Rules
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.forget import forget_users
from mindsift.tasks.privacy import pseudonyms
from tests.reddit import build, comment, history, write_dump


def test_a_forgotten_user_leaves_every_file_and_does_not_come_back(run, query, tmp_path):
    rows = [*history("Ill", range(3), body="private words", claim_on=9), *history("well", range(3))]
    dumps = [write_dump(tmp_path / "a.zst", rows), write_dump(tmp_path / "b.zst", rows[2:])]
    build(run, dumps, Rules(3))
    [user_id] = pseudonyms(["ill"], read_key(run.home))

    forget_users(run, ["/u/ILL"])

    stored = str([pq.read_table(file).to_pylist() for file in run.home.rglob("*.parquet")])
    assert "hello" in stored
    assert user_id not in stored
    assert "private words" not in stored
    assert query("select label, matched_to from rsdd.users") == [("control", None)]
    assert query("select count(*) from rsdd.months") == [(1,)]
    assert query("select reason, sum(n) from drops group by all order by all") == [
        ("duplicate", 3),
        ("forgotten", 6),
    ]

    build(run, [*dumps, write_dump(tmp_path / "c.zst", [comment(1, "more", "ill")])], Rules(3))
    assert query("select distinct text from posts") == [("hello",)]


def test_an_unmatched_candidate_leaves_the_intermediate_shards(run, tmp_path):
    build(run, [write_dump(tmp_path / "a.zst", history("well", range(3)))], Rules(3))
    forget_users(run, ["well"])
    stored = str([pq.read_table(file).to_pylist() for file in run.home.rglob("*.parquet")])
    assert pseudonyms(["well"], read_key(run.home))[0] not in stored


def test_a_stranger_changes_no_table(run, query, tmp_path):
    build(run, [write_dump(tmp_path / "a.zst", history("well", range(3)))], Rules(3))
    assert forget_users(run, ["passer_by"]).title.startswith("Nothing of theirs")
    assert query("select count(*) from posts") == [(3,)]
    assert "passer_by" not in (run.home / "manifest.json").read_text()
