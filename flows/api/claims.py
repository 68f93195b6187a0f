"""Diagnosis claims in a list of texts, without a workspace."""

import os
from collections.abc import Iterable
from typing import get_args

import pandas as pd

from mindsift.flows.api.texts import read_texts
from mindsift.models.claims.detect import judge
from mindsift.models.claims.verdict import Verdict
from mindsift.tasks.claims.conditions import Claims, load_condition
from mindsift.tasks.errors import InputError

_NO_CANDIDATE = Verdict(False, "no_candidate")


def find_claims(
    texts: Iterable[str | None] | str,
    condition: str | os.PathLike[str] = "depression",
    claims: Claims = "careful",
) -> pd.DataFrame:
    """Whether each text reports its author's own diagnosis: a row a text, with `accepted` and `reason`.

    `condition` is a built-in name or a YAML file. A Series keeps its index. A missing text, or one that does
    not name both a diagnosis and the condition, has the reason `no_candidate`.
    """
    if claims not in get_args(Claims):
        raise InputError(f"claims must be {' or '.join(get_args(Claims))}")
    index, cleaned = read_texts(texts)
    verdicts = [
        each or _NO_CANDIDATE for each in judge(cleaned, load_condition(os.fspath(condition), claims))
    ]
    return pd.DataFrame(verdicts, index, list(Verdict._fields)).astype({"accepted": bool, "reason": str})
