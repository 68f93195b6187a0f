"""What a detector says about one post."""

from typing import NamedTuple


class Verdict(NamedTuple):
    accepted: bool
    reason: str
