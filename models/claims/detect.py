"""Which posts say that their author was diagnosed with a condition."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import cast

import pyarrow as pa
import pyarrow.compute as pc

from mindsift.models.claims.condition import Condition
from mindsift.models.claims.terms import raw_pattern
from mindsift.models.claims.verdict import Verdict


def judge(texts: Sequence[str], condition: Condition) -> list[Verdict | None]:
    """A verdict on each post, or None where it does not name both a diagnosis and the condition."""
    detector = _detector(condition)
    diagnosis, name = raw_pattern(condition.diagnosis_terms), raw_pattern(condition.names)
    pattern = f"(?s:{diagnosis}.*{name}|{name}.*{diagnosis})"
    is_candidate = pc.match_substring_regex(pa.array(texts, pa.large_string()), pattern).to_pylist()
    return [detector(text) if wanted else None for text, wanted in zip(texts, is_candidate, strict=True)]


@cache
def _detector(condition: Condition) -> Callable[[str], Verdict]:
    return cast(Callable[[str], Verdict], condition.detector.load()(condition))
