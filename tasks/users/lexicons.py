"""Readers for a researcher's own licensed lexicons: LIWC dictionaries and the NRC emotion lexicon."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from unicodedata import normalize

from mindsift.models.users.lexicon import Lexicon
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import read_text
from mindsift.tasks.tables.reading import readings
from mindsift.tasks.tables.roles import column_name

Pairs = Iterator[tuple[str, str]]  # (term, category)
Rows = list[tuple[int, list[str]]]  # (line number, cells)

_TERM_COLUMNS = {"dicterm", "entry", "term", "word", "english_word", "english_en"}
_MARKS = dict.fromkeys(("1", "x", "true"), True) | dict.fromkeys(("0", "", "false"), False)
# LIWC2007 makes two entries depend on the words around them, as in `(02 134)125/464` and `<of>131/125`.
_IN_CONTEXT = re.compile(r"(\([\d ]+\)|<\w+>)\d+/?")


def read_liwc(path: Path) -> Lexicon:
    """A `.dic` file, or a table with a column a category such as LIWC-22's `.dicx`."""
    return _lexicon(path, _dic_pairs(path) if ".dic" in map(str.lower, path.suffixes) else _table_pairs(path))


def read_emotion_lexicon(path: Path) -> Lexicon:
    """NRC's word-level list of `word, emotion, 0 or 1`, or a table with a column an emotion."""
    return _lexicon(path, _table_pairs(path))


def _lexicon(path: Path, pairs: Iterable[tuple[str, str]]) -> Lexicon:
    categories = defaultdict(set)
    for term, category in pairs:
        categories[column_name(normalize("NFKC", category))].add(
            normalize("NFC", term).lower().replace("’", "'")
        )
    if not categories:
        raise InputError(f"{path}: the lexicon puts no word in any category")
    return Lexicon(path.name, {category: sorted(terms) for category, terms in sorted(categories.items())})


def _dic_pairs(path: Path) -> Pairs:
    names: dict[int, str] = {}
    section = 0
    for number, line in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        if line == "%":
            section += 1
        elif line and section == 1:
            if not (category := re.fullmatch(r"(\d+)\s+(.+)", line)):
                raise InputError(f"{path}, line {number}: expected a category's number and name, or %")
            names[int(category[1])] = category[2]
        elif line and section > 1:
            term, *codes = re.split(r"\t\s*| +(?=\d+\b)", _IN_CONTEXT.sub("", line).strip())
            if not codes and not _IN_CONTEXT.search(line):
                raise InputError(f"{path}, line {number}: the term has no category")
            for code in " ".join(codes).split():
                if not code.isdecimal() or int(code) not in names:
                    raise InputError(f"{path}, line {number}: {code!r} is not the number of a category")
                yield term, names[int(code)]
    if section < 2:
        raise InputError(f"{path}: a LIWC dictionary starts with its categories, between two lines of %")


def _table_pairs(path: Path) -> Pairs:
    """Whatever stands above the first row of data or the header, such as NRC's terms of use, is skipped."""
    for reading in readings(path):
        rows = [(number, [cell.strip() for cell in row]) for number, row in enumerate(reading, 1)]
        rows = [(number, cells) for number, cells in rows if any(cells)]
        for start, (_, cells) in enumerate(rows):
            if _is_triple(cells):
                return _triple_pairs(path, rows, start)
            is_header = _TERM_COLUMNS & set(map(column_name, cells)) and sum(map(bool, cells)) > 1
            if is_header and not any(_is_triple(below) for _, below in rows[start + 1 : start + 2]):
                return _column_pairs(path, cells, rows[start + 1 :])
    raise InputError(
        f"{path}: found neither rows of word, category and 0 or 1, nor a header of `word` and the categories"
    )


def _triple_pairs(path: Path, rows: Rows, start: int) -> Pairs:
    categories = {cell for _, cells in rows[start:] for cell in cells[1:2] if cell}
    damaged = [(number, cells) for number, cells in rows[:start] if categories.intersection(cells[1:2])]
    for number, cells in damaged + rows[start:]:
        filled = list(filter(None, cells))
        if not _is_triple(cells) or (marked := _mark(filled[2])) is None:
            raise InputError(f"{path}, line {number}: expected a word, a category and 0 or 1")
        if marked:
            yield filled[0], filled[1]


def _column_pairs(path: Path, header: list[str], rows: Rows) -> Pairs:
    terms = next(column for column, name in enumerate(header) if column_name(name) in _TERM_COLUMNS)
    for number, cells in rows:
        if not any(cells[terms : terms + 1]):
            raise InputError(f"{path}, line {number}: the row has no term")
        for column, (category, cell) in enumerate(zip(header, cells, strict=False)):
            if column == terms or cells == header:
                continue
            if (marked := _mark(cell)) is None:
                raise InputError(f"{path}, line {number}: column {category!r} should hold X, 1, 0 or nothing")
            if marked:
                yield cells[terms], category


def _is_triple(cells: list[str]) -> bool:
    """Whether the row is a word, a category and a number."""
    filled = list(filter(None, cells))
    return (
        len(filled) == 3
        and _mark(filled[1]) is None
        and filled[1][0].isalpha()
        and bool(re.fullmatch(r"\d[.,]?\d*", filled[2]))
    )


def _mark(cell: str) -> bool | None:
    """Whether a cell puts its word in the category; None if it is no such mark."""
    return _MARKS.get(re.sub(r"[.,]0+$", "", cell.lower()))
