import os
import shutil
import stat
import zlib

import pytest

from mindsift.tasks.access import open_run
from mindsift.tasks.dumps.discover import find_dumps
from mindsift.tasks.dumps.ingest import ingest_dumps
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.dumps.sources import find_sources
from mindsift.tasks.errors import InputError
from mindsift.tasks.privacy import pseudonyms
from mindsift.tasks.removal import remove_things
from mindsift.tasks.workspace.database import connect_published
from tests.reddit import comment, history, stored_text, submission, write_dump

TEXTS = "select text from posts order by text"


def test_one_post_a_key_and_every_row_accounted_for(run, query, tmp_path):
    padding = [comment(f"p{n}", "z") for n in range(100)]
    write_dump(
        tmp_path / "in/a.zst",
        [comment(1, "short"), comment(2, "[removed]"), submission(1, "own"), b"{", *padding],
    )
    write_dump(tmp_path / "in/b.bz2", [comment(1, "the longest"), comment(2, "kept"), comment(2, "kept")])
    ingest_dumps(run, [str(tmp_path / "in")])
    assert query("select kind, post_id, text from posts where text <> 'z' order by all") == [
        ("comment", "1", "the longest"),
        ("comment", "2", "kept"),
        ("submission", "1", "own"),
    ]
    assert query("select parse_filename(source), reason, n from drops order by all") == [
        ("a.zst", "duplicate", 1),
        ("a.zst", "malformed", 1),
        ("a.zst", "no_text", 1),
        ("b.bz2", "duplicate", 1),
    ]
    assert query("select sum(rows_in) from sources") == [(107,)]
    assert query("select parse_filename(source), line from malformed_lines") == [("a.zst", 4)]


def test_a_bad_dump_fails_alone(run, query, tmp_path):
    write_dump(tmp_path / "in/good.zst", [comment(1, "good")])
    bad = write_dump(tmp_path / "in/bad.zst", [comment(n, f"bad {n}") for n in range(2, 500)])
    bad.write_bytes(bad.read_bytes()[:-9])
    with pytest.raises(InputError, match=r"bad\.zst: the file is cut short"):
        ingest_dumps(run, [str(tmp_path / "in")])
    assert query(TEXTS) == [("good",)]


def drop(run, pattern):
    remove_things(run, find_sources(run, [str(pattern)]), yes=True)


def test_ingest_only_adds_and_dumps_stay_until_dropped(run, query, tmp_path):
    first, latest = write_dump(tmp_path / "a.json", [comment(1, "a")]), tmp_path / "b[1].json"
    ingest_dumps(run, [str(first)])
    first.unlink()
    for number, month in enumerate(["january", "february"], 2):
        ingest_dumps(run, [str(write_dump(latest, [comment(number, month), comment(9, "")]))])
    assert query(TEXTS) == [("a",), ("february",), ("january",)]
    assert query("select parse_filename(source) from drops order by 1") == [
        ("b[1].json",),
        ("b[1].json (2)",),
    ]
    drop(run, tmp_path / "a.*")
    drop(run, f"{latest} (2)")
    assert query(TEXTS) == [("january",)]
    assert "february" not in stored_text(run.home)
    for pattern, cause in ((first, "no ingested dump has this"), ("", "every dump"), ("/", "every dump")):
        with pytest.raises(InputError, match=cause):
            drop(run, pattern)


def test_a_moved_copied_or_touched_dump_is_not_read_again(run, query, tmp_path):
    dump = write_dump(tmp_path / "in/a.zst", [comment(1)])
    shutil.copy(dump, tmp_path / "in/copy.zst")
    ingest_dumps(run, [str(dump.parent)])
    computed, moved = run.computed, dump.parent.rename(tmp_path / "moved")
    os.utime(moved / "a.zst", (0, 0))
    ingest_dumps(run, [str(moved)])
    assert (run.computed, query("select count(*) from sources")) == (computed, [(1,)])
    drop(run, moved / "a.zst")
    assert query(TEXTS) == []


def test_a_damaged_source_is_mended_only_from_the_same_content(run, query, tmp_path):
    dump = write_dump(tmp_path / "latest.json", [comment(1, "january")])
    ingest_dumps(run, [str(dump)])
    next(run.home.glob("shards/ingest/*/dump_rows*")).write_bytes(b"damaged")
    spare = dump.rename(tmp_path / "spare.json")
    with pytest.raises(InputError, match="its shard is damaged"):
        ingest_dumps(run, [str(write_dump(dump, [comment(2, "february")]))])
    ingest_dumps(run, [str(spare)])
    assert query(TEXTS) == [("february",), ("january",)]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize("marked", [{}, {"author": "[deleted]", "body": "[deleted]"}])
