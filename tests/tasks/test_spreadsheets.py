import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.tasks.errors import InputError
from mindsift.tasks.spreadsheets import write_sheet
from mindsift.tasks.tables.reading import read_sheet


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, encoding, separator):
    text = 'My notes\r\n\r\nPost ID,Verdict ,note\r\na, yes,"café\nau lait"\r\n,,\r\nb\r\n'
    (tmp_path / "sheet.csv").write_bytes(text.replace(",", separator).encode(encoding))
    assert read_sheet(tmp_path / "sheet.csv", ["post_id", "verdict"], ["note"]) == [
        (4, {"post_id": "a", "verdict": "yes", "note": "café\nau lait"}),
        (6, {"post_id": "b", "verdict": "", "note": ""}),
    ]


@pytest.mark.parametrize(
    ("header", "cause"), [("a,b", "which column is the id. It has a, b"), ("id,ID", "more than one column")]
)
def test_a_sheet_without_its_one_column_is_refused(tmp_path, header, cause):
    (tmp_path / "sheet.csv").write_text(f"{header}\n1,2\n")
    with pytest.raises(InputError, match=rf"sheet\.csv: .*{cause}"):
        read_sheet(tmp_path / "sheet.csv", ["id"])


@given(st.lists(st.text("=+-@\t\r\n \",;a'", min_size=1), min_size=1))
def test_no_written_cell_is_a_formula(tmp_path, texts):
    write_sheet(tmp_path / "out.csv", ["text"], [[text] for text in texts])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for [cell] in list(csv.reader(file))[1:]]
    assert all(cell in (text, f"'{text}") for cell, text in zip(cells, texts, strict=True))
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
