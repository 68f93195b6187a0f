"""Relevance judgments, in the layouts of eRisk 2023, 2024 and 2025 and of TREC."""

from pathlib import Path

import pandas as pd

from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.pair_files import PairFormat
from mindsift.tasks.spreadsheets import YES_OR_NO


def _grade(cell: str) -> int:
    grade = float(YES_OR_NO.get(cell.lower(), cell))
    if not grade.is_integer() or abs(grade) > 100:
        raise ValueError
    return int(grade)


_JUDGMENTS = PairFormat(
    shape="a judgment: an item, a doc_id and a relevance (a small whole number, True or False)",
    value_names=("relevant", "rel", "relevance", "label", "judgment", "judgement", "is_relevant", "grade"),
    parse_value=_grade,
    positions={3: (0, 1, 2), 4: (0, 2, 3)},
)


def read_judgments(path: Path) -> pd.DataFrame:
    """One row a pair: item, doc_id and relevant, a grade that is above 0 for a relevant sentence."""
    judgments = _JUDGMENTS.read(path)
    if judgments.empty:
        raise InputError(f"{path}: the file holds no judgments")
    if not (judgments["relevant"] > 0).any():
        raise InputError(f"{path}: no sentence is judged relevant")
    return judgments
