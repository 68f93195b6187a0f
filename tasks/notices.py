"""What Reddit leaves in the place of a text that is gone."""

import re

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