def test_no_copy_of_a_post_that_was_deleted_later_survives(run, query, tmp_path, order, marked):
    dumps = [
        write_dump(tmp_path / "a.json", [comment(1, "gone"), comment(1, "gone too"), submission(1, "stays")]),
        write_dump(tmp_path / "b.json", [comment(1, _meta={"was_deleted_later": True}) | marked]),
    ]
    for position in order:
        ingest_dumps(run, [str(dumps[position])])
    assert query(TEXTS) == [("stays",)]
    assert query("select reason, n from drops where source like '%a.json'") == [("deleted_later", 2)]


@pytest.mark.parametrize(
    "path",
    ["u_Some_Body-7_comments.jsonl", "some_body-7.json", "SOME_BODY-7/posts.zst", "by-Some_Body-7-all.json"],
)
def test_a_dump_named_after_its_author_is_stored_without_the_name(cli, query, home, tmp_path, path):
    dump = write_dump(tmp_path / path, [comment(1, author="Some_Body-7"), comment(2, "", "Some_Body-7")])
    printed = cli("ingest", dump)
    [user_id] = pseudonyms(["some_body-7"], read_key(home))
    assert "some_body" not in stored_text(home) + str(printed).lower()
    assert query(f"select count(*) from drops where contains(source, '{user_id}')") == [(1,)]
    dump.unlink()
    assert user_id in cli("drop-source", dump).out
    assert query(TEXTS) == []
    assert "some_body" not in stored_text(home)


def test_the_tiebreak_confirms_no_name_yet_orders_alike_under_any_key(tmp_path):
    names = [f"user{number}" for number in range(8)]
    copies = [row | {"id": "1"} for name in names for row in history(name, [0])]
    dump = write_dump(tmp_path / "a.json", [*(comment(n + 2, "") for n in range(20)), *copies])
    winners = []
    for home in (tmp_path / name for name in "abc"):
        with open_run(home, workers=1) as run:
            ingest_dumps(run, [str(dump)])
            with connect_published(run) as tables:
                [(winner,)] = tables.sql("select user_id from posts").fetchall()
                stored = [cell for (cell,) in tables.sql("select tiebreak from staging.dump_rows").fetchall()]
        winners.append(pseudonyms(names, read_key(home)).index(winner))
        assert stored != [zlib.crc32(name.encode()) & 0xFFFF for name in names]
    assert len(set(winners)) == 1


def test_the_key_is_private_and_never_silently_replaced(run, tmp_path):
    dump = str(write_dump(tmp_path / "a.json", [comment(1)]))
    ingest_dumps(run, [dump])
    assert stat.S_IMODE((run.home / "pseudonym.key").stat().st_mode) == 0o600
    (run.home / "pseudonym.key").unlink()
    with pytest.raises(InputError, match=r"pseudonym\.key: the key is missing"):
        ingest_dumps(run, [dump])


def test_a_folder_yields_only_its_dumps(tmp_path, run):
    dumps = ["RC_2015-01", "deep/RS_2015-01.zst", "r_cats_posts.jsonl", "reddit.com_comments"]
    for name in [*dumps, "RC_2015-02.zst.part", ".RC_2015-03.zst.x7"]:
        write_dump(tmp_path / name, [comment(1)])
    (tmp_path / "README").write_text("About these dumps")
    assert find_dumps([str(tmp_path)], 0) == sorted(tmp_path / name for name in dumps)
    (tmp_path / "empty").mkdir()
    for path, cause in (
        ("empty", "no dumps or tables"),
        ("missing", "no such file"),
        ("*.xz", "no such file"),
    ):
        with pytest.raises(InputError, match=cause):
            find_dumps([str(tmp_path / path)], 0)


def test_a_dump_that_is_still_arriving_is_left_alone(tmp_path):
    dump = write_dump(tmp_path / "RC_2015-01", [comment(1)])
    with dump.open("ab"):
        assert find_dumps([str(dump)], 0) == []
    # A copying tool may already have given it the original's old time.
    os.utime(dump, (0, 0))
    assert find_dumps([str(dump)], 600) == []
    assert find_dumps([str(dump)], 0) == [dump]


def test_a_dump_of_only_deleted_posts_is_accounted_for(run, query, tmp_path):
    dump = write_dump(tmp_path / "RC", [comment(number, author=" [Deleted]") for number in range(3)])
    ingest_dumps(run, [str(dump)])
    assert query("select rows_in, rows_kept from sources") == [(3, 0)]
    assert query("select reason, n from staging.drop_counts") == [("deleted_author", 3)]
