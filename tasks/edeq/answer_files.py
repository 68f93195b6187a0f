"""The task's format for answers, true or predicted: a line a subject, its id and 22 integers."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from mindsift.models.edeq.scale import HIGHEST, ITEMS
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import replacing
from mindsift.tasks.spreadsheets import read_text

AnswerSheets = dict[str, list[int]]

CELL = re.compile(r'[^\s,;|"]+')
_ANSWER = re.compile(rf"0*([0-{HIGHEST}])(?:\.0*)?")
_ITEM_NUMBER = re.compile(r"\d{1,4}")


def read_answers(path: Path) -> AnswerSheets:
    """Each subject's answers in the order of `ITEMS`. A header of item numbers may give another order."""
    lines = list(enumerate(read_text(path).splitlines(), start=1))
    headers = {number: named for number, line in lines if (named := _header_items(line))}
    items: tuple[int, ...] = ITEMS
    sheets: AnswerSheets = {}
    first_lines: dict[str, int] = {}
    for number, line in lines:
        cells = CELL.findall(line)
        is_title = number < min(headers, default=0) and len(cells) < len(ITEMS)
        items = headers.get(number, items)
        if not cells or cells[0].startswith("#") or is_title or number in headers:
            continue
        subject, where = cells[0], f"{path}, line {number}"
        sheets[subject] = _parse_answers(cells[1:], items, where)
        if (first := first_lines.setdefault(subject.lower(), number)) != number:
            raise InputError(f"{where}: {subject} already has answers on line {first}")
    if not sheets:
        raise InputError(f"{path}: the file holds no answers")
    return sheets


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
    if sorted(numbers) == sorted(ITEMS):
        return numbers
    return ITEMS if numbers == tuple(range(1, len(ITEMS) + 1)) else None


def _parse_answers(cells: list[str], items: Sequence[int], where: str) -> list[int]:
    if len(cells) != len(ITEMS):
        raise InputError(
            f"{where}: found {len(cells)} answers after the subject's id, but there must be {len(ITEMS)}, "
            "for items 1 to 12 and 19 to 28"
        )
    answers = {}
    for item, cell in zip(items, cells, strict=True):
        if not (match := _ANSWER.fullmatch(cell)):
            raise InputError(
                f"{where}: the answer to item {item} is {cell[:10]!r}, not a whole number from 0 to {HIGHEST}"
            )
        answers[item] = int(match[1])
    return [answers[item] for item in ITEMS]
