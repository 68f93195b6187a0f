"""A dump of one user's posts is often named after them. Its stored path has their user_id instead."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from mindsift.tasks.privacy import MASK, pseudonyms

# How Arctic Shift and the subreddit archives name the files of a user or a profile.
_AFTER_U = re.compile(
    r"(?<![^/\s])(u_)([\w-]+?)(?=(?:_(?:comments|posts|submissions))?(?![\w-]))", re.IGNORECASE | re.ASCII
)
_WORDS = re.compile(r"[\w-]+", re.ASCII)
_EDGE = re.compile(r"(?<![^_-])|(?![^_-])")
_LONGEST_NAME = 40


def find_owners(path: str, authors: Sequence[str], key: bytes) -> set[str]:
    """The user_ids of whoever wrote half of these posts, or follows `u_` in the path."""
    main = [user for user, count in Counter(authors).most_common(2) if 2 * count >= len(authors)]
    return {*main, *pseudonyms((name for _, name in _AFTER_U.findall(path)), key)}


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


def hide_profiles(message: str) -> str:
    """For a message about a dump that has not been read, so that only its path can tell whose it is."""
    return _AFTER_U.sub(rf"\1{MASK}", message)
