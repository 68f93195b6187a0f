"""The labelled sentences behind `zero-shot`. The real ones are found again in the data by their hashes."""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from mindsift.models.text import places, split_sentences
from mindsift.tasks.dumps.decode import DumpReader

CASES = Path(__file__).with_name("symptom_cases")


def hash_of(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def support_sentences(data):
    """Each distinct sentence of the support posts, in its post's part: a quarter are `test`."""
    posts = pq.read_table(data / "support_posts/posts.parquet")["text"]
    texts, counts = split_sentences(posts)
    lots = pd.Series([int(hash_of(post or ""), 16) % 8 for post in posts.to_pylist()])
    parts = lots.map({0: "test", 1: "test", 2: "validation"}).fillna("train")
    sentences = pd.DataFrame({"text": texts.to_pylist(), "part": parts[places(counts)[0]].to_numpy()})
    sentences = sentences[~sentences["text"].str.lower().duplicated()]
    return sentences.set_axis(sentences["text"].map(hash_of).rename("hash"))


def read_labelled(data):
    """The written sentences, and the real ones with their parts. `labels` is a set."""
    written = [line.split("\t", 1) for file in sorted(CASES.glob("written/*.tsv")) for line in lines_of(file)]
    written = pd.DataFrame(written, columns=["labels", "text"]).assign(part="written")
    labels = pd.Series(dict(line.split("\t") for line in lines_of(CASES / "real.tsv")), name="labels")
    rows = pd.concat([written, support_sentences(data).join(labels, how="inner")])
    return rows.assign(labels=rows["labels"].map(lambda each: set(each.split()) - {"."}))


def lines_of(file):
    return filter(None, file.read_text(encoding="utf-8").splitlines())


def targets(rows, symptoms):
    """Whether each row is relevant to each group of symptoms, and whether one of them is present."""
    present = np.array([[not labels.isdisjoint(group) for group in symptoms] for labels in rows["labels"]])
    denials = [[f"{name}-" for name in group] for group in symptoms]
    denied = np.array([[not labels.isdisjoint(group) for group in denials] for labels in rows["labels"]])
    return present | denied, present


def ordinary_sentences(data, count):
    """A seeded sample from the dumps, whose subreddits are about everything."""
    dumps = sorted((data / "reddit/dumps").iterdir())
    posts = [row.body or row.title for dump in dumps for rows in DumpReader(dump).batches() for row in rows]
    sentences = sorted(
        {text for text in split_sentences(posts)[0].to_pylist() if len(text) < 250}, key=hash_of
    )
    return sentences[:count]
