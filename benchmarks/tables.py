"""Time import-corpus on one large CSV beside a pandas script, and each command on a folder of small files."""

import hashlib
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from benchmarks.measuring import measured, mindsift, parser_with_data, real_sentences

_BLOCK = 500_000


def posts(sentences, first, count, authors):
    """Synthetic rows of real sentences, as PRAW gives them. 3% have no author, and 1% are scraped twice."""
    random = np.random.default_rng(first)
    numbers = np.arange(first, first + count)
    numbers[1::100] = numbers[::100][: len(numbers[1::100])]
    who = (authors * (numbers * 0.6180339887 % 1) ** 2).astype(int)
    names = pa.array([f"writer_{each:x}z" for each in who], mask=random.random(count) < 0.03)
    return pa.table(
        {
            "id": [f"k{number:07x}" for number in numbers],
            "author": names,
            "subreddit": pa.array([f"Place{n}" for n in range(500)]).take(numbers % 500),
            "created_utc": 1_500_000_001 + numbers * 60,
            "score": random.integers(0, 100, count),
            "body": sentences.take(numbers * 7919 % len(sentences)),
        }
    )


def pandas_script(path, folder):
    """The same job: clean, mask, pseudonymise, drop duplicates, split by person, sort and store."""
    rows = pd.read_csv(
        path, usecols=["id", "author", "subreddit", "created_utc", "body"], keep_default_na=False
    )
    rows["author"], rows["body"] = rows["author"].str.strip().str.lower(), rows["body"].str.strip()
    rows = rows[~rows["author"].isin(["", "[deleted]", "automoderator"])]
    rows = rows[~rows["body"].isin(["", "[deleted]", "[removed]"])].drop_duplicates("id")
    text = rows["body"].str.replace("&lt;", "<").str.replace("&gt;", ">").str.replace("&amp;", "&")
    text = text.str.replace(r"(\bu/|\B@)[\w-]+", r"\1[user]", regex=True)
    ids = {
        name: hashlib.blake2s(name.encode(), key=b"key", digest_size=8).hexdigest()
        for name in rows["author"].unique()
    }
    rows = pd.DataFrame(
        {
            "user_id": rows["author"].map(ids),
            "post_id": rows["id"],
            "subreddit": rows["subreddit"].str.lower(),
            "created_at": pd.to_datetime(rows["created_utc"], unit="s"),
            "text": text,
        }
    ).sort_values(["user_id", "created_at"])
    users = rows.groupby("user_id").size().rename("n_posts").reset_index()
    users["split"] = [("validation", "test", "train")[min(int(each, 16) % 5, 2)] for each in users["user_id"]]
    users.to_parquet(Path(folder, "users.parquet"))
    rows.to_parquet(Path(folder, "posts.parquet"), compression="zstd", index=False)


def large(sentences, rows, scratch):
    path = scratch / "posts.csv"
    with csv.CSVWriter(path, posts(sentences, 0, 1, 1).schema) as writer:
        for first in range(0, rows, _BLOCK):
            writer.write(posts(sentences, first, min(_BLOCK, rows - first), rows // 50))
    ours = mindsift("import-corpus", path, "--name", "mine", "--home", scratch / "large")
    script = "import sys; from benchmarks.tables import pandas_script; pandas_script(*sys.argv[1:])"
    with measured() as peer:
        subprocess.run([sys.executable, "-c", script, path, scratch], check=True)
    with duckdb.connect(scratch / "large/mindsift.duckdb", read_only=True) as results:
        [(kept,)] = results.sql("select count(*) from mine.posts").fetchall()
    assert kept == len(pd.read_parquet(scratch / "posts.parquet", columns=["created_at"]))
    print(f"{rows:,} rows, {path.stat().st_size / 1e9:.2f} GB")
    for name, cost in (("import-corpus", ours), ("pandas", peer)):
        print(f"  {name:14} {cost.seconds:6.1f} s {cost.peak_gib:5.2f} GiB")
    print(f"  ratio {peer.seconds / ours.seconds:.2f}")


def small(sentences, files, scratch):
    (folder := scratch / "files").mkdir()
    for number in range(files):
        csv.write_csv(posts(sentences, 20 * number, 20, 1000), folder / f"{number}.csv")
    print(f"{files:,} files of 20 rows")
    for command in (["ingest"], ["import-corpus", "--name", "mine"]):
        print(f"  {command[0]:14} {mindsift(*command, folder, '--home', scratch / 'small').seconds:6.1f} s")


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--files", type=int, default=2000)
    options = parser.parse_args()
    sentences = pa.array(real_sentences(options.data))
    with TemporaryDirectory() as scratch:
        small(sentences, options.files, Path(scratch))
        large(sentences, options.rows, Path(scratch))


if __name__ == "__main__":
    main()
