"""The task's format for answers, true or predicted: a line a subject, its id and 22 integers."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from mindsift.models.edeq.scale import HIGHEST, ITEMS
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import read_text, replacing
from mindsift.tasks.tables.cells import ROW, as_text
from mindsift.tasks.tables.reading import read_table
from mindsift.tasks.tables.roles import Roles, UnfitError

AnswerSheets = dict[str, list[int]]

CELL = re.compile(r'[^\s,;|"]+')
_ANSWER = re.compile(rf"0*([0-{HIGHEST}])(?:[.,]0*)?(?:[eE]\+?0+)?")
_ALL_ITEMS = tuple(range(1, 29))  # Items 13 to 18 are counts, and no part of the task.
_ITEM_NUMBER = re.compile(r"\d{1,4}")
_NAMES = {"subject": "subject subject_id participant participant_id id user user_id author"} | {
    f"item {item}": f"q{item} item{item} edeq{item} question{item} {item}" for item in ITEMS
}
_ROLES = Roles(_NAMES, tuple(_NAMES))

type _Row = tuple[int, list[str], Sequence[int]]  # a line's number, its cells, and the items after the first


def read_answers(path: Path) -> AnswerSheets:
    """Each subject's answers in the order of `ITEMS`. A header of item numbers may give another order."""
    try:
        rows = list(_table_rows(path))
    except UnfitError:
        rows = list(_plain_rows(path))
    sheets: AnswerSheets = {}
    first_lines: dict[str, int] = {}
    for number, (subject, *cells), items in rows:
        sheets[subject] = _parse_answers(cells, items, where := f"{path}, line {number}")
        if (first := first_lines.setdefault(subject.lower(), number)) != number:
            raise InputError(f"{where}: {subject} already has answers on line {first}")
    if not sheets:
        raise InputError(f"{path}: the file holds no answers")
    return sheets


def _table_rows(path: Path) -> Iterator[_Row]:
    for block in read_table(path, _ROLES):
        columns = [as_text(block.of(role)).to_pylist() for role in _ROLES.required]
        for number, *cells in zip(block.cells[ROW].to_pylist(), *columns, strict=True):
            if not cells[0].startswith("#"):
                yield number, cells, ITEMS


def _plain_rows(path: Path) -> Iterator[_Row]:
    """The task's own format, which is parted by spaces and needs no header."""
    lines = list(enumerate(read_text(path).splitlines(), start=1))
    headers = {number: named for number, line in lines if (named := _header_items(line))}
    items: Sequence[int] = ()
    for number, line in lines:
        cells = CELL.findall(line)
        is_title = number < min(headers, default=0) and len(cells) < len(ITEMS)
        items = headers.get(number, items)
        if cells and not (cells[0].startswith("#") or is_title or number in headers):
            yield number, cells, items or (_ALL_ITEMS if len(cells) == 1 + len(_ALL_ITEMS) else ITEMS)


def spelled_as(sheets: AnswerSheets, subjects: Collection[str]) -> AnswerSheets:
    """The sheets under these subjects' ids, which eRisk's own files spell in different cases."""
    spellings = {subject.lower(): subject for subject in subjects}
    return {
        subject if subject in subjects else spellings.get(subject.lower(), subject): answers
        for subject, answers in sheets.items()
    }


def write_answers(path: Path, sheets: Mapping[str, Sequence[int]]) -> None:
    lines = [" ".join([subject, *map(str, answers)]) + "\n" for subject, answers in sheets.items()]
    with replacing(path) as temporary:
        temporary.write_text("".join(lines), encoding="utf-8")


def name_subjects(subjects: Sequence[str], most: int = 5) -> str:
    return ", ".join(subjects[:most]) + (f" and {len(subjects) - most} more" if subjects[most:] else "")


def _header_items(line: str) -> tuple[int, ...] | None:
    """The items that the columns hold, if the line names them as 1 ... 28 or counts them as 1 ... 22."""
    numbers = tuple(map(int, _ITEM_NUMBER.findall(line)))
    if sorted(numbers) in (sorted(ITEMS), list(_ALL_ITEMS)):
        return numbers
    return ITEMS if numbers == tuple(range(1, len(ITEMS) + 1)) else None


def _parse_answers(cells: list[str], items: Sequence[int], where: str) -> list[int]:
    if len(cells) != len(items):
        raise InputError(
            f"{where}: found {len(cells)} answers after the subject's id, but there must be {len(ITEMS)}, "
            "for items 1 to 12 and 19 to 28; or all 28"
        )
    answers = {}
    for item, cell in zip(items, cells, strict=True):
        if item not in ITEMS:
            continue
        if not (match := _ANSWER.fullmatch(cell)):
            raise InputError(
                f"{where}: the answer to item {item} is {cell[:10]!r}, not a whole number from 0 to {HIGHEST}"
            )
        answers[item] = int(match[1])
    return [answers[item] for item in ITEMS]
