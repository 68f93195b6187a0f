"""The one reader: every format, however it was saved, and what it refuses."""

import csv
import gzip
import io
import json
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.tasks.dumps.export_roles import POST_ROLES
from mindsift.tasks.errors import InputError
from mindsift.tasks.tables import cells, delimited
from mindsift.tasks.tables.reading import read_table
from mindsift.tasks.tables.times import day_comes_first, read_times

ROWS = [("007", 'I said "no", twice'), ("b", "two\nlines; café ’"), ("c", "None")]
RECORDS = [{"id": id, "body": text} for id, text in ROWS]
FRAME = pd.DataFrame(RECORDS)
LISTING = {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": row} for row in RECORDS]}}


@pytest.fixture(autouse=True, params=[0, 1 << 20], ids=["by Arrow", "by csv"])
def either_parser(request, monkeypatch):
    monkeypatch.setattr(delimited, "_FEW_BYTES", request.param)


def saved(path, content):
    content = content.encode() if isinstance(content, str) else content
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path


def read(path, roles=POST_ROLES):
    blocks = list(read_table(path, roles))
    return [
        row
        for b in blocks
        for row in zip(cells.as_text(b.of("id")).to_pylist(), b.texts().to_pylist(), strict=True)
    ]


FORMS = {
    "index.csv": FRAME.to_csv(),
    "titled.csv": ("Posts;\r\n;\r\n" + FRAME.to_csv(sep=";", index=False) + ";\n").encode("cp1252"),
    "unicode.txt": FRAME.to_csv(sep="\t", index=False).encode("utf-16"),
    "joined.csv.gz": FRAME[:1].to_csv(index=False) + FRAME[1:].to_csv(index=False),
    "quoted.tsv": FRAME.to_csv(sep="\t", quoting=csv.QUOTE_ALL),
    "a.parquet.gz": FRAME.to_parquet(),
    "columns.json": FRAME.to_json(),
    "split.json": FRAME.to_json(orient="split"),
    "array.json": json.dumps(RECORDS, indent=2),
    "lines": FRAME.to_json(orient="records", lines=True),
    "response.json": json.dumps({"data": RECORDS, "meta": {"next": 1}}),
    "responses.jsonl": "\n".join(json.dumps({"data": [row]}) for row in RECORDS),
    "listing.json": json.dumps([LISTING]),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_rows(tmp_path, name):
    assert read(saved(tmp_path / name, FORMS[name])) == ROWS


TEXTS = st.lists(st.text('aé ",;\t\n', min_size=1).map(lambda text: f"x{text}x") | st.just('"x"'), min_size=1)


@given(TEXTS, st.sampled_from(",;\t"), st.integers(1, 60))
def test_what_the_csv_module_writes_is_read_in_blocks_of_any_size(
    tmp_path, monkeypatch, texts, separator, size
):
    monkeypatch.setattr(cells, "BLOCK_CHARACTERS", size)
    rows, file = [(str(number), text) for number, text in enumerate(["pad"] * 50 + texts)], io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("id", "text"), *rows])
    assert read(saved(tmp_path / "a.csv", file.getvalue())) == rows
    assert (
        read(saved(tmp_path / "a.json", json.dumps([{"id": id, "text": text} for id, text in rows]))) == rows
    )


def test_a_plain_tsv_keeps_its_quotation_marks(tmp_path):
    rows = [("a", '"Why not'), ("b", "I asked"), ("c", 'she said"'), ("d", '"All of it"')]
    assert read(saved(tmp_path / "a.tsv", "id\ttext\n" + "".join(f"{a}\t{b}\n" for a, b in rows))) == rows


def test_an_encoding_shows_only_late(tmp_path):
    content = ("id,text\n" + "a,plain\n" * 50_000 + "b,café").encode("cp1252")
    assert read(saved(tmp_path / "a.csv", content))[-1] == ("b", "café")


