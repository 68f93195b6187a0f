"""Tables that pass through a spreadsheet: written so that text stays text, read however they were saved."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import open_bytes, replacing

SHEET_ROWS = 1_048_575  # A spreadsheet silently cuts off the rest.
# In lower case, as people type them and as spreadsheets rewrite them.
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "1.0", "1,0"), True),
    **dict.fromkeys(("no", "n", "false", "0", "0.0", "0,0"), False),
}

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_CELL_CHARACTERS = 32_000  # Excel spills a longer cell into the rows below.
_HEADER_SEARCH_ROWS = 50
_WORKBOOKS = (".xlsx", ".xls", ".ods")


def inert(cell: object) -> object:
    """The cell, behind an apostrophe if a spreadsheet would take it for a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a CSV. Give ids a non-numeric prefix, or a spreadsheet will rewrite `1e5` and `007`."""
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        for row in rows:
            writer.writerow(inert(cell[:_CELL_CHARACTERS] if isinstance(cell, str) else cell) for cell in row)


def read_text(path: Path) -> str:
    """A small file that a person saved, in any encoding that editors and spreadsheets use."""
    import charset_normalizer

    with open_bytes(path) as stream:
        content = stream.read()
    match = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=9
    ).best()
    if match is None:
        raise InputError(f"{path}: the file is not text; save it as UTF-8")
    return str(match)


def read_sheet(path: Path, columns: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """The number and the stripped cells of each non-empty row below the header that has `columns`."""
    for rows in readings(path):
        numbered = enumerate(rows, start=1)
        for _, cells in islice(numbered, _HEADER_SEARCH_ROWS):
            header = [column_name(cell) for cell in cells]
            if not set(columns) <= set(header):
                continue
            if repeated := [name for name in columns if header.count(name) > 1]:
                raise InputError(f"{path}: there is more than one column named {repeated[0]}")
            blank = dict.fromkeys(header, "")
            return [
                (number, blank | {name: cell.strip() for name, cell in zip(header, row, strict=False)})
                for number, row in numbered
                if "".join(row).strip() and row != cells
            ]
    raise InputError(f"{path}: found no header row with the columns {', '.join(columns)}")


def column_name(cell: str) -> str:
    """`Doc ID ` and `doc-id` both name `doc_id`."""
    return re.sub(r"[\W_]+", "_", cell.casefold()).strip("_")


def readings(path: Path) -> Iterator[Iterable[list[str]]]:
    """Each way to see the file as rows: a workbook's sheets, or a text file under each separator."""
    if path.suffix.lower() in _WORKBOOKS:
        yield from _worksheets(path)
        return
    text = read_text(path)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for separator in ",;\t|":
        yield csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _worksheets(path: Path) -> Iterator[list[list[str]]]:
    import python_calamine

    try:
        workbook = python_calamine.load_workbook(path)
    except python_calamine.CalamineError, OSError:
        raise InputError(f"{path}: the workbook is missing or damaged") from None
    for name in workbook.sheet_names:
        rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
        yield [[f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
