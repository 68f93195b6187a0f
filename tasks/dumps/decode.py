"""Decode the few fields that we need from each JSON line, and keep account of the lines that fail."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from mindsift.tasks.dumps.lines import line_blocks
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import COMPRESSED_SUFFIXES, encoding_of

MAX_MALFORMED_SHARE = 0.01
_LISTED_LINES = 10_000
PADDING = b"\0\xef\xbb\xbf \t\r"
_HOLE = bytes(512)


class Retrieval(msgspec.Struct, gc=False):
    was_deleted_later: bool | None = None


class Row(msgspec.Struct, gc=False):
    id: Annotated[str, msgspec.Meta(min_length=1)]
    created_utc: Annotated[float, msgspec.Meta(ge=0, lt=1e10)]
    author: str | None = None
    subreddit: str | None = None
    body: str | None = None
    title: str | None = None
    selftext: str | None = None
    text: str | None = None
    meta: Retrieval | None = msgspec.field(default=None, name="_meta")


# Not strict, so that a time in quotes is a time.
_DECODER = msgspec.json.Decoder(Row, strict=False)


class DumpReader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.share_read = 0.0
        self.rows = 0
        self.malformed = 0
        self.malformed_lines: list[int] = []
        self._lines = 0

    def batches(self) -> Iterator[list[Row]]:
        for block, share_read in line_blocks(self.path):
            self.share_read = share_read
            newlines = int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
            try:
                rows = _DECODER.decode_lines(block)
            except ValueError, RecursionError:
                rows = []
            # decode_lines parts rows at any white space, so only an equal count shows one row a line.
            if not rows or len(rows) != newlines:
                rows = self._line_by_line(block)
            self._lines += newlines
            self.rows += len(rows)
            # A file of something else is refused without reading it all.
            if self.malformed > max(_LISTED_LINES, self.rows):
                break
            yield rows
        if self.malformed > MAX_MALFORMED_SHARE * (self.rows + self.malformed):
            raise InputError(
                f"{self.path}: {self.malformed:,} of {self.rows + self.malformed:,} lines are not JSON "
                f"objects with an id and a numeric created_utc, the first at line {self.malformed_lines[0]}; "
                f"the limit is {MAX_MALFORMED_SHARE:.0%}"
            )
        if not self.rows:
            raise InputError(f"{self.path}: the file is empty")

    def _line_by_line(self, block: bytes) -> list[Row]:
        rows = []
        lines = block.split(b"\n")
        for number, line in enumerate(lines, start=self._lines + 1):
            try:
                rows.append(_DECODER.decode(line))
            except ValueError, RecursionError:
                if not (line := line.strip(PADDING)):
                    continue
                if _HOLE in line:
                    raise InputError(
                        f"{self.path}: line {number} runs into zeros, like an unfinished download"
                    ) from None
                if row := _decode_leniently(line):
                    rows.append(row)
                else:
                    self._reject(line, number, unterminated=number == self._lines + len(lines))
        return rows

    def _reject(self, line: bytes, number: int, unterminated: bool) -> None:
        if unterminated and line.startswith(b"{") and self.path.suffix.lower() not in COMPRESSED_SUFFIXES:
            raise InputError(
                f"{self.path}: the file is cut short in line {number}; is it an unfinished download?"
            )
        self.malformed += 1
        if len(self.malformed_lines) < _LISTED_LINES:
            self.malformed_lines.append(number)


def _decode_leniently(line: bytes) -> Row | None:
    """The slower retry: it takes control characters, lone surrogates, Windows-1252 and numbers for text."""
    try:
        fields = json.loads(line.decode(encoding_of(line) or "utf-8", "replace"), strict=False, parse_int=str)
        wanted = {name: fields[name] for name in Row.__struct_encode_fields__ if name in fields}
        if not isinstance(wanted.get("_meta"), dict):
            wanted["_meta"] = None
        for name, value in wanted.items():
            if isinstance(value, str):
                wanted[name] = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return msgspec.convert(wanted, Row, strict=False)
    except ValueError, TypeError, RecursionError:
        return None
