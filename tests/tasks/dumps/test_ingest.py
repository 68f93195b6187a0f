import os
import stat

import pytest

from mindsift.tasks.dumps.discover import find_dumps
from mindsift.tasks.dumps.ingest import drop_sources, ingest_dumps
from mindsift.tasks.errors import InputError
from tests.reddit import comment, submission, write_dump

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


def test_dumps_stay_until_dropped_and_a_changed_one_replaces_itself(run, query, tmp_path):
    first, second = (
        write_dump(tmp_path / "a.json", [comment(1, "a")]),
        write_dump(tmp_path / "b[1].json", [comment(2, "b")]),
    )
    ingest_dumps(run, [str(first)])
    first.unlink()
    ingest_dumps(run, [str(second)])
    ingest_dumps(run, [str(write_dump(second, [comment(3, "changed")]))])
    assert query(TEXTS) == [("a",), ("changed",)]
    assert drop_sources(run, [str(tmp_path / "a.*")]) == [str(first)]
    run.publish()
    assert query(TEXTS) == [("changed",)]
    with pytest.raises(InputError, match="no ingested dump has this path"):
        drop_sources(run, [str(first)])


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
    for path, cause in (("empty", "no dumps found"), ("missing", "no such file"), ("*.xz", "no such file")):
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
