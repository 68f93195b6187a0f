"""Seeded, synthetic users shaped like RSDD, for tests, benchmarks and comparing models.

Both classes draw their counts, dates and background text from the same distributions. They differ only in
how often a post holds a telling sentence. Everybody also writes decoys: the same words, about somebody else
or denied.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pyarrow as pa

from mindsift.models.users.base import UserBatch, Users, users_in_memory
from mindsift.tasks.corpora import rsdd_release
from mindsift.tasks.corpora.histories import LabelledUser
from mindsift.tasks.corpora.rsdd_release import RELEASE_FILES
from mindsift.tasks.synthetic.user_wording import COMMON_WORDS, decoy_sentences, telling_sentences

FIRST_SECOND, LAST_SECOND = 1_136_073_600, 1_483_228_800  # 2006 to 2016


@dataclass(frozen=True)
class Population:
    """Groups of one diagnosed user and `controls` controls, dealt in turn to the three splits."""

    groups: int = 300
    controls: int = 12
    min_posts: int = 100
    median_posts: int = 300
    length_spread: float = 1.0  # of the logarithm of a post's number of sentences
    diagnosed_rate: float = 0.012  # the median user's share of telling posts
    control_rate: float = 0.001
    rate_spread: float = 0.8  # of the logarithm of that share, between users
    decoy_rate: float = 0.01
    wordings: int | None = None  # how many different telling sentences there are; None for all


RSDD_SHAPED = Population()
PLANTED = Population(
    groups=60,
    controls=1,
    min_posts=4,
    median_posts=8,
    length_spread=0.3,
    diagnosed_rate=0.7,
    control_rate=0.0,
    rate_spread=0.0,
    decoy_rate=0.0,
    wordings=3,
)


@dataclass(frozen=True)
class SyntheticUser:
    number: int
    diagnosed: bool
    split: str
    times: list[int]  # seconds since 1970, ascending
    texts: list[str]
    telling: list[int]  # the positions of the posts that hold a telling sentence


def generate_users(
    population: Population = RSDD_SHAPED, *, seed: int = 0, background: Sequence[str] | None = None
) -> Iterator[SyntheticUser]:
    """Yield users one at a time. `background` is a list of sentences; without it they are made up."""
    rng = np.random.default_rng(seed)
    sentences = np.array(background or made_up_sentences(rng), dtype=object)
    telling = rng.permutation(telling_sentences())[: population.wordings].tolist()
    decoys = decoy_sentences()
    splits = list(RELEASE_FILES)
    for group in range(population.groups):
        beyond_minimum = (population.median_posts - population.min_posts) * rng.lognormal(0, 0.9)
        diagnosed_member = rng.integers(population.controls + 1)
        for member in range(population.controls + 1):
            diagnosed = bool(member == diagnosed_member)
            n_posts = population.min_posts + round(beyond_minimum * rng.uniform(0.95, 1.05))
            ends = np.ceil(rng.lognormal(0.2, population.length_spread, n_posts)).astype(int).cumsum()
            drawn = rng.choice(sentences, ends[-1]).tolist()
            posts = [drawn[start:end] for start, end in pairwise([0, *ends.tolist()])]
            rate = population.diagnosed_rate if diagnosed else population.control_rate
            planted = _plant(posts, telling, rate * rng.lognormal(0, population.rate_spread), rng)
            _plant(posts, decoys, population.decoy_rate, rng)
            joined, left = np.sort(rng.uniform(FIRST_SECOND, LAST_SECOND, 2))
            yield SyntheticUser(
                number=group * (population.controls + 1) + member,
                diagnosed=diagnosed,
                split=splits[group % len(splits)],
                times=np.sort(rng.uniform(joined, left, n_posts)).astype(int).tolist(),
                texts=[" ".join(post) for post in posts],
                telling=planted,
            )


def write_release(
    folder: Path,
    population: Population = RSDD_SHAPED,
    *,
    seed: int = 0,
    background: Sequence[str] | None = None,
) -> Path:
    """Write generated users in the RSDD release layout, which `import-corpus` reads."""
    histories = (
        LabelledUser(
            str(user.number), "diagnosed" if user.diagnosed else "control", user.split, user.times, user.texts
        )
        for user in generate_users(population, seed=seed, background=background)
    )
    rsdd_release.write_release(folder, histories, numeric_ids=True)
    return folder


def splits_in_memory(users: Iterable[SyntheticUser]) -> dict[str, Users]:
    """Each split as the models take it, with every post and without a workspace."""
    members: dict[str, list[SyntheticUser]] = {split: [] for split in RELEASE_FILES}
    for user in users:
        members[user.split].append(user)
    return {
        split: users_in_memory(_batch(group), [user.diagnosed for user in group])
        for split, group in members.items()
    }


def _batch(users: list[SyntheticUser]) -> UserBatch:
    post_ids = [f"{user.number}-{position}" for user in users for position in range(len(user.texts))]
    posts = {
        "kind": pa.repeat("comment", len(post_ids)),
        "post_id": post_ids,
        "created_at": pa.array([second for user in users for second in user.times], pa.timestamp("s", "UTC")),
        "text": pa.array([text for user in users for text in user.texts], pa.large_string()),
    }
    return UserBatch(np.array([len(user.texts) for user in users], np.int64), pa.table(posts))


def made_up_sentences(rng: np.random.Generator, count: int = 5000) -> list[str]:
    """Sentences of common and invented words with Zipf's frequencies, about 12 words long."""
    syllables = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]
    invented = rng.permutation(["".join(pair) for pair in product(syllables, repeat=2)])
    words = np.concatenate([COMMON_WORDS, invented])
    weights = 1 / np.arange(3, len(words) + 3)
    ends = np.ceil(rng.lognormal(2.25, 0.6, count)).astype(int).cumsum()
    drawn = rng.choice(words, ends[-1], p=weights / weights.sum()).tolist()
    return [" ".join(drawn[start:end]).capitalize() + "." for start, end in pairwise([0, *ends.tolist()])]


def _plant(posts: list[list[str]], sentences: list[str], rate: float, rng: np.random.Generator) -> list[int]:
    """Put one of the sentences somewhere in a share `rate` of the posts, and return their positions."""
    positions: list[int] = np.flatnonzero(rng.random(len(posts)) < rate).tolist()
    for position in positions:
        post = posts[position]
        post.insert(rng.integers(len(post) + 1), sentences[rng.integers(len(sentences))])
    return positions
