"""What judgments and runs share: a line for each pair of an item and a sentence, with one value."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

import pandas as pd

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import read_text
from mindsift.tasks.tables.reading import readings
from mindsift.tasks.tables.roles import Roles

_KEY_NAMES = {
    "item": "query item query_id qid topic symptom item_id symptom_id topic_id question",
    "doc_id": "doc_id docno sentence_id document_id doc document comment_id post_id id sentence",
}
_SAMPLE_LINES = 60

Positions = tuple[int, ...]  # of the item, the doc_id and the value
Pair = tuple[str, str, float]
Row = tuple[int, list[str]]  # a line's number and cells


@dataclass(frozen=True)
class PairFormat:
    shape: str  # as an error message describes a line
    value_names: Sequence[str]  # what a header may call the value; the result takes the first
    parse_value: Callable[[str], float]
    positions: Mapping[int, Positions]  # without a header, by the number of cells

    def read(self, path: Path) -> pd.DataFrame:
        """One row a pair. Any usual separator will do, with or without a title and a header."""
        values: dict[tuple[str, str], float] = {}
        for number, (item, doc_id, value) in self._pairs(self._rows(path), path):
            if values.setdefault((item, doc_id), value) != value:
                raise InputError(f"{path}, line {number}: an earlier line gives this pair another value")
        columns = ["item", "doc_id", self.value_names[0]]
        return pd.DataFrame([(*pair, value) for pair, value in values.items()], columns=columns)

    def _rows(self, path: Path) -> Iterable[Row]:
        """The file as a sheet, read in the way that fits best; or else split at white space."""
        sampled = [(list(islice(rows, _SAMPLE_LINES)), rows) for rows in map(_filled_rows, readings(path))]
        sample, rest = max(sampled, key=lambda reading: self._count_pairs(reading[0]))
        if self._count_pairs(sample):
            return chain(sample, rest)
        return _filled_rows(line.split() for line in read_text(path).splitlines())

    def _pairs(self, rows: Iterable[Row], path: Path) -> list[tuple[int, Pair]]:
        pairs: list[tuple[int, Pair]] = []
        titles: list[Row] = []
        named, width = None, 0
        for number, cells in rows:
            if pair := self._parse(cells, named, width):
                if titles and not pairs and not named:
                    self._check_title(titles[-1][1], cells, path)
                pairs.append((number, pair))
                width = len(cells)
            elif header := self._header(cells):
                if named is None and len(pairs) < 3 and width != len(cells):
                    pairs = []  # A title that happened to end in a number.
                named, titles = header, []
            elif pairs or named:
                raise InputError(f"{path}, line {number}: expected {self.shape}")
            else:
                titles.append((number, cells))
        items = {item for _, (item, _, _) in pairs}
        for number, cells in titles:
            if not pairs or cells[0] in items:
                raise InputError(f"{path}, line {number}: expected {self.shape}")
        return pairs

    def _count_pairs(self, rows: list[Row]) -> int:
        named = next(filter(None, (self._header(cells) for _, cells in rows)), None)
        return bool(named) + sum(bool(self._parse(cells, named, 0)) for _, cells in rows)

    @cached_property
    def _roles(self) -> Roles:
        return Roles(
            {**_KEY_NAMES, self.value_names[0]: " ".join(self.value_names)},
            (*_KEY_NAMES, self.value_names[0]),
        )

    def _header(self, cells: list[str]) -> Positions | None:
        found = self._roles.find(cells)
        return tuple(cells.index(name) for [name] in found.values()) if len(found) == 3 else None

    def _check_title(self, cells: list[str], below: list[str], path: Path) -> None:
        """Under a header of unknown names, only the four columns of TREC can be told by their places."""
        is_header = len(cells) == len(below) and not (cells[0] and any(cell[:1].isdigit() for cell in cells))
        if is_header and (len(cells) == 3 or not cells[0] or below[1].upper() not in ("0", "Q0")):
            self._roles.check(cells, path)

    def _parse(self, cells: list[str], named: Positions | None, width: int) -> Pair | None:
        if not named and width not in (0, len(cells)):
            return None
        try:
            item, doc_id, value = (cells[at] for at in named or self.positions[len(cells)])
            item = re.sub(r"^(\d+)\.0$", r"\1", item)
            return (item, doc_id, self.parse_value(value.replace(",", "."))) if item and doc_id else None
        except LookupError, ValueError, OverflowError:
            return None


def _filled_rows(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, row in enumerate(rows, start=1):
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells
