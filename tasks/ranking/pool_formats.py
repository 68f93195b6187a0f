"""Read a pool file of any format, a bounded block at a time."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from mindsift.tasks.entities import decode_entities
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import content_suffix, open_bytes, open_text
from mindsift.tasks.spreadsheets import column_name

BLOCK_ROWS = 32_768
BLOCK_CHARACTERS = 16 << 20  # Also the longest that one sentence may be.

Row = tuple[str | None, str | None]

_SCHEMA = pa.schema([("doc_id", pa.string()), ("text", pa.string())])
_COLUMN_NAMES = (("doc_id", "docid", "docno", "id"), ("text", "sentence"))
_HEADER_SEARCH_LINES = 50
# Text is not escaped, so a <DOC> counts only before a field.
_DOC_START = re.compile(r"<DOC>(?=\s*<(?:DOCNO|TEXT|PRE)>)")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def is_pool_file(path: Path) -> bool:
    return content_suffix(path) in (".parquet", ".txt", *_READERS)


def read_pool(path: Path, name: str) -> Iterator[pa.Table]:
    """Tables of doc_id and text, either of which may be empty. A plain line's id is `name:LINE`."""
    suffix = content_suffix(path)
    if suffix == ".parquet":
        yield from _read_parquet(path)
        return
    reader = _READERS.get(suffix) or _recognise(path)
    with open_text(path) as file:
        yield from _blocks(reader(file, path)) if reader else _read_plain(file, path, name)


def _recognise(path: Path) -> Callable[[IO[str], Path], Iterator[Row]] | None:
    """The reader for a file whose name hides its format. Taken as plain text, its markup would be ranked."""
    with open_text(path) as file:
        start = file.read(4096).lstrip()
    if _DOC_START.search(start):
        return _read_trec
    if re.match(r'\{\s*"', start):
        return _read_json_lines
    return _read_csv if _find_header(start.splitlines()[:1]) else None


def _read_trec(file: IO[str], path: Path) -> Iterator[Row]:
    last, started = "", False
    while block := file.read(BLOCK_CHARACTERS // 4):
        *whole, last = _DOC_START.split(last + block)
        _check_length(last, path)
        yield from map(_parse_doc, whole if started else whole[1:])
        started = started or bool(whole)
    if not started and last.strip():
        raise InputError(f"{path}: found no <DOC> with a <DOCNO> and a <TEXT>")
    if started:
        _, closed, rest = last.rpartition("</DOC>")
        if not closed or "<DOC" in rest:
            raise InputError(f"{path}: the last <DOC> is not closed; is it an unfinished download?")
        yield _parse_doc(last)


def _parse_doc(doc: str) -> Row:
    doc_id = doc.partition("<DOCNO>")[2].partition("</DOCNO>")[0]
    text = doc.rpartition("</TEXT>")[0].rpartition("</PRE>")[2].partition("<TEXT>")[2]
    return doc_id, decode_entities(text)


def _read_json_lines(file: IO[str], path: Path) -> Iterator[Row]:
    decode = json.JSONDecoder(strict=False).decode
    keys: Sequence[str] = ()
    for number, line in enumerate(_lines(file, path), start=1):
        if line.isspace():
            continue
        try:
            record = decode(line)
            if not keys or not all(key in record for key in keys):
                keys = _find_columns(list(record.keys())) or keys
            doc_id, text = (_json_text(record.get(key)) for key in keys)
        except ValueError, AttributeError, TypeError, RecursionError:
            raise InputError(f"{path}, line {number}: not a JSON object with doc_id and text") from None
        yield doc_id, text


def _json_text(value: object) -> str | None:
    if isinstance(value, list | dict):
        raise TypeError
    return None if value is None else _LONE_SURROGATE.sub("\ufffd", str(value))


def _read_csv(file: IO[str], path: Path) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), BLOCK_CHARACTERS))
    lines = _lines(file, path)
    start = list(islice(lines, _HEADER_SEARCH_LINES))
    if not (found := _find_header(start)):
        raise InputError(f"{path}: found no header row with the columns doc_id and text")
    skipped, separator, header = found
    id_at, text_at = map(header.index, _find_columns(header))
    rows = csv.reader(chain(start[skipped:], lines), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            if any(row[len(header) :]):
                line = skipped + rows.line_num
                raise InputError(
                    f"{path}, line {line}: more cells than the header has; is a text not quoted?"
                )
            if any(row) and row != header:
                row += [""] * (len(header) - len(row))
                yield row[id_at], row[text_at]
    except csv.Error:
        line = skipped + rows.line_num
        raise InputError(f"{path}, line {line}: a quotation mark is not closed or not doubled") from None


def _find_header(lines: Sequence[str]) -> tuple[int, str, list[str]] | None:
    """The header's line number, separator and cells."""
    for number, line in enumerate(lines, start=1):
        for separator in ",;\t|":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if _find_columns(cells):
                return number, separator, cells
    return None


def _find_columns(columns: Sequence[str]) -> list[str]:
    """How the id and the text are spelled among these columns; nothing if either is missing."""
    spelling = {column_name(column): column for column in columns}
    found = [[spelling[name] for name in names if name in spelling] for names in _COLUMN_NAMES]
    return [spellings[0] for spellings in found] if all(found) else []


def _read_parquet(path: Path) -> Iterator[pa.Table]:
    with open_bytes(path) as stream:
        try:
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            if not (columns := _find_columns(file.schema_arrow.names)):
                raise InputError(f"{path}: found no columns named doc_id and text")
            for batch in file.iter_batches(BLOCK_ROWS, columns=columns):
                yield pa.table([batch[column] for column in columns], _SCHEMA.names).cast(_SCHEMA)
        except pa.ArrowException:
            raise InputError(f"{path}: not a whole Parquet file with text in doc_id and text") from None
        stream.read()


def _read_plain(file: IO[str], path: Path, name: str) -> Iterator[pa.Table]:
    first = 1
    while block := file.read(BLOCK_CHARACTERS // 4):
        rest_of_line = file.readline(BLOCK_CHARACTERS + 1)
        _check_length(rest_of_line, path)
        lines = pc.split_pattern(pa.array([(block + rest_of_line).removesuffix("\n")]), "\n").values
        numbers = pa.arange(first, first + len(lines)).cast(pa.string())
        first += len(lines)
        yield pa.table([pc.binary_join_element_wise(name, numbers, ":"), lines], schema=_SCHEMA)


def _lines(file: IO[str], path: Path) -> Iterator[str]:
    while line := file.readline(BLOCK_CHARACTERS + 1):
        _check_length(line, path)
        yield line


def _check_length(sentence: str, path: Path) -> None:
    if len(sentence) > BLOCK_CHARACTERS:
        raise InputError(f"{path}: a sentence is over {BLOCK_CHARACTERS:,} characters long; is this a pool?")


def _blocks(rows: Iterable[Row]) -> Iterator[pa.Table]:
    doc_ids, texts, characters = [], [], 0
    for doc_id, text in rows:
        doc_ids.append(doc_id)
        texts.append(text)
        characters += len(text or "")
        if len(texts) == BLOCK_ROWS or characters > BLOCK_CHARACTERS:
            yield pa.table([doc_ids, texts], schema=_SCHEMA)
            doc_ids, texts, characters = [], [], 0
    yield pa.table([doc_ids, texts], schema=_SCHEMA)


_READERS = {
    ".trec": _read_trec,
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), _read_json_lines),
    **dict.fromkeys((".csv", ".tsv"), _read_csv),
}
