"""Labelled users with their posts: what the corpus readers yield and the writer takes."""

from collections.abc import Sequence
from typing import NamedTuple


class LabelledUser(NamedTuple):
    """One user. The post columns run oldest first."""

    user_id: str
    label: str | None
    split: str
    seconds: Sequence[float]
    texts: Sequence[str | None]
    kinds: Sequence[str] | None = None
    chunks: Sequence[int | None] | None = None
    origin: str = ""
