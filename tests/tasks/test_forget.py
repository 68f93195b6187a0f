from dataclasses import replace

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.models.users.neural.training import Training
from mindsift.tasks.cohort.rules import Rules
from mindsift.tasks.dumps.convert import Dump, ingest
from mindsift.tasks.dumps.ingest import ingest_dumps
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.errors import InputError
from mindsift.tasks.forget import forget_users
from mindsift.tasks.privacy import pseudonyms
from mindsift.tasks.removal import remove_named
from mindsift.tasks.user_names import read_user_names
from mindsift.tasks.workspace.manifest import Kind, load_manifest
from tests.reddit import build, comment, history, stored_text, write_dump
from tests.tasks.users.corpora import QUICK, train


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


FORMS = [
    *("{}", "u/{}", "/u/{}/", "U/{}", "@{}", "{},", " {}\r", "“{}”", "r/u_{}", "user/{}", "u\\/{}", "u/{}."),
    *(
        "https://www.reddit.com/user/{}/comments/",
        "old.reddit.com/u/{}?sort=new",
        "<http://reddit.com/u/{}#top>",
    ),
    *("[them](https://reddit.com/user/{}/submitted/?t=all)", "https://www.reddit.com/user/{}/s/aB3"),
]


@given(st.from_regex(r"[A-Za-z0-9_-]{3,20}", fullmatch=True))
def test_a_name_is_read_from_every_form_that_people_paste(name):
    assert read_user_names([form.format(name) for form in FORMS]) == [name] * len(FORMS)


@pytest.mark.parametrize(
    "pasted",
    [
        *("ann,bob", "ann bob", "u/ann,u/bob", "u/", "r/cats", "[deleted]", "ann@example.org", "reddit.com"),
        *(
            "https://www.reddit.com/r/cats/comments/x1/ann/",
            "https://example.org/user/ann",
            "reddit.com/user/me",
        ),
        "https://reddit.com/u/ann/https://reddit.com/u/bob",
    ],
)
def test_what_is_not_one_person_is_refused_and_not_quoted(run, pasted):
    with pytest.raises(InputError, match="name 2 of 2 cannot be read") as refusal:
        forget_users(run, ["carol", pasted])
    assert "ann" not in str(refusal.value).replace("cannot", "")
    assert load_manifest(run.home).forgotten == []


def test_an_interrupted_run_loses_only_what_may_hold_the_person(run, tmp_path, monkeypatch):
    rows = [
        row
        for n in range(6)
        for row in history(f"ill{n}", range(3), claim_on=9) + history(f"well{n}", range(3))
    ]
    corpus = build(run, [write_dump(tmp_path / "a.zst", rows)], Rules(3, 1))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Training, "has_stalled", lambda self, _: 1 / (1 - len(self.history)) < 0)
        train(run, corpus, ["user-cnn"], replace(QUICK, epochs=3))
    for name in ("first", "second"):
        run.here(ingest([Dump(write_dump(tmp_path / f"{name}.json", history(name, [1])), name, [])], 1 << 20))
    (run.home / "shards/ingest/.DS_Store").touch()
    unfinished = set(run.unlisted())
    assert len(unfinished) == 3

    forget_users(run, ["stranger"])
    assert set(run.unlisted()) == unfinished
    forget_users(run, ["first", "ill0"])
    assert [folder.parent.name for folder in run.unlisted()] == ["ingest"]
    assert not any(user in stored_text(run.home / "shards") for user in run.manifest.forgotten)


def test_damage_stops_nothing_and_is_named_with_its_remedy(run, query, tmp_path):
    dumps = [
        write_dump(
            tmp_path / f"{n}.json", [comment(f"a{n}", "private", "ill"), comment(f"b{n}", "hi", "well")]
        )
        for n in range(3)
    ]
    ingest_dumps(run, list(map(str, dumps)))
    _, without_receipt, unreadable = (run.recorded(Kind.SOURCE, str(dump))[0].folder for dump in dumps)
    (without_receipt / "shard.json").unlink()
    next(unreadable.glob("dump_rows*")).write_bytes(b"damaged")
    with pytest.raises(InputError, match=f"mindsift remove source {dumps[2]}") as failure:
        forget_users(run, ["ill"])
    assert str(dumps[1]) not in str(failure.value)
    assert len(load_manifest(run.home).forgotten) == 1
    remove_named(run, "source", str(dumps[2]), yes=True)
    assert "private" not in stored_text(run.home)
    assert query("select count(*) from posts") == [(2,)]
