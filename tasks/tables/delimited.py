"""CSV and its kin, a block at a time. The csv module decides how; Arrow reads the tidy blocks faster."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import LONGEST_TEXT, open_text, reading, utf8_blocks
from mindsift.tasks.tables import cells
from mindsift.tasks.tables.roles import HEADER_SEARCH_ROWS, Roles

SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_QUOTED_CELL = r'(?:"(?:[^"]|"")*+"|[^"\t]*+)'
_QUOTED_LINE = re.compile(rf"{_QUOTED_CELL}(?:\t{_QUOTED_CELL})*+")
_HEADER_BYTES = 1 << 20
_FEW_BYTES = 16 << 10  # The csv module has read so many before Arrow has started.

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_TEXT))


class _Dialect(NamedTuple):
    separator: str
    is_quoted: bool
    width: int


type _Parsed = tuple[list[pa.Array], bytes]  # the columns, and the start of a row that the next block ends


def split_lines(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def read_delimited(path: Path, roles: Roles) -> Iterator[tuple[list[str], pa.Table]]:
    blocks, start = utf8_blocks(path, cells.BLOCK_CHARACTERS), b""
    while (
        start.count(b"\n", 0, _HEADER_BYTES) < HEADER_SEARCH_ROWS
        and len(start) < _HEADER_BYTES
        and (more := next(blocks, b""))
    ):
        start += more
    lines = start.split(b"\n", HEADER_SEARCH_ROWS)
    with reading(path):
        rows = [
            next(split_lines([line.decode()], each), [])
            for line in lines[:HEADER_SEARCH_ROWS]
            for each in SEPARATORS
        ]
    at = roles.header_among(rows, path)
    header, (skipped, which) = rows[at], divmod(at, len(SEPARATORS))
    separator = SEPARATORS[which] if len(header) > 1 else _NO_SEPARATOR
    dialect = _Dialect(
        separator, separator != "\t" or not _is_plain_tsv(path, skipped + 1, len(header)), len(header)
    )
    number, rest, wanted = skipped + 2, b"", roles.wanted(header)
    for block, following in pairwise(chain([b"\n".join(lines[skipped + 1 :])], blocks, [None])):
        if block := rest + (block or b""):
            with reading(path):
                columns, rest = _by_arrow(block, dialect, not following) or _by_csv(
                    block, dialect, not following, path, number
                )
            yield header, cells.block_of(header, columns, number, wanted)
            number += len(columns[0])


def _is_plain_tsv(path: Path, skipped: int, width: int) -> bool:
    """Whether a quotation mark is just a character: some are no quoting, yet each line is a whole row."""
    with open_text(path) as file:
        lines = (line.rstrip("\n") for line in islice(file, skipped, None) if line.strip())
        for line in lines:
            if '"' in line and not _QUOTED_LINE.fullmatch(line):
                return all(each.count("\t") == width - 1 for each in (line, *islice(lines, 20)))
    return False


def _by_arrow(block: bytes, dialect: _Dialect, is_last: bool) -> _Parsed | None:
    """None unless every row is whole and every quotation mark in its place, since Arrow checks no quoting."""
    if (end := len(block)) < _FEW_BYTES:
        return None
    if dialect.is_quoted:
        characters = np.frombuffer(block, np.uint8)
        quotes = np.flatnonzero(characters == ord('"'))
        outside = np.concatenate([quotes[::2] - 1, quotes[1::2] + 1]).clip(0, end - 1)
        is_edge = np.isin(np.arange(256), list(f'{dialect.separator}\n"'.encode()))
        if (is_last and len(quotes) % 2) or not is_edge[characters[outside]].all():
            return None
        while (before := np.searchsorted(quotes, end)) % 2:  # The block ends inside a text.
            end = block.rfind(b"\n", 0, quotes[before - 1]) + 1
    names = list(map(str, range(dialect.width)))
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(memoryview(block)[:end]),
            # As one block, in which a line break inside quotation marks needs no second pass.
            arrow_csv.ReadOptions(column_names=names, block_size=len(block) + 1, use_threads=False),
            arrow_csv.ParseOptions(
                delimiter=dialect.separator,
                quote_char=dialect.is_quoted and '"',
                ignore_empty_lines=False,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    return [column.combine_chunks() for column in table.columns], block[end:]


def _by_csv(block: bytes, dialect: _Dialect, is_last: bool, path: Path, first: int) -> _Parsed:
    lines, rows, done = io.StringIO(text := block.decode()), list[list[str]](), 0
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if dialect.is_quoted else csv.QUOTE_NONE
    try:
        for row in csv.reader(
            lines, delimiter=dialect.separator, skipinitialspace=True, strict=True, quoting=quoting
        ):
            if "".join(row[dialect.width :]).strip():
                raise InputError(
                    f"{path}, row {first + len(rows)}: more cells than the header has; is a text not quoted?"
                )
            rows.append(row)
            done = lines.tell()
    except csv.Error as error:
        if is_last or "end of data" not in str(error):
            raise InputError(
                f"{path}, row {first + len(rows)}: a quotation mark is not closed or not doubled"
            ) from None
    return cells.columns_of(rows, dialect.width), text[done:].encode()
