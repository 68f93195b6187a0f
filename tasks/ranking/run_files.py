"""TREC run files: `item Q0 doc_id rank score name`."""

import math
import re
from pathlib import Path
from urllib.parse import quote

import pandas as pd

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import replacing
from mindsift.tasks.ranking.pair_files import PairFormat

_RUN_LINE = re.compile(rb"\S+ Q0 \S+ \d+ [-+.\de]+ \S+\r?\n?")
_SEPARATING = re.compile(r"[\s\x00]")


def _score(cell: str) -> float:
    if math.isnan(score := float(cell)):
        raise ValueError
    return score


_RUN = PairFormat("a run line: item Q0 doc_id rank score name", ("score",), _score, {6: (0, 2, 4)})


def read_run(path: Path) -> pd.DataFrame:
    """One row a pair: item, doc_id and score. As in trec_eval, the ranks are ignored."""
    ranking = _RUN.read(path)
    if ranking.empty:
        raise InputError(f"{path}: the file holds no results")
    return ranking


def is_run_file(path: Path) -> bool:
    """Whether every line is as `write_run` leaves it."""
    with path.open("rb") as file:
        return all(map(_RUN_LINE.fullmatch, iter(lambda: file.readline(1 << 16), b"")))


def write_run(path: Path, ranking: pd.DataFrame) -> None:
    """Write rows of `rankings`. Nine digits give back the float32 that trec_eval sorts by."""
    rows = ranking[["item", "doc_id", "rank", "score", "run"]].itertuples(index=False)
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as file:
        for item, doc_id, rank, score, name in rows:
            file.write(f"{as_field(item)} Q0 {as_field(doc_id)} {rank} {score:.9g} {as_field(name)}\n")


def as_field(name: str) -> str:
    """An id as a run file holds it: a space would start another field, so it becomes %20."""
    return _SEPARATING.sub(lambda match: quote(match[0]), name)
