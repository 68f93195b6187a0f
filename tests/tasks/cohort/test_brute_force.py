"""The cohort equals a literal reading of the rules, whatever the sharding, file order or key."""

import hashlib
import math
import random
from collections import Counter, defaultdict

import pytest

from mindsift.tasks.access import open_run
from mindsift.tasks.cohort.rules import Rules, parse_period
from mindsift.tasks.dumps import lines
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.privacy import pseudonyms
from tests.reddit import CLAIM, DAY, NEW_YEAR, build, comment, submission, write_dump

MIN_POSTS, CONTROLS, LAST_DAY = 9, 3, 27
RULES = Rules(MIN_POSTS, CONTROLS, parse_period("2015-01-02", f"2015-01-{LAST_DAY + 1}"))
DENIAL = "I have never been diagnosed with depression"
MENTAL_HEALTH_TEXTS = (CLAIM, DENIAL, "so DEPRESSING", "I suffer \n from gout")


def random_posts(rng):
    """Few subreddits and few days, so that distances and times tie often."""
    posts = []
    for user in range(90):
        unwell = rng.random() < 0.3
        for _ in range(rng.randint(9, 14) + 4 * unwell):
            day = rng.randint(0, LAST_DAY + 1)
            odd = rng.random() < (0.6 * (day > 20) if unwell else 0.01)
            posts.append(
                {
                    "user": f"user{user}",
                    "key": (day, rng.choice(["comment", "submission"]), str(len(posts))),
                    "subreddit": rng.choices(
                        ["a", "b", "u_user1", "depression"], [9, 3, 1, unwell * 0.5 + 0.05]
                    )[0],
                    "text": rng.choices(MENTAL_HEALTH_TEXTS, [5, 1, 1, 1])[0] if odd else "hello there",
                }
            )
    return posts


def brute_force(posts):
    by_user = defaultdict(list)
    for post in sorted(posts, key=lambda post: post["key"]):
        if 1 <= post["key"][0] <= LAST_DAY:
            by_user[post["user"]].append(post)
    kept = {
        user: [
            post
            for post in own
            if post["subreddit"] != "depression" and post["text"] not in MENTAL_HEALTH_TEXTS
        ]
        for user, own in by_user.items()
    }
    diagnoses = {}
    for user, own in by_user.items():
        if claim := next((post["key"] for post in own if post["text"] == CLAIM), None):
            before = [post for post in own if post["key"][0] < claim[0] and post["subreddit"] != "depression"]
            if min(len(before), len(kept[user])) >= MIN_POSTS:
                diagnoses[user] = claim
    unused = {user for user in by_user if kept[user] == by_user[user] and len(kept[user]) >= MIN_POSTS}

    def squared_distance(*users):
        p, q = (
            {s: n / len(kept[u]) for s, n in Counter(x["subreddit"] for x in kept[u]).items()} for u in users
        )
        return round(sum((math.sqrt(p.get(s, 0)) - math.sqrt(q.get(s, 0))) ** 2 for s in p | q) / 2, 9)

    cohort = []
    for user in sorted(diagnoses, key=diagnoses.get):
        digest = hashlib.sha256("{1}:{2}".format(*diagnoses[user]).encode()).hexdigest()
        split = ["train", "validation", "test"][int(digest[:16], 16) % 3]
        near = [other for other in unused if 10 * abs(len(kept[other]) - len(kept[user])) <= len(kept[user])]
        near.sort(key=lambda other: (squared_distance(user, other), kept[other][0]["key"]))
        unused -= set(near[:CONTROLS])
        cohort.append((user, "diagnosed", split, None, None))
        cohort += [
            (c, "control", split, user, round(math.sqrt(squared_distance(user, c)), 6))
            for c in near[:CONTROLS]
        ]
    return [(*member, [post["key"][2] for post in kept[member[0]]]) for member in cohort]


def as_row(post, rng):
    day, kind, post_id = post["key"]
    recase = rng.choice([str.upper, str.lower])
    fields = {
        "author": recase(post["user"]),
        "subreddit": recase(post["subreddit"]),
        "created_utc": NEW_YEAR + day * DAY,
    }
    return (comment if kind == "comment" else submission)(post_id, post["text"], **fields)


@pytest.mark.parametrize(
    ("seed", "files", "part_bytes", "workers"),
    [(0, 1, 1 << 20, 1), (0, 3, 10_000, 2), (1, 2, 30_000, 1), (2, 1, 1 << 20, 1), (3, 2, 1 << 20, 1)],
)
def test_cohort_equals_brute_force(home, query, tmp_path, monkeypatch, seed, files, part_bytes, workers):
    monkeypatch.setattr(lines, "BLOCK_BYTES", 4000)
    posts = random_posts(random.Random(seed))
    rng = random.Random(files)
    shorter_copies = [post | {"text": "bipolar"} for post in rng.sample(posts, 50)]
    rows = [as_row(post, rng) for post in posts + rng.sample(posts, 50) + shorter_copies]
    rng.shuffle(rows)
    with open_run(home, workers=workers) as run:
        build(
            run,
            [write_dump(tmp_path / f"{n}.zst", rows[n::files]) for n in range(files)],
            RULES,
            part_bytes=part_bytes,
        )
    names = sorted({post["user"] for post in posts})
    name_of = dict(zip(pseudonyms(names, read_key(home)), names, strict=True))
    found = query(
        """select user_id, label, split, matched_to, round(distance, 6),
            list(post_id order by created_at, kind, post_id)
        from rsdd.users join rsdd.posts using (user_id)
        group by user_id, label, split, matched_to, distance, ordinal, n_posts
        having n_posts = count(*) order by ordinal"""
    )
    expected = brute_force(posts)
    assert {member[1] for member in expected} == {"diagnosed", "control"}
    assert [(name_of[row[0]], *row[1:3], name_of.get(row[3]), *row[4:]) for row in found] == expected
