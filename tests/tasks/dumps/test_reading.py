"""Each quirk of the dumps, from the file's bytes to cleaned posts."""

import json
import re
import struct
import time
from collections import Counter
from datetime import datetime

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.tasks.dumps import lines as line_reader
from mindsift.tasks.dumps.clean import kept_columns, posts_of
from mindsift.tasks.dumps.decode import DumpReader
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import zstd
from mindsift.tasks.privacy import pseudonyms
from tests.reddit import COMPRESS, NEW_YEAR, comment, lines, submission, write_dump

KEY = b"key"
MANY = [comment(number, f"text {number * 7919} {number}") for number in range(300)]


def read(path):
    drops = Counter()
    table = pa.Table.from_batches([kept_columns(rows, drops, []) for rows in DumpReader(path).batches()])
    return posts_of(table, KEY, [], drops).to_pylist(), +drops


@pytest.fixture
def posts(tmp_path):
    return lambda *rows: read(write_dump(tmp_path / "RC_2015-01", rows))[0]


def zst_blocks(*blocks):
    content = b""
    for rows in blocks:
        encoded = [json.dumps(row).encode() for row in rows]
        index = b"".join(
            struct.pack("<II", sum(map(len, encoded[:n])), len(row)) for n, row in enumerate(encoded)
        )
        frame = zstd.compress(struct.pack("<I", len(rows)) + index + b"".join(encoded))
        content += struct.pack("<I", len(frame)) + frame
    return content


def two_streams(suffix):
    if suffix == ".zst_blocks":
        return zst_blocks(MANY[:150]), zst_blocks(MANY[150:])
    return tuple(COMPRESS.get(suffix, bytes)(lines(half)) for half in (MANY[:150], MANY[150:]))


SUFFIXES = [*COMPRESS, ".zst_blocks", ""]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_stream_of_a_file_is_read(tmp_path, suffix):
    path = tmp_path / f"RC{suffix.upper()}"
    path.write_bytes(b"".join(two_streams(suffix)))
    assert [post["text"] for post in read(path)[0]] == [row["body"] for row in MANY]


def test_a_two_gib_window_is_read(tmp_path):
    compressor = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    content = compressor.compress(lines(MANY)) + compressor.flush()
    with pytest.raises(zstd.ZstdError):
        zstd.decompress(content)
    (tmp_path / "RC.zst").write_bytes(content)
    assert len(read(tmp_path / "RC.zst")[0]) == 300


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "damage",
    [
        lambda first, second: first + second[:-20],
        lambda first, second: first + bytes(len(second)),
        lambda first, second: first + second[:30] + bytes(len(second) - 30),
        lambda first, second: first + second[:30] + bytes(20_000) + second[-30:],
    ],
    ids=["cut short", "zeroed from a stream's start", "zeroed within a stream", "a hole"],
)
def test_an_unfinished_download_is_an_error(tmp_path, suffix, damage):
    path = tmp_path / f"RC{suffix}"
    path.write_bytes(damage(*two_streams(suffix)))
    with pytest.raises(InputError, match=re.escape(str(path))):
        read(path)


def test_carriage_returns_alone_are_named_as_the_cause(tmp_path):
    path = tmp_path / "RC"
    path.write_bytes(lines(MANY).replace(b"\n", b"\r"))
    with pytest.raises(InputError, match="RC: its lines end in a carriage return alone"):
        read(path)


def test_kind_and_text_come_from_the_row(posts):
    found = posts(
        submission(1, " Title ", " body\n"),
        submission(2, "Link", "[removed]"),
        submission(
            3, "[deleted]", "only a body", crosspost_parent_list=[submission(9, "x", "y", author="other")]
        ),
        comment(4, " a &lt;b&gt; &amp;amp; &amp;lt; &quot;\u00a0"),
    )
    assert [(post["kind"], post["text"]) for post in found] == [
        ("submission", "Title\n\nbody"),
        ("submission", "Link"),
        ("submission", "only a body"),
        ("comment", "a <b> &amp; &lt; &quot;"),
    ]
    assert {post["user_id"] for post in found} == set(pseudonyms(["ann"], KEY))


