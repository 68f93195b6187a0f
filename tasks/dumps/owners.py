"""A dump of one user's posts is often named after them. Its stored path has their user_id instead."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from mindsift.tasks.privacy import AFTER_U, pseudonyms

_WORDS = re.compile(r"[\w-]+", re.ASCII)
_EDGE = re.compile(r"(?<![^_-])|(?![^_-])")
_LONGEST_NAME = 40
OWNER_ROWS = 10_000  # So many tell whether a dump is one user's.


def find_owners(path: str, authors: Sequence[str], key: bytes, folders: Iterable[str] = ()) -> set[str]:
    """The user_ids of whoever wrote half of these posts, follows `u_` in the path, or has a folder in it."""
    main = [user for user, count in Counter(authors).most_common(2) if 2 * count >= len(authors)]
    names = [name for _, name in AFTER_U.findall(path)] + _WORDS.findall(" ".join(folders))
    return {*main, *pseudonyms(names, key)}


def owners_in(stored_paths: Iterable[str]) -> set[str]:
    return set(re.findall(r"(?<![0-9a-f])[0-9a-f]{16}(?![0-9a-f])", " ".join(stored_paths)))


def mask_owners(text: str, owners: Collection[str], key: bytes) -> str:
    def mask(words: str) -> str:
        edges = [edge.start() for edge in _EDGE.finditer(words)]
        spans = [(start, end) for start in edges for end in edges[::-1] if 0 < end - start <= _LONGEST_NAME]
        for (start, end), user_id in zip(spans, pseudonyms((words[a:b] for a, b in spans), key), strict=True):
            if user_id in owners:
                return mask(words[:start]) + user_id + mask(words[end:])
        return words

    return _WORDS.sub(lambda words: mask(words[0]), text) if owners else text
