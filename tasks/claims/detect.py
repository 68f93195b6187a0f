"""Which posts say that their author was diagnosed with a condition."""

from collections.abc import Callable, Sequence
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from mindsift.tasks.claims.careful.detector import CarefulDetector
from mindsift.tasks.claims.conditions import DIAGNOSIS_TERMS, Claims, Condition
from mindsift.tasks.claims.published import PublishedDetector
from mindsift.tasks.claims.terms import raw_pattern
from mindsift.tasks.claims.verdict import Verdict

__all__ = ["VERSION", "Verdict", "candidate_pattern", "judge"]

# Part of every fingerprint that depends on a verdict: raise it when a rule changes.
VERSION = 4


def candidate_pattern(condition: Condition, claims: Claims) -> str:
    """An RE2 expression for the posts worth judging: those that name both a diagnosis and the condition."""
    diagnosis = raw_pattern(DIAGNOSIS_TERMS if claims == "careful" else ["*diagnos*"])
    name = raw_pattern(condition.names)
    return f"(?s:{diagnosis}.*{name}|{name}.*{diagnosis})"


def judge(texts: Sequence[str], condition: Condition, claims: Claims) -> list[Verdict | None]:
    """A verdict on each post, or None where the post is no candidate."""
    detector = _detector(condition, claims)
    pattern = candidate_pattern(condition, claims)
    is_candidate = pc.match_substring_regex(pa.array(texts, pa.large_string()), pattern).to_pylist()
    return [detector(text) if wanted else None for text, wanted in zip(texts, is_candidate, strict=True)]


@cache
def _detector(condition: Condition, claims: Claims) -> Callable[[str], Verdict]:
    return CarefulDetector(condition) if claims == "careful" else PublishedDetector(condition)
