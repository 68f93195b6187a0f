"""What a command reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Summary:
    """A small table of results. A flow's summaries become Prefect artifacts: keep post text out of them."""

    title: str
    rows: Sequence[Mapping[str, object]] = ()
    notes: Sequence[str] = ()
