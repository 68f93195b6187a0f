"""Read a table of any format, a bounded block at a time, with its columns found by their roles."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from mindsift.tasks.console import notify
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import content_suffix, open_bytes, open_text, read_text
from mindsift.tasks.notices import without_notice, without_notices
from mindsift.tasks.privacy import hide_profiles
from mindsift.tasks.tables import cells
from mindsift.tasks.tables.cells import ROW, as_text
from mindsift.tasks.tables.delimited import SEPARATORS, read_delimited, split_lines
from mindsift.tasks.tables.json_rows import read_json
from mindsift.tasks.tables.roles import HEADER_SEARCH_ROWS, Found, Roles, UnfitError

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_PARQUET, _WORKBOOKS = (".parquet", ".pq"), (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", *JSON_SUFFIXES, *_PARQUET, *_WORKBOOKS)
JSON_START = re.compile(r'[\s\0\[]*\{\s*["}]|\s*\[\s*\]\s*$')
_BLANKS = ("", "NA", "nan")  # Beside a text, these are how R and pandas write that there is no other.
_EVERY_COLUMN = Roles({}, (), others=None)

type Reader = Callable[[Path, Roles], Iterator[tuple[list[str], pa.Table]]]


@dataclass(frozen=True)
class Block:
    path: Path
    columns: Sequence[str]
    found: Found
    cells: pa.Table

    def __len__(self) -> int:
        return len(self.cells)

    def of(self, role: str) -> pa.ChunkedArray:
        """All null if no column has the role."""
        absent = pa.chunked_array([pa.nulls(len(self), pa.string())])
        return self.cells[self.found[role][0]] if role in self.found else absent

    def texts(self) -> pa.Array:
        """Each row's text, from whichever of its columns has one."""
        first, *others = self.found["text"]
        texts = as_text(self.cells[first])
        for name in others:
            rivals = as_text(self.cells[name])
            if pc.any(
                both := pc.and_(
                    pc.and_(pc.not_equal(texts, ""), pc.not_equal(rivals, "")), pc.not_equal(texts, rivals)
                )
            ).as_py():
                pairs = zip(
                    *(each.filter(both).to_pylist() for each in (texts, rivals, self.cells[ROW])), strict=True
                )
                texts = pc.replace_with_mask(
                    texts, both, cells.strings([self._either(*each) for each in pairs])
                )
            texts = pc.if_else(pc.equal(texts, ""), rivals, texts)
        return texts

    def titled_texts(self, has_title: pa.Array | bool = True) -> pa.Array:
        """The title and the text, joined by a blank line, without any notice that stands in for either."""
        texts = without_notices(self.texts())
        if "title" not in self.found:
            return texts
        titles = without_notices(as_text(self.of("title")))
        has_title = pc.and_not(has_title, pc.is_in(titles, pa.array(_BLANKS)))
        if not has_title.true_count:
            return texts
        joined = pc.if_else(
            pc.is_in(texts, pa.array(_BLANKS)), titles, pc.binary_join_element_wise(titles, texts, "\n\n")
        )
        return pc.if_else(has_title, joined, texts)

    def _either(self, text: str, rival: str, row: int) -> str:
        if len(said := [each for each in (text, rival) if without_notice(each) not in _BLANKS]) > 1:
            names = " and ".join(self.found["text"])
            raise InputError(
                f"{self.path}, row {row}: the columns {names} hold different texts; "
                "pick one with --column text=NAME"
            )
        return said[0] if said else text


def read_table(path: Path, roles: Roles) -> Iterator[Block]:
    """Raises UnfitError if no header has the required roles."""
    reader = _typed_reader(path) or read_delimited
    for columns, block in reader(path, roles):
        if len(block):
            yield Block(path, columns, roles.find(columns), block)


def fits(path: Path, roles: Roles, is_quiet: bool = False) -> bool:
    """For the files of a folder. A damaged one fits, so that it is reported when it is read."""
    try:
        return bool(next(read_table(path, roles), None))
    except UnfitError as error:
        if not is_quiet:
            notify(hide_profiles(f"Passed over {error}"))
    except InputError:
        return True
    return False


def read_sheet(
    path: Path, required: Sequence[str], optional: Sequence[str] = ()
) -> list[tuple[int, dict[str, str]]]:
    """The number and the stripped cells of each row of a small table, whose columns have these very names."""
    names, rows = [*required, *optional], list[tuple[int, dict[str, str]]]()
    for block in read_table(path, Roles(dict(zip(names, names, strict=True)), tuple(required))):
        table = pa.table({name: as_text(block.of(name)) for name in names})
        rows += zip(block.cells[ROW].to_pylist(), table.to_pylist(), strict=True)
    return rows


def readings(path: Path) -> Iterator[Iterable[list[str]]]:
    """For a small table that may have no header: each way to see it as rows, by sheet or by separator."""
    if (reader := _typed_reader(path)) is _read_workbook:
        yield from _worksheets(path)
    elif reader:
        blocks = [block.drop_columns(ROW) for _, block in reader(path, _EVERY_COLUMN)]
        yield (
            list(row)
            for block in blocks
            for row in (
                block.column_names,
                *zip(*(as_text(each).to_pylist() for each in block.columns), strict=True),
            )
        )
    else:
        text = read_text(path)
        yield from (split_lines(io.StringIO(text), separator) for separator in SEPARATORS)


def _typed_reader(path: Path) -> Reader | None:
    suffix = content_suffix(path)
    if suffix in _PARQUET + _WORKBOOKS:
        return _read_parquet if suffix in _PARQUET else _read_workbook
    with open_text(path) as file:
        return read_json if JSON_START.match(file.read(4096)) else None


def _read_parquet(path: Path, roles: Roles) -> Iterator[tuple[list[str], pa.Table]]:
    with open_bytes(path) as stream:
        try:
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            flat = file.schema_arrow.empty_table().flatten()
            columns = [name for name in flat.column_names if not name.startswith("__index_level_")]
            roles.check(columns, path)
            first, wanted = 1, roles.wanted(columns)
            for batch in file.iter_batches(cells.BLOCK_ROWS, columns=wanted):
                yield columns, cells.numbered(pa.table(batch).flatten().select(wanted), first)
                first += len(batch)
        except pa.ArrowException:
            raise InputError(f"{path}: not a whole Parquet file") from None


def _read_workbook(path: Path, roles: Roles) -> Iterator[tuple[list[str], pa.Table]]:
    """Every sheet that has the columns."""
    sheets = list(_worksheets(path))
    starts = [rows[:HEADER_SEARCH_ROWS] for rows in sheets]
    roles.header_among([row for start in starts for row in start], path)
    for rows, start in zip(sheets, starts, strict=True):
        with suppress(UnfitError):
            header = rows[at := roles.header_among(start, path)]
            columns = cells.columns_of(rows[at + 1 :], len(header))
            yield header, cells.block_of(header, columns, at + 2, roles.wanted(header))


def _worksheets(path: Path) -> Iterator[list[list[str]]]:
    import python_calamine

    try:
        with open_bytes(path) as stream:
            workbook = python_calamine.load_workbook(io.BytesIO(stream.read()))
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield [[f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    except python_calamine.CalamineError:
        raise InputError(f"{path}: the workbook is damaged") from None
