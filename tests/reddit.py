"""Small dumps for tests."""

import bz2
import gzip
import json
import lzma

import pyarrow.parquet as pq

from mindsift.tasks.claims.conditions import load_condition
from mindsift.tasks.cohort.assemble import assemble_corpus
from mindsift.tasks.cohort.match import match_users
from mindsift.tasks.cohort.select import select_users
from mindsift.tasks.cohort.tag import tag_posts
from mindsift.tasks.corpora.datasheet import describe_corpus
from mindsift.tasks.dumps.convert import PART_BYTES
from mindsift.tasks.dumps.ingest import ingest_dumps
from mindsift.tasks.files import zstd

NEW_YEAR = 1_420_070_400
DAY = 86_400
CLAIM = "I was diagnosed with depression last year."
COMPRESS = {".zst": zstd.compress, ".bz2": bz2.compress, ".xz": lzma.compress, ".gz": gzip.compress}


def comment(id, body="hello", author="Ann", subreddit="Cats", created_utc=NEW_YEAR, **fields):
    return {
        "id": str(id),
        "body": body,
        "author": author,
        "subreddit": subreddit,
        "created_utc": created_utc,
    } | fields


def submission(id, title="A title", selftext="", **fields):
    row = comment(id, title=title, selftext=selftext, **fields)
    del row["body"]
    return row


def lines(rows):
    return b"".join((row if isinstance(row, bytes) else json.dumps(row).encode()) + b"\n" for row in rows)


def write_dump(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(COMPRESS.get(path.suffix, bytes)(lines(rows)))
    return path


def history(author, days, subreddit="cats", body="hello", claim_on=None):
    """A comment on each of the days, and perhaps a claim."""
    rows = [comment(f"{author}{day}", body, author, subreddit, NEW_YEAR + day * DAY) for day in days]
    if claim_on is not None:
        rows.append(comment(f"{author}claim", CLAIM, author, subreddit, NEW_YEAR + claim_on * DAY))
    return rows


def build(run, dumps, rules, claims="published", part_bytes=PART_BYTES):
    """The stages of build-rsdd, without Prefect."""
    condition = load_condition("depression", claims)
    ingest_dumps(run, [str(dump) for dump in dumps], part_bytes=part_bytes)
    posts = tag_posts(run, condition, rules.period)
    selection = select_users(run, posts, rules)
    corpus = assemble_corpus(run, "rsdd", posts, selection, match_users(run, selection, rules), condition)
    describe_corpus(run, corpus, condition, rules.controls)
    run.publish()
    return corpus


def stored_text(home):
    """Every cell and every other byte that a workspace holds, in lower case."""
    files = [file for file in home.rglob("*") if file.is_file()]
    contents = (pq.read_table(f).to_pylist() if f.suffix == ".parquet" else f.read_bytes() for f in files)
    return str([*files, *contents]).lower()
