"""CSV and its kin, a block at a time. The csv module decides how; Arrow reads the tidy blocks faster."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import LONGEST_TEXT, lines_of, open_text
from mindsift.tasks.tables import cells
from mindsift.tasks.tables.roles import HEADER_SEARCH_ROWS, Roles

SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_QUOTED_CELL = r'(?:"(?:[^"]|"")*+"|[^"\t]*+)'
_QUOTED_LINE = re.compile(rf"{_QUOTED_CELL}(?:\t{_QUOTED_CELL})*+")
_CELL_LINES = 10_000  # A block is read on by so many lines for its last cell to end.

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_TEXT))


def split_lines(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def read_delimited(path: Path, roles: Roles) -> Iterator[tuple[list[str], pa.Table]]:
    with open_text(path) as file:
        lines = lines_of(file, path)
        start = list(islice(lines, HEADER_SEARCH_ROWS))
        rows = [next(split_lines([line], each), []) for line in start for each in SEPARATORS]
        at = roles.header_among(rows, path)
        header, (skipped, which) = rows[at], divmod(at, len(SEPARATORS))
        separator = SEPARATORS[which] if len(header) > 1 else _NO_SEPARATOR
        is_quoted = separator != "\t" or not _is_plain_tsv(path, skipped + 1, len(header))
        number, rest, wanted = skipped + 2, "".join(start[skipped + 1 :]), roles.wanted(header)
        while block := rest + file.read(cells.BLOCK_CHARACTERS) + next(lines, ""):
            rest = ""
            if is_quoted and block.count('"') % 2:
                block += "".join(_until_closed(islice(lines, _CELL_LINES)))
            columns = _by_arrow(block.encode(), separator, is_quoted, len(header))
            columns = columns or _by_csv(block, lines, separator, is_quoted, len(header), path, number)
            yield header, cells.block_of(header, columns, number, wanted)
            number += len(columns[0])


def _until_closed(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        yield line
        if line.count('"') % 2:
            return


def _is_plain_tsv(path: Path, skipped: int, width: int) -> bool:
    """Whether a quotation mark is just a character: some are no quoting, yet each line is a whole row."""
    with open_text(path) as file:
        lines = (line.rstrip("\n") for line in islice(lines_of(file, path), skipped, None) if line.strip())
        for line in lines:
            if '"' in line and not _QUOTED_LINE.fullmatch(line):
                return all(each.count("\t") == width - 1 for each in (line, *islice(lines, 20)))
    return False


def _by_arrow(block: bytes, separator: str, is_quoted: bool, width: int) -> list[pa.Array] | None:
    """None unless every row is whole and every quotation mark in its place, since Arrow checks no quoting."""
    if is_quoted:
        characters = np.frombuffer(block, np.uint8)
        quotes = np.flatnonzero(characters == ord('"'))
        outside = np.concatenate([quotes[::2] - 1, quotes[1::2] + 1]).clip(0, len(block) - 1)
        if len(quotes) % 2 or not np.isin(characters[outside], list(f'{separator}\n"'.encode())).all():
            return None
    names = list(map(str, range(width)))
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(block),
            arrow_csv.ReadOptions(column_names=names, block_size=len(block) + 1, use_threads=False),
            arrow_csv.ParseOptions(
                delimiter=separator,
                quote_char=is_quoted and '"',
                newlines_in_values=True,
                ignore_empty_lines=False,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return [column.combine_chunks() for column in table.columns]


def _by_csv(
    block: str, more: Iterator[str], separator: str, is_quoted: bool, width: int, path: Path, first: int
) -> list[pa.Array]:
    own, rows = io.StringIO(block), list[list[str]]()
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    try:
        for row in csv.reader(
            chain(own, more), delimiter=separator, skipinitialspace=True, strict=True, quoting=quoting
        ):
            if "".join(row[width:]).strip():
                raise InputError(
                    f"{path}, row {first + len(rows)}: more cells than the header has; is a text not quoted?"
                )
            rows.append(row)
            if own.tell() == len(block):
                break
    except csv.Error:
        raise InputError(
            f"{path}, row {first + len(rows)}: a quotation mark is not closed or not doubled"
        ) from None
    return cells.columns_of(rows, width)
