"""The task's format for answers, true or predicted: a line a subject, its id and 22 integers."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from mindsift.models.edeq.scale import HIGHEST, ITEMS
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import content_suffix, read_text, replacing
from mindsift.tasks.tables.reading import TABLE_SUFFIXES, readings

AnswerSheets = dict[str, list[int]]

CELL = re.compile(r'[^\s,;|"]+')
_ANSWER = re.compile(rf"0*([0-{HIGHEST}])(?:\.0*)?")
_ALL_ITEMS = tuple(range(1, 29))
_ITEM_NUMBER = re.compile(r"\d{1,4}")


def read_answers(path: Path) -> AnswerSheets:
    """Each subject's answers in the order of `ITEMS`. A header of item numbers may give another order."""
    lines = list(enumerate(_lines(path), start=1))
    headers = {number: named for number, line in lines if (named := _header_items(line))}
    # pandas writes its row numbers first, under no name.
    is_indexed = any(re.match(r"[,;\t]\D*[,;\t]", line) for number, line in lines if number in headers)
    items: tuple[int, ...] = ()
    sheets: AnswerSheets = {}
    first_lines: dict[str, int] = {}
    for number, line in lines:
        cells = CELL.findall(line)
        if (
            len(spaced := re.split(r"[,;\t]", line)) == len(_ALL_ITEMS) + 1 + is_indexed
            and len(cells) > len(ITEMS)
            and spaced[-1].strip()
        ):
            cells = [cell.strip(' "') for cell in spaced]  # The counts may be blank.
        is_title = number < min(headers, default=0) and len(cells) < len(ITEMS)
        items = headers.get(number, items)
        if not cells or cells[0].startswith("#") or is_title or number in headers:
            continue
        if is_indexed:
            del cells[0]
        subject, where = cells[0], f"{path}, line {number}"
        sheets[subject] = _parse_answers(cells[1:], items, where)
        if (first := first_lines.setdefault(subject.lower(), number)) != number:
            raise InputError(f"{where}: {subject} already has answers on line {first}")
    if not sheets:
        raise InputError(f"{path}: the file holds no answers")
    return sheets


def _lines(path: Path) -> list[str]:
    """Cells are told apart at any separator, so a table of another format is read with commas."""
    if content_suffix(path) not in set(TABLE_SUFFIXES) - {".csv", ".tsv"}:
        return read_text(path).splitlines()
    return [",".join(row) for row in next(readings(path))]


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
    items = items or (_ALL_ITEMS if len(cells) == len(_ALL_ITEMS) else ITEMS)
    if len(cells) != len(items):
        raise InputError(
            f"{where}: found {len(cells)} answers after the subject's id, but there must be {len(items)}"
            + ", for items 1 to 12 and 19 to 28, or all 28" * (len(items) == len(ITEMS))
        )
    answers = {}
    for item, cell in zip(items, cells, strict=True):
        if item not in ITEMS:  # Items 13 to 18 are counts, and no part of the task.
            continue
        if not (match := _ANSWER.fullmatch(cell)):
            raise InputError(
                f"{where}: the answer to item {item} is {cell[:10]!r}, not a whole number from 0 to {HIGHEST}"
            )
        answers[item] = int(match[1])
    return [answers[item] for item in ITEMS]