def test_the_text_is_in_whichever_column_has_it(tmp_path):
    path = saved(tmp_path / "a.csv", "id,body,text\na,one,\nb,,two\nc,[removed],three\nd,four,four\n")
    assert [text for _, text in read(path)] == ["one", "two", "three", "four"]
    path = saved(tmp_path / "b.csv", "id,body,text\na,secret,other\n")
    assert read(path, POST_ROLES.choosing(["Text = BODY"])) == [("a", "secret")]


BAD = {
    "rivals.csv": ("id,body,text\na,secret,other\n", "row 2: .* different texts; .*--column text=NAME"),
    "unknown.csv": ("Who,Words\na,secret", "It has Who, Words; name it with --column text=NAME"),
    "headless.csv": ("secret,1609459200,I am tired.\n", "no header row"),
    "twice.csv": ("text,Text\nsecret,b", "more than one column"),
    "commas.csv": ("id,text\na,secret, not quoted", "row 2: more cells"),
    "open.csv": ('id,text\na,"secret\nb,next "c" d\n', "row 2: a quotation mark"),
    "cut.json": (json.dumps([{"text": "secret"}] * 2)[:-1], "cut short"),
    "broken.jsonl": ('{"text": "a"}\n{"text": secret, "and": "more"}\n', "line 2"),
    "people.json": ('{"secret": {"meta": {}}}', "no rows"),
    "cut.parquet": (FRAME.to_parquet()[:-20], "not a whole Parquet"),
    "cut.xlsx": (b"PK\3\4secret", "damaged"),
    "empty.csv": ("", "empty"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_named_with_its_fault_and_never_quoted(tmp_path, name):
    content, cause = BAD[name]
    with pytest.raises(InputError, match=f"{name}.*{cause}") as error:
        read(saved(tmp_path / name, content))
    assert "secret" not in str(error.value).replace(str(tmp_path), "")


def times(tmp_path, *values):
    path = tmp_path / "times.csv"
    pd.DataFrame({"date": values, "text": "a"}).to_csv(path, index=False)
    [block] = read_table(path, POST_ROLES)
    seconds = read_times(block, lambda: day_comes_first([block]))
    return [None if np.isnan(each) else f"{datetime.fromtimestamp(each, UTC):%F %R}" for each in seconds]


@pytest.mark.parametrize(
    "spelling",
    [
        *(
            "1613347200",
            "1613347200.0",
            "1613347200,0",
            "1613347200000",
            "1613347200000000000",
            "1.6133472E+09",
        ),
        *("1,613,347,200", "2021-02-15", "2021-02-15T00:00:00.000Z", "2021-02-14 19:00:00-05:00", "20210215"),
        *(
            "2021-02-15 00:00:00 UTC",
            "2021/02/15",
            "15,February,2021",
            "Feb 15, 2021",
            "15/02/2021",
            "2/15/21 0:00",
        ),
        *("15.02.2021", "15-Feb-21", "Mon Feb 15 00:00:00 +0000 2021", "44242", "2/15/2021 12:00 AM"),
    ],
)
def test_a_time_in_any_spelling_is_the_same_time(tmp_path, spelling):
    assert times(tmp_path, spelling, "NA", "") == ["2021-02-15 00:00", None, None]
    assert times(tmp_path, spelling, "2021-03-01 10:11", "1613347200")[0] == "2021-02-15 00:00"


def test_one_date_settles_the_order_of_all(tmp_path):
    assert times(tmp_path, "01/02/2021", "15/06/2021")[0] == "2021-02-01 00:00"
    assert times(tmp_path, "01/02/2021", "06/15/2021")[0] == "2021-01-02 00:00"
    for values in (["01/02/2021"], ["15/06/2021", "06/15/2021"]):
        with pytest.raises(InputError, match="nothing settles whether"):
            times(tmp_path, *values)


@pytest.mark.parametrize("value", ["1.61E+09", "10:11", "3", "yesterday", "-5", "2021-02-31"])
def test_what_is_no_whole_time_is_refused(tmp_path, value):
    with pytest.raises(InputError, match="row 3: the column date does not hold a whole time"):
        times(tmp_path, "1613347200", value)
