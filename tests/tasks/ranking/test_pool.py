import csv
import gzip
import html
import io
import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.data_contracts.results import DROP_COUNTS
from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking import pool as pool_module
from mindsift.tasks.ranking.pool import read_slice, split_pool
from mindsift.tasks.ranking.pool_formats import read_pool
from mindsift.tasks.tables import cells

ROWS = [("007", 'I said "no", twice'), ("s_2", "two\nlines; café"), ("NA", "null")]


def rows_of(tables):
    return [(row["doc_id"], row["text"]) for table in tables for row in table.to_pylist()]


def read(path, content):
    content = content.encode() if isinstance(content, str) else content
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return rows_of(read_pool(path, "pool"))


def trec(rows):
    return "".join(
        f"<DOC>\n\t<DOCNO>{doc_id}</DOCNO>\n\t<PRE>before</PRE>\n\t<TEXT>{text}</TEXT>\n\t<POST>x</POST>\n</DOC>\n"
        for doc_id, text in rows
    )


def sheet(rows, header=("doc_id", "text"), separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([header, *rows])
    return file.getvalue()


def json_lines(rows):
    return "\n\n".join(json.dumps({"text": text, "n": [1], "doc_id": doc_id}) for doc_id, text in rows)


def parquet(rows):
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist([{"Text": text, "doc_id": doc_id} for doc_id, text in rows]), file)
    return file.getvalue()


FORMATS = {
    "a.trec": trec(ROWS),
    "a.TREC.gz": "\ufeff" + trec(ROWS).replace("\n", "\r\n"),
    "trec.txt": trec(ROWS),
    "a.jsonl": json_lines(ROWS),
    "no_suffix": json_lines(ROWS),
    "a.csv": sheet(ROWS),
    "titled.csv.gz": "My pool\n\n" + sheet(ROWS, ("Doc ID", " TEXT"), ";") + ";\n",
    "a.tsv": sheet([row[::-1] for row in ROWS], ("text", "docno"), "\t"),
    "a.parquet": parquet(ROWS),
    "windows.csv": sheet(ROWS, ("id", "body")).encode("cp1252"),
    "wide.trec": trec(ROWS).encode("utf-16"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_rows(tmp_path, name):
    assert read(tmp_path / name, FORMATS[name]) == ROWS


def test_trec_is_not_xml(tmp_path):
    text = "R&D <3 &amp;lt; &#8217; &notes; &not \x01 <DOC> </TEXT> " + "spam" * 7500
    expected = text.replace("&amp;", "&").replace("&#8217;", "’")
    assert read(tmp_path / "a.trec", trec([("a", text), ("b", "next")])) == [("a", expected), ("b", "next")]


@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff"), max_size=12), max_size=9)
)
def test_the_size_of_a_block_changes_nothing(tmp_path, monkeypatch, texts):
    monkeypatch.setattr(cells, "BLOCK_CHARACTERS", 50)
    monkeypatch.setattr(cells, "BLOCK_ROWS", 2)
    rows = [(f"pool:{line}", text.replace("\n", " ")) for line, text in enumerate(texts, start=1)]
    assert read(tmp_path / "a.trec", trec((doc_id, html.escape(text)) for doc_id, text in rows)) == rows
    assert read(tmp_path / "a.jsonl", json_lines(rows) or "[]") == [
        (doc_id, text.strip()) for doc_id, text in rows
    ]
    assert read(tmp_path / "a.txt", "".join(f"{text}\n" for _, text in rows)) == rows


def test_json_may_hold_numbers_and_half_an_emoji(tmp_path):
    assert read(tmp_path / "a.jsonl", r'{"doc_id": 7, "text": "cut \ud83d"}') == [("7", "cut \ufffd")]


BAD_FILES = {
    "cut.trec": (trec([("a", "secret"), ("b", "secret")])[:-30], "not closed"),
    "other.trec": ("secret", "no <DOC>"),
    "other.csv": ("name,words\na,secret", "--column text=NAME"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_its_fault_and_never_quoted(tmp_path, name):
    content, cause = BAD_FILES[name]
    with pytest.raises(InputError, match=f"{name}.*{cause}") as error:
        read(tmp_path / name, content)
    assert "secret" not in str(error.value).replace(str(tmp_path), "")


def test_empty_rows_are_counted_and_mentions_masked(run, tmp_path):
    (tmp_path / "a.csv").write_text(sheet([(" a ", " thanks u/someone "), ("b", " "), ("", "no id")]))
    pool = split_pool(run, [tmp_path / "a.csv"])
    assert rows_of(map(read_slice, pool.slices())) == [("a", "thanks u/[user]")]
    drops = pool.shards[0].read(DROP_COUNTS).to_pylist()
    assert {drop["reason"]: drop["n"] for drop in drops} == {"no text": 1, "no doc_id": 1}


def test_an_empty_pool_is_an_error(run, tmp_path):
    (tmp_path / "a.txt").write_text("\n \n")
    with pytest.raises(InputError, match=r"a\.txt: no sentence"):
        split_pool(run, [tmp_path / "a.txt"])


def test_plain_files_of_one_name_get_different_ids(run, tmp_path):
    for name in ("x/part.txt", "y/part.txt", "y/other.txt"):
        (tmp_path / "pool" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "pool" / name).write_text("\nhello")
    rows = rows_of(map(read_slice, split_pool(run, [tmp_path / "pool"]).slices()))
    assert [doc_id for doc_id, _ in rows] == ["x/part.txt:2", "other:2", "y/part.txt:2"]


def test_one_large_file_becomes_bounded_parts_and_slices(run, tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "BLOCK_CHARACTERS", 2500)
    monkeypatch.setattr(pool_module, "_PART_BYTES", 300)
    monkeypatch.setattr(pool_module, "SLICE_ROWS", (8, 8))
    rows = [(f"d{number}", "text") for number in range(100)]
    (tmp_path / "a.trec").write_text(trec(rows))
    pool = split_pool(run, [tmp_path / "a.trec"])
    assert len(pool.parts) == 4
    for chosen in (None, np.arange(0, 100, 3)):
        tables = list(map(read_slice, pool.slices(chosen)))
        assert max(map(len, tables)) == 8
        assert rows_of(tables) == (rows if chosen is None else rows[::3])


def test_notes_and_judgments_beside_a_pool_are_no_sentences(run, tmp_path):
    beside = {"README.txt": "About.", "rels.csv": "query,q0,docid,rel\n1,0,a,1", "judged.txt": "1 0 a 1\n"}
    (folder := tmp_path / "2023").mkdir()
    for name, content in (beside | {"a.trec": trec([("a", "text")])}).items():
        (folder / name).write_text(content)
    assert rows_of(map(read_slice, split_pool(run, [folder]).slices())) == [("a", "text")]


def test_a_whole_post_is_ranked_by_its_sentences(run, tmp_path, capsys):
    (tmp_path / "a.csv").write_text(sheet([("a", "Filler here. " * 100 + "The end.")]))
    assert rows_of(map(read_slice, split_pool(run, [tmp_path / "a.csv"]).slices()))[-1] == ("a", "The end.")
    assert "ranked by its best sentence" in capsys.readouterr().err
