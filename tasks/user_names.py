"""A user's name, from the forms in which people paste it."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from mindsift.tasks.errors import InputError

_MARKDOWN_LINK = re.compile(r"\[[^\]]*\]\(\s*(\S+?)\s*\)")
_AROUND = " \t\r\n\u00a0\u200b\ufeff,;:.!?\"'“”‘’<>()*`"
_PROFILE = re.compile(
    r"(?:(?:https?://)?(?:[\w-]+\.)*reddit\.com)?/?(?:u/|user/|r/u_)(?P<name>[\w-][\w.-]*)(?:[/?#][^\s,;]*)?",
    re.IGNORECASE | re.ASCII,
)
_BARE = re.compile(r"@?(?P<name>[\w-]+)/?", re.ASCII)


def read_user_names(pasted: Sequence[str]) -> list[str]:
    """Refuse them all if one is not exactly one person. The message quotes none, since it may reach a log."""
    names = [_read_name(each) for each in pasted]
    if None in names:
        raise InputError(
            f"name {names.index(None) + 1} of {len(names)} cannot be read as one person, so nobody was "
            "forgotten; give NAME, u/NAME or a link to their profile, one person at a time"
        )
    return list(filter(None, names))


def _read_name(pasted: str) -> str | None:
    link = _MARKDOWN_LINK.search(pasted)
    is_only_link = link and not (pasted[: link.start()] + pasted[link.end() :]).strip(_AROUND)
    text = unquote(link[1] if link and is_only_link else pasted).replace("\\", "").strip(_AROUND)
    if profile := _PROFILE.fullmatch(text):
        is_several = re.search(r"reddit\.com|//", text[profile.end("name") :].partition("?")[0])
        # Reddit sends /user/me to whoever is logged in.
        return None if is_several or profile["name"].lower() == "me" else profile["name"]
    return bare["name"] if (bare := _BARE.fullmatch(text)) and text.lower() not in ("u/", "user/") else None