def test_every_spelling_of_a_time_is_the_same_utc_time(posts, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Asia/Tokyo")
        time.tzset()
        spellings = [NEW_YEAR, str(NEW_YEAR), float(NEW_YEAR), f"{NEW_YEAR}.0"]
        found = posts(*(comment(n, created_utc=spelling) for n, spelling in enumerate(spellings)))
    time.tzset()
    assert [post["created_at"] for post in found] == [datetime(2015, 1, 1)] * 4


def test_fields_that_we_do_not_use_cannot_fail_a_row(posts):
    odd = [
        {"edited": 14.5},
        {"score": None},
        {"parent_id": 7},
        {"flair": "\ud83d"},
        {"_meta": []},
        {"x": float("nan")},
    ]
    assert len(posts(*(comment(n, **fields) for n, fields in enumerate(odd)))) == len(odd)


def test_odd_characters_keep_their_rows(posts):
    raw = json.dumps(comment(5, "a\u2028b"), ensure_ascii=False).encode()
    found = posts(
        b"\xef\xbb\xbf" + json.dumps(comment(0)).encode(),
        b"\0\0\0" + json.dumps(comment(1)).encode(),
        comment(2, "a\0b"),
        comment(3, "a\ud83db \U0001f600"),
        comment(4, "x" * 430_000),
        raw,
        raw.replace("\u2028".encode(), b"\r") + b"\r",
        b"",
        b"  \r",
        raw.replace("\u2028".encode(), b"\xff"),
    )
    texts = ["hello", "hello", "a\0b", "a\ufffdb \U0001f600", "x" * 430_000, "a\u2028b", "a\rb", "aÿb"]
    assert [post["text"] for post in found] == texts


def test_each_dropped_row_has_one_reason(tmp_path):
    rows = [
        comment(1, "[deleted]", author="[deleted]"),
        comment(2, author=None),
        {"id": "3", "created_utc": 1, "body": "x", "author": "ann"},
        comment(4, author="AUTOMODERATOR"),
        comment(5, " [removed] "),
        comment(6, None),
        comment(7, _meta={"was_deleted_later": True}),
        comment(8, _meta={"was_deleted_later": False}),
    ]
    kept, drops = read(write_dump(tmp_path / "RC", rows))
    assert [post["post_id"] for post in kept] == ["8"]
    reasons = [
        "deleted_author",
        "no_author",
        "no_subreddit",
        "automoderator",
        "no_text",
        "no_text",
        "deleted_later",
    ]
    assert drops == Counter(reasons)


def test_no_name_is_kept(posts):
    [post] = posts(comment(1, "ask /u/Bob_1, U/bob\\_1 or r/u_bob_1 about the menu/bar", "Bob_1", "u_BOB_1"))
    assert post["text"] == "ask /u/[user], U/[user] or r/u_[user] about the menu/bar"
    assert post["subreddit"] == f"u_{post['user_id']}"
    assert "bob" not in str(post).lower()


def test_malformed_lines_are_numbered_up_to_one_percent(tmp_path):
    two_on_a_line = json.dumps(comment("a")).encode() * 2
    bad = [b'{"body": "a secret', two_on_a_line, b"[1]"]
    reader = DumpReader(write_dump(tmp_path / "RC", [*MANY[:10], *bad, *MANY[10:]]))
    assert sum(map(len, reader.batches())) == 300
    assert reader.malformed_lines == [11, 12, 13]
    with pytest.raises(InputError, match=r"RC: 4 of 304 lines .* the first at line 1;") as error:
        read(write_dump(tmp_path / "RC", [*bad, comment(1, created_utc="soon"), *MANY]))
    assert "secret" not in str(error.value)


def test_a_line_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "RC.zst"
    path.write_bytes(zstd.compress(b"x" * (1 << 20)) * 1024)
    with pytest.raises(InputError, match="longer than the limit of 64 MiB"):
        read(path)


@given(
    texts=st.lists(st.text(st.characters(codec="utf-8", exclude_characters="&/[")), min_size=1),
    ending=st.sampled_from([b"\n", b"\r\n", b"\n\n"]),
    last=st.booleans(),
    block_bytes=st.integers(1, 500),
)
def test_any_text_survives_any_block_size(tmp_path, monkeypatch, texts, ending, last, block_bytes):
    monkeypatch.setattr(line_reader, "BLOCK_BYTES", block_bytes)
    rows = [json.dumps(comment(n, text), ensure_ascii=n % 2).encode() for n, text in enumerate(texts)]
    (tmp_path / "RC").write_bytes(ending.join(rows) + ending * last)
    assert [post["text"] for post in read(tmp_path / "RC")[0]] == [
        text.strip() for text in texts if text.strip()
    ]


def test_a_dump_saved_on_windows_keeps_its_accents(posts):
    row = json.dumps(comment(1, "café ’"), ensure_ascii=False).encode("cp1252")
    assert [post["text"] for post in posts(row, comment(2, "", text="other"))] == ["café ’", "other"]
