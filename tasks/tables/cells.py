"""What every format's reader yields: blocks of the wanted columns, beside each row's number."""

import re
from collections.abc import Iterable, Sequence

import pyarrow as pa
import pyarrow.compute as pc

ROW = "#"  # No wanted column can have this name, which has no letter.
BLOCK_ROWS = 32_768
BLOCK_CHARACTERS = 8 << 20
# How R, pandas and databases write that there is no value. A text may really say so, but no other cell does.
MISSING = ("", "na", "n/a", "nan", "nat", "none", "null", "<na>", "#n/a")

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def strings(cells: Sequence[str | None]) -> pa.Array:
    try:
        return pa.array(cells, pa.string())
    except UnicodeEncodeError:  # JSON may hold half an emoji.
        return strings([cell and _LONE_SURROGATE.sub("\ufffd", cell) for cell in cells])


def columns_of(rows: Sequence[Sequence[str]], width: int) -> list[pa.Array]:
    """A short row ends in blanks."""
    return [strings([row[at] if at < len(row) else "" for row in rows]) for at in range(width)]


def block_of(
    header: Sequence[str], columns: Sequence[pa.Array], first: int, wanted: Iterable[str]
) -> pa.Table:
    """Without the empty rows, nor the header where files that were joined repeat it."""
    block = pa.table({name: columns[header.index(name)] for name in wanted})
    is_blank = is_header = pa.scalar(True)
    for name, cells in zip(header, columns, strict=True):
        is_blank = pc.and_(is_blank, pc.or_(pc.equal(cells, ""), pc.utf8_is_space(cells)))
        is_header = pc.and_(is_header, pc.equal(cells, name))
        if not (is_blank.true_count or is_header.true_count):
            return numbered(block, first)
    return numbered(block, first).filter(pc.invert(pc.or_(is_blank, is_header)))


def numbered(block: pa.Table, first: int) -> pa.Table:
    return block.append_column(ROW, pa.arange(first, first + len(block)))


def as_text(cells: pa.ChunkedArray) -> pa.Array:
    """Stripped, and empty where there is no value."""
    if pa.types.is_nested(cells.type):
        cells = pa.chunked_array([[str(cell) if cell else None for cell in cells.to_pylist()]], pa.string())
    return pc.utf8_trim_whitespace(cells.cast(pa.string()).combine_chunks()).fill_null("")


def as_value(cells: pa.ChunkedArray) -> pa.Array:
    """An id, a label or a number, as text; null where there is none. 7.0 is how pandas may write 7."""
    if cells.null_count == len(cells):
        return pa.nulls(len(cells), pa.string())
    values = as_text(cells)
    if pc.any(pc.ends_with(values, ".0")).as_py():
        values = pc.replace_substring_regex(values, r"^(-?\d+)\.0$", r"\1")
    return pc.if_else(pc.is_in(pc.ascii_lower(values), pa.array(MISSING)), None, values)
