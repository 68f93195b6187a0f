"""Character entities in text that was only partly escaped."""

import html
import re
from html.entities import html5

_ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w+;)")


def decode_entities(text: str) -> str:
    """Decode whole entities once. A bare `&` stays."""
    return _ENTITY.sub(_decoded, text) if "&" in text else text


def _decoded(entity: re.Match[str]) -> str:
    # Left to itself, html.unescape would turn "&notes;" into "¬es;".
    return html.unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])
