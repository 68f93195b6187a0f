"""The labelled sentences behind `zero-shot`. The real ones are found again in the data by their hashes."""

import hashlib
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from mindsift.models.text import places, split_sentences

CASES = Path(__file__).with_name("symptom_cases")


def hash_of(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def support_sentences(data):
    """Each distinct sentence of the support posts, in the part that its post falls in: a quarter are `test`."""
    posts = pq.read_table(data / "support_posts/posts.parquet")["text"]
    texts, counts = split_sentences(posts)
    lots = pd.Series([int(hash_of(post or ""), 16) % 8 for post in posts.to_pylist()])
    parts = lots.map({0: "test", 1: "test", 2: "validation"}).fillna("train")
    sentences = pd.DataFrame({"text": texts.to_pylist(), "part": parts[places(counts)[0]].to_numpy()})
    sentences = sentences[~sentences["text"].str.lower().duplicated()]
    return sentences.set_axis(sentences["text"].map(hash_of).rename("hash"))
