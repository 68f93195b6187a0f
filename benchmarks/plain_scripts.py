"""The peers: ingest and the cohort as a lab would write them, a line at a time."""

import hashlib
import json
import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from functools import cache, partial
from multiprocessing import Pool

import pyarrow as pa
import pyarrow.parquet as pq

from mindsift.models.claims.published import PublishedDetector
from mindsift.tasks.claims.conditions import load_condition, rsdd_list
from mindsift.tasks.files import open_text

MENTION = re.compile(r"(?i)(?<![a-z0-9])(u/|user/|r/u_)[\w-]+")
NO_TEXT = ("", "[deleted]", "[removed]")
COLUMNS = ("kind", "post_id", "user_id", "subreddit", "created_at", "text")


@cache
def pseudonym(name):
    return hashlib.blake2s(name.encode(), key=b"benchmark", digest_size=8).hexdigest()


def posts_in(dump, loads=json.loads):
    with open_text(dump) as lines:
        for line in lines:
            row = loads(line)
            author, subreddit = (row.get("author") or "").lower(), row.get("subreddit")
            if author in ("", "[deleted]", "automoderator") or not subreddit:
                continue
            if "title" in row:
                parts = (row["title"].strip(), (row.get("selftext") or "").strip())
                kind, text = "submission", "\n\n".join(part for part in parts if part not in NO_TEXT)
            else:
                kind, text = "comment", (row.get("body") or "").strip()
            if text in NO_TEXT or row.get("_meta", {}).get("was_deleted_later"):
                continue
            text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
            if "/" in text:
                text = MENTION.sub(r"\1[user]", text)
            yield kind, row["id"], pseudonym(author), subreddit.lower(), int(float(row["created_utc"])), text


def write_parquet(posts, path):
    columns = zip(*posts, strict=True) if posts else [[]] * len(COLUMNS)
    pq.write_table(pa.table(dict(zip(COLUMNS, map(list, columns), strict=True))), path, compression="zstd")


def ingest(dump, folder, loads):
    """Return how many posts it kept. Of two copies it keeps the first, and it checks no contract."""
    pseudonym.cache_clear()
    batch, seen = [], {"comment": set(), "submission": set()}
    for post in posts_in(dump, loads):
        ids = seen[post[0]]
        if post[1] in ids:
            continue
        ids.add(post[1])
        batch.append(post)
        if len(batch) == 100_000:
            write_parquet(batch, folder / f"{post[0]}-{post[1]}.parquet")
            batch = []
    write_parquet(batch, folder / "last.parquet")
    return sum(map(len, seen.values()))


def tagged_posts(dump):
    terms, listed = set(rsdd_list("mh_patterns")), set(rsdd_list("mh_subreddits"))
    for post in posts_in(dump):
        text = " ".join(post[5].lower().replace("’", "'").split())
        yield post, text, post[3] in listed, post[3] in listed or any(term in text for term in terms)


def first_pass(dump):
    detector = PublishedDetector(load_condition("depression", "published"))
    counts, times, first, claims, unwell = defaultdict(Counter), defaultdict(list), {}, {}, set()
    for (kind, post_id, user, subreddit, time, original), text, listed, mental in tagged_posts(dump):
        key = (time, kind, post_id)
        if not listed:
            times[user].append(time)
        if mental:
            unwell.add(user)
            if "diagnos" in text and "depres" in text and detector(original).accepted:
                claims[user] = min(claims.get(user, key), key)
        else:
            counts[user][subreddit] += 1
            first[user] = min(first.get(user, key), key)
    return counts, times, first, claims, unwell


def second_pass(members, folder, dump):
    posts = [post for post, _, _, mental in tagged_posts(dump) if post[2] in members and not mental]
    write_parquet(posts, folder / f"{dump.stem}.parquet")
    return len(posts)


def build(dumps, folder, cores, min_posts=100, controls=12):
    """Return the cohort's numbers of users and posts. It does not look for duplicates."""
    counts, times, first, claims, unwell = defaultdict(Counter), defaultdict(list), {}, {}, set()
    with Pool(cores) as pool:
        for part_counts, part_times, part_first, part_claims, part_unwell in pool.imap(first_pass, dumps):
            for user, subreddits in part_counts.items():
                counts[user].update(subreddits)
            for user, moments in part_times.items():
                times[user] += moments
            for earliest, part in ((first, part_first), (claims, part_claims)):
                earliest.update({user: min(earliest.get(user, key), key) for user, key in part.items()})
            unwell |= part_unwell
        totals = {user: total for user in counts if (total := counts[user].total()) >= min_posts}
        roots = {
            user: {name: math.sqrt(n / totals[user]) for name, n in counts[user].items()} for user in totals
        }
        candidates = sorted(totals.keys() - unwell, key=totals.get)
        members = set()
        for user in sorted(claims.keys() & totals.keys(), key=claims.get):
            if sum(time < claims[user][0] for time in times[user]) < min_posts:
                continue
            low = bisect_left(candidates, totals[user] - totals[user] // 10, key=totals.get)
            high = bisect_right(candidates, totals[user] + totals[user] // 10, key=totals.get)
            own = roots[user]
            ranked = sorted(
                (
                    round(
                        1 - sum(own[name] * roots[other][name] for name in own.keys() & roots[other].keys()),
                        9,
                    ),
                    first[other],
                    other,
                )
                for other in candidates[low:high]
                if other not in members
            )
            members |= {user, *(other for _, _, other in ranked[:controls])}
        return len(members), sum(pool.map(partial(second_pass, members, folder), dumps))
