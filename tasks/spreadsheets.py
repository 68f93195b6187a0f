"""Tables that pass through a spreadsheet: written so that text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from mindsift.tasks.files import replacing

SHEET_ROWS = 1_048_575  # A spreadsheet silently cuts off the rest.
# In lower case, as people type them and as spreadsheets rewrite them.
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "1.0", "1,0"), True),
    **dict.fromkeys(("no", "n", "false", "0", "0.0", "0,0"), False),
}

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_CELL_CHARACTERS = 32_000  # Excel spills a longer cell into the rows below.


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
