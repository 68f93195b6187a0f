"""What Reddit leaves in the place of a text that is gone."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from mindsift.models.text import change_where

_NOTICE = re.compile(
    r"\\?\[\s*(?:(?:comment|post|content|submission)\s+)?(?:removed|deleted)"
    r"(?:\s+by\s+(?:an?\s+|the\s+)?(?:reddit|mod(?:erator)?s?|user|admins?|author)\b"
    # Reddit's longer ones give a reason, which may hold a link.
    r"(?:\s+(?:in response to|on account of|for violating|legal)(?:[^\[\]]|\[[^\[\]]*\]){0,200})?)?"
    r"\.?\s*\\?\]",
    re.IGNORECASE,
)


def without_notice(text: str | None) -> str:
    """The text, stripped; empty if it is only a notice such as `[removed]` or `[ Removed by Reddit ]`."""
    text = (text or "").strip()
    return "" if text[-1:] == "]" and _NOTICE.fullmatch(text) else text


def without_notices(texts: pa.Array) -> pa.Array:
    """The same for a column of stripped texts."""
    return change_where(texts, pc.ends_with(texts, "]"), lambda some: list(map(without_notice, some)))
