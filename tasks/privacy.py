"""Pseudonyms for user names, and the masking of names that appear in text."""

import hashlib
import re
from collections.abc import Iterable

MASK = "[user]"

# Markdown may have escaped any underscore, hyphen or slash.
_NAME = r"(?:[a-z0-9_-]|\\[_-])+"
# u/name, /user/name and r/u_name.
# It starts at the slash and looks back, since a search for one fixed character is many times as fast.
_MENTION = re.compile(
    r"(/(?<=[ur\\]/)(?:"
    r"(?<=(?<![a-z0-9])u/)|(?<=(?<![a-z0-9])user/)|(?<=(?<![a-z0-9])u\\/)|(?<=(?<![a-z0-9])user\\/)"
    rf"|(?:(?<=(?<![a-z0-9])r/)|(?<=(?<![a-z0-9])r\\/))u\\?_))({_NAME})",
    re.IGNORECASE,
)
# Links that write to a user or search for their posts. A message to r/name goes to a subreddit.
_IN_QUERY = re.compile(
    r"(compose\\?/?\\?\?(?:[^\s)]{0,300}?&(?:amp;)?)?to=(?!r(?:/|%2f))(?:(?:/|%2f)?u(?:ser)?(?:/|%2f))?+"
    rf"|[?&]author=|[=+]author(?::|%3a)|%2fu(?:ser)?%2f)({_NAME})",
    re.IGNORECASE,
)
_HANDLE = re.compile(r"@(?<![\w@]@)(?=\w*[a-zA-Z])(?!\d\d?[ap]m\b)\w+(?:[.@-]\w+)*")
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\](?=\(\s*([^()\s]{1,500}))")
_PROFILE = re.compile(
    r"(?:^|reddit\.com)\\?/?u(?:ser)?\\?/(?:[\w\\-]+|\[user\])\\?/?(?:[?#]|$)", re.IGNORECASE
)
_LONE_WORD = re.compile(rf"([*^@`~ ]*){_NAME}([*`~:,. ]*|['’]s)", re.IGNORECASE)
_POINTERS = frozenset(("here", "this", "link", "profile", "account", "me", "him", "her", "them", "op"))
# How Arctic Shift and the subreddit archives name the files of a user or a profile.
AFTER_U = re.compile(
    r"(?<![^/\s])(u_)([\w-]+?)(?=(?:_(?:comments|posts|submissions))?(?![\w-]))", re.IGNORECASE | re.ASCII
)


def pseudonyms(names: Iterable[str], key: bytes) -> list[str]:
    keyed = hashlib.blake2s(key=key, digest_size=8)
    user_ids = []
    for name in names:
        digest = keyed.copy()
        digest.update(name.lower().encode())
        user_ids.append(digest.hexdigest())
    return user_ids


def within_study(user_ids: Iterable[str], corpus: str, key: bytes) -> list[str]:
    """For ids that a study made up: its person 7 is nobody else's."""
    return pseudonyms((f"{corpus} {user_id}" for user_id in user_ids), key)


def mask_mentions(texts: Iterable[str]) -> list[str]:
    """Replace the name in each `u/name`, and in each link to a user, with `[user]`."""
    return [_mask(text) if "/" in text or "=" in text else text for text in texts]


def mask_handles(texts: Iterable[str]) -> list[str]:
    """Replace the name in each `@name`, which is how other sites mention a user."""
    return [_HANDLE.sub(f"@{MASK}", text) if "@" in text else text for text in texts]


def _mask(text: str) -> str:
    if "](" in text:
        text = _LINK.sub(_mask_label, text)
    if "=" in text:
        lowered = text.lower()
        if "compose" in lowered or "author" in lowered or "%2fu" in lowered:
            text = _IN_QUERY.sub(_masked, text)
    return _MENTION.sub(_masked, text)


def _masked(mention: re.Match[str]) -> str:
    return mention[1] + MASK


def _mask_label(link: re.Match[str]) -> str:
    label, target = link.groups()
    # One word on a link to a profile is a name, even if the account has another by now.
    if _PROFILE.search(target) and (word := _LONE_WORD.fullmatch(label)):
        return link[0] if label.lower() in _POINTERS else f"[{word[1]}{MASK}{word[2]}]"
    for _, name in _MENTION.findall(target) + (_IN_QUERY.findall(target) if "=" in target else []):
        spelled = r"\\?".join(map(re.escape, name.replace("\\", "")))
        label = re.sub(rf"(?<![^\W_]){spelled}(?![^\W_])", MASK, label, flags=re.IGNORECASE)
    return f"[{label}]"


def hide_profiles(message: str) -> str:
    """For a message about a dump that has not been read, so that only its path can tell whose it is."""
    return AFTER_U.sub(rf"\1{MASK}", message)
