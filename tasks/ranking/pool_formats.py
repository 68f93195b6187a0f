"""Read a pool file of any format, a bounded block at a time."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from mindsift.models.text import decode_entities
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import LONGEST_TEXT, check_length, content_suffix, open_text
from mindsift.tasks.tables import cells
from mindsift.tasks.tables.cells import ROW, as_text
from mindsift.tasks.tables.delimited import SEPARATORS, split_lines
from mindsift.tasks.tables.reading import JSON_START, TABLE_SUFFIXES, fits, read_table
from mindsift.tasks.tables.roles import TEXT_NAMES, Found, Roles

POOL_ROLES = Roles(
    {"id": "doc_id docno sentence_id comment_id id post_id", "text": TEXT_NAMES, "title": "title"},
    ("text",),
    {},
)

_SCHEMA = pa.schema([("doc_id", pa.string()), ("text", pa.string())])
# Text is not escaped, so a <DOC> counts only before a field.
_DOC_START = re.compile(r"<DOC>(?=\s*<(?:DOCNO|TEXT|PRE)>)")
_ABOUT_THE_DATA = re.compile(r"read_?me|licen[cs]e|changelog|citation|^notes?\.|qrels", re.IGNORECASE)
_JUDGMENT = re.compile(r"\S+\s+Q?0\s+\S+\s+\d+(\s+\S+\s+\S+)?\s*")

type Reader = Callable[[IO[str], Path, str], Iterator[pa.Table]]


def is_pool_file(path: Path, roles: Roles = POOL_ROLES) -> bool:
    """Whether a folder's file is part of its pool, and not the notes or judgments that lie beside one."""
    suffix = content_suffix(path)
    if suffix != ".txt":
        return suffix == ".trec" or (suffix in TABLE_SUFFIXES and fits(path, roles))
    with open_text(path) as file:
        return not (_ABOUT_THE_DATA.search(path.name) or _JUDGMENT.fullmatch(file.readline(200)))


def read_pool(
    path: Path, name: str, roles: Roles = POOL_ROLES, found: Found | None = None
) -> Iterator[pa.Table]:
    """Tables of doc_id and text, either of which may be empty. Without ids, a row's is `name:ROW`.

    `found` is told which columns were taken.
    """
    if reader := _text_reader(path, roles):
        with open_text(path) as file:
            yield from reader(file, path, name)
        return
    for block in read_table(path, roles):
        ids = as_text(block.of("id")) if "id" in block.found else _ids(name, block.cells[ROW])
        # Only a submission's title is known to be its writer's.
        is_titled = "title" in (roles.chosen or ()) or "selftext" in map(str.lower, block.found["text"])
        if found is not None:
            found |= {role: names for role, names in block.found.items() if role != "title" or is_titled}
        yield pa.table([ids, block.titled_texts() if is_titled else block.texts()], schema=_SCHEMA)


def _text_reader(path: Path, roles: Roles) -> Reader | None:
    """None for a table. A name may hide the format, and as plain text its markup would be ranked."""
    if (suffix := content_suffix(path)) in (".trec", *TABLE_SUFFIXES):
        return _read_trec if suffix == ".trec" else None
    with open_text(path) as file:
        start = file.read(4096).lstrip()
    if _DOC_START.search(start):
        return _read_trec
    headers = (row for each in SEPARATORS for row in split_lines(start.splitlines()[:1], each))
    is_table = JSON_START.match(start) or roles.chosen or any(len(roles.find(row)) > 1 for row in headers)
    return None if is_table else _read_plain


def _read_trec(file: IO[str], path: Path, name: str) -> Iterator[pa.Table]:
    last, started = "", False
    while block := file.read(cells.BLOCK_CHARACTERS):
        *whole, last = _DOC_START.split(last + block)
        check_length(last, path)
        yield _parse_docs(whole if started else whole[1:])
        started = started or bool(whole)
    if not started and last.strip():
        raise InputError(f"{path}: found no <DOC> with a <DOCNO> and a <TEXT>")
    if started:
        _, closed, rest = last.rpartition("</DOC>")
        if not closed or "<DOC" in rest:
            raise InputError(f"{path}: the last <DOC> is not closed; is it an unfinished download?")
        yield _parse_docs([last])


def _parse_docs(docs: list[str]) -> pa.Table:
    doc_ids = [doc.partition("<DOCNO>")[2].partition("</DOCNO>")[0] for doc in docs]
    texts = [doc.rpartition("</TEXT>")[0].rpartition("</PRE>")[2].partition("<TEXT>")[2] for doc in docs]
    return pa.table([doc_ids, list(map(decode_entities, texts))], schema=_SCHEMA)


def _read_plain(file: IO[str], path: Path, name: str) -> Iterator[pa.Table]:
    first = 1
    while block := file.read(cells.BLOCK_CHARACTERS):
        rest_of_line = file.readline(LONGEST_TEXT + 1)
        check_length(rest_of_line, path)
        lines = pc.split_pattern(pa.array([(block + rest_of_line).removesuffix("\n")]), "\n").values
        yield pa.table([_ids(name, pa.arange(first, first + len(lines))), lines], schema=_SCHEMA)
        first += len(lines)


def _ids(name: str, numbers: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(name, numbers.cast(pa.string()), ":")
