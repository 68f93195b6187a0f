"""The rows in JSON of any shape: lines, an array, an API's responses, or what pandas writes."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import open_text
from mindsift.tasks.tables import cells
from mindsift.tasks.tables.roles import Roles, UnfitError

_LONGEST_VALUE = 512 << 20
# Numbers keep their spelling, since an id may have more digits than a float.
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=lambda _: None)
_BETWEEN = re.compile(r"[\s,\[\]\0\ufeff]*")
_CONTAINERS = frozenset(
    ("data", "children", "replies", "comments", "submissions", "posts", "results", "items")
)
_NESTED = frozenset(("meta", "_meta", "author", "user", "record", "subreddit"))

type Record = dict[str, Any]


def read_json(path: Path, roles: Roles) -> Iterator[tuple[list[str], pa.Table]]:
    """Rows need not share their keys, so the columns are those seen so far."""
    keys: dict[str, Any] = {}
    first = 1
    for rows in _batches(path, roles):
        for row in rows:
            keys.update(row)
        columns = list(keys)
        if all(isinstance(value, dict) for value in keys.values()):  # Its keys may be people's names.
            raise UnfitError(f"{path}: this JSON holds no rows")
        roles.check(columns, path)
        block = {
            name: cells.strings([_cell(row.get(name)) for row in rows]) for name in roles.wanted(columns)
        }
        yield columns, cells.numbered(pa.table(block), first)
        first += len(rows)


def _cell(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return json.dumps(value) if value or value is False else None


def _batches(path: Path, roles: Roles) -> Iterator[list[Record]]:
    rows, characters = list[Record](), 0
    with open_text(path) as file:
        for value, size in _values(file, path):
            characters += size
            for row in _rows(value, roles):
                rows.append(row)
                if len(rows) == cells.BLOCK_ROWS or characters > 2 * cells.BLOCK_CHARACTERS:
                    yield rows
                    rows, characters = [], 0
    if rows:
        yield rows


def _values(file: IO[str], path: Path) -> Iterator[tuple[Record, int]]:
    """Each outermost object and its length, so that an array takes no more memory than lines do."""
    text, at, line, depth, is_read = "", 0, 1, 0, False
    while True:
        gap = _BETWEEN.match(text, at)
        assert gap
        at, depth = gap.end(), depth + gap[0].count("[") - gap[0].count("]")
        fault = at
        try:
            value, end = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            fault = len(text) if error.msg.startswith("Unterminated") else error.pos
        except RecursionError:
            pass
        else:
            if isinstance(value, dict):
                yield value, end - at
                at = end
                continue
        needs_more = len(text) - fault < 8
        if is_read and at == len(text) and not depth:
            return
        line += text.count("\n", 0, at)
        if is_read and needs_more:
            raise InputError(f"{path}: the file is cut short in line {line}; is it an unfinished download?")
        if not needs_more:
            raise InputError(f"{path}, line {line + text.count('\n', at, fault)}: this is not a JSON object")
        if len(text) - at > _LONGEST_VALUE:
            raise InputError(f"{path}: one object is over {_LONGEST_VALUE >> 20} MiB; save it a row a line")
        more = file.read(max(cells.BLOCK_CHARACTERS, len(text) - at))
        text, at, is_read = text[at:] + more, 0, not more


def _rows(value: object, roles: Roles) -> Iterator[Record]:
    if isinstance(value, list):
        for each in value:
            yield from _rows(each, roles)
    elif not isinstance(value, dict) or not value or value.get("kind") == "more":
        return
    elif isinstance(value.get("columns"), list) and "data" in value:
        yield from (dict(zip(value["columns"], row, strict=False)) for row in value["data"])
    elif all(isinstance(column, dict) and next(iter(column), "").isdecimal() for column in value.values()):
        index = next(iter(value.values()))
        yield from ({name: column.get(row) for name, column in value.items()} for row in index)
    else:
        inner = [
            each for key in sorted(value.keys() & _CONTAINERS) if isinstance(each := value[key], list | dict)
        ]
        if not inner or roles.fits(value):
            for key in sorted(value.keys() & _NESTED):
                if isinstance(value[key], dict):
                    value |= {f"{key}.{name}": cell for name, cell in value.pop(key).items()}
            yield value
        yield from _rows(inner, roles)
