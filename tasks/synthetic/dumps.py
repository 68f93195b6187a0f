"""Seeded, synthetic monthly dumps in the real format, for the demo, tests and benchmarks."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.tasks.synthetic.user_wording import decoy_sentences, telling_sentences
from mindsift.tasks.synthetic.users import made_up_sentences

_CLAIMS = (
    "I was diagnosed with depression two years ago.",
    "My doctor diagnosed me with major depressive disorder last spring.",
    "I've been diagnosed with depression, so winters are hard.",
    "Saw a psychiatrist in June and got diagnosed with clinical depression.",
)
_MENTIONS = (
    "My brother was diagnosed with depression.",
    "Would a diagnosis of depression change my insurance?",
    "I have never been diagnosed with depression.",
    "That film was so depressing.",
)
# A comment as the dumps of 2015 have it, with its varying values cut out.
_LINE = [
    '{"score_hidden":false,"name":"t1_',
    '","link_id":"t3_2qyr1a","body":"',
    '","downs":0,"created_utc":"',
    '","score":',
    ',"author":"',
    '","distinguished":null,"id":"',
    '","archived":false,"parent_id":"t3_2qyr1a","subreddit":"synthetic_',
    '","author_flair_css_class":null,"author_flair_text":null,"gilded":0,"retrieved_on":1425124282,"ups":',
    ',"controversiality":0,"subreddit_id":"t5_2r0gj","edited":false}\n',
]
_BATCH_ROWS = 100_000


@dataclass(frozen=True)
class Community:
    rows: int = 40_000
    users: int = 300
    months: int = 4
    subreddits: int = 40
    activity_spread: float = 0.1  # of the logarithm of a user's number of posts
    diagnosed_share: float = 0.15
    mentioning_share: float = 0.1  # users who use a mental-health term without being diagnosed
    telling_rate: float = 0.03  # a diagnosed user's share of posts that hint at a symptom


def write_dumps(
    folder: Path, community: Community, seed: int = 0, background: Sequence[str] = ()
) -> list[Path]:
    """Write RC_YYYY-MM.zst files. `background` is a list of sentences; without it they are made up."""
    rng = np.random.default_rng(seed)
    authors = _Authors(community, rng, background or made_up_sentences(rng))
    folder.mkdir(parents=True, exist_ok=True)
    starts = [
        datetime(2015 + month // 12, month % 12 + 1, 1, tzinfo=UTC) for month in range(community.months + 1)
    ]
    per_month = community.rows // community.months
    dumps = [folder / f"RC_{start:%Y-%m}.zst" for start in starts[:-1]]
    for month, dump in enumerate(dumps):
        with pa.output_stream(dump, compression="zstd") as stream:
            for first in range(0, per_month, _BATCH_ROWS):
                rows = np.arange(first, min(first + _BATCH_ROWS, per_month))
                seconds = np.interp(
                    rows, [0, per_month], [start.timestamp() for start in starts[month : month + 2]]
                )
                lines = authors.comments(month * per_month + rows, seconds.astype(np.int64))
                stream.write(lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()])
    return dumps


class _Authors:
    def __init__(self, community: Community, rng: np.random.Generator, background: Sequence[str]) -> None:
        self.community, self.rng = community, rng
        activity = rng.lognormal(0, community.activity_spread, community.users)
        self.cumulative = np.cumsum(activity / activity.sum())
        self.posts = activity / activity.sum() * community.rows
        role = rng.random(community.users)
        self.diagnosed = role < community.diagnosed_share
        self.mentioning = role > 1 - community.mentioning_share
        self.favourites = self._popular_subreddits((community.users, 8))
        self.background, self.telling, self.decoys, self.claims, self.mentions = (
            pa.array([json.dumps(text)[1:-1] for text in texts])
            for texts in (background, telling_sentences(), decoy_sentences(), _CLAIMS, _MENTIONS)
        )

    def comments(self, numbers: np.ndarray, seconds: np.ndarray) -> pa.Array:
        rng, count = self.rng, len(numbers)
        user = np.minimum(self.cumulative.searchsorted(rng.random(count)), self.community.users - 1)
        favourite = self.favourites[user, np.minimum(rng.geometric(0.4, count), 8) - 1]
        subreddit = np.where(rng.random(count) < 0.85, favourite, self._popular_subreddits(count))
        ends = np.ceil(rng.lognormal(0, 0.8, count)).astype(np.int32).cumsum()
        body = pc.binary_join(
            pa.ListArray.from_arrays(np.r_[0, ends], self._draw(self.background, ends[-1])), " "
        )
        # Claims come late, so that enough posts precede them; each claimant makes about three.
        late = numbers > 0.85 * self.community.rows
        for sentences, rate in (
            (self.decoys, 0.01),
            (self.telling, self.community.telling_rate * self.diagnosed[user]),
            (self.mentions, self.mentioning[user] * 0.02),
            (self.claims, self.diagnosed[user] * late * 20 / self.posts[user]),
        ):
            planted = rng.random(count) < rate
            body = pc.replace_with_mask(body, planted, self._draw(sentences, int(planted.sum())))
        author = pc.if_else(rng.random(count) < 0.06, "[deleted]", _join("Synthetic_", user))
        post_id, score = _join("c", numbers), rng.geometric(0.3, count)
        values = (post_id, body, seconds, score, author, post_id, subreddit, score)
        return _join(*(piece for pair in zip(_LINE, values, strict=False) for piece in pair), _LINE[-1])

    def _popular_subreddits(self, shape: int | tuple[int, int]) -> np.ndarray:
        """Zipf's law."""
        return (self.community.subreddits ** self.rng.random(shape)).astype(np.int32)

    def _draw(self, sentences: pa.Array, count: int) -> pa.Array:
        return sentences.take(self.rng.integers(len(sentences), size=count))


def _join(*pieces: object) -> pa.Array:
    return pc.binary_join_element_wise(*(pc.cast(piece, pa.string()) for piece in pieces), "")
