"""The data sets on which the user models are compared, in memory and with their trees."""

import gzip
import json
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from benchmarks.measuring import real_sentences
from mindsift.models.users.base import UserBatch, Users
from mindsift.models.users.neural.vocabulary import runs
from mindsift.models.users.reading import Reading
from mindsift.tasks.synthetic.users import RELEASE_FILES, RSDD_SHAPED, Population, generate_users

# Each with the most words in a background sentence. The small one is within reach of one CPU core.
GENERATED = {
    "generated-small": (replace(RSDD_SHAPED, groups=90, median_posts=170, length_spread=0.3), 7),
    "generated": (RSDD_SHAPED, 10_000),
}
DATA_SETS = ("cssrs500", "cssrs500-no-terms", *GENERATED)
BACKGROUND_SENTENCES = 20_000
# Marks off the sentences of a generated post, so that each is parsed once, however many posts hold it.
SEAM = "\x1e"


def cssrs500(data: Path, terms: list[str]):
    """As in RSDD, a post with a listed term goes whole. So does a user who is left with none."""
    for split, name in RELEASE_FILES.items():
        with gzip.open(data / "cssrs500" / name, "rt", encoding="utf-8") as file:
            for (user,) in map(json.loads, file):
                posts = sorted(post for post in user["posts"] if not any(t in post[1].lower() for t in terms))
                if posts:
                    yield split, user["label"] == "depression", *zip(*posts, strict=True)


def generated(data: Path, population: Population, longest_sentence: int):
    drawn = np.random.default_rng(0).choice(
        np.array(real_sentences(data), object), BACKGROUND_SENTENCES, False
    )
    background = [f"{SEAM}{each}{SEAM}" for each in drawn if len(each.split()) <= longest_sentence]
    for user in generate_users(population, seed=1, background=background):
        yield user.split, user.diagnosed, user.times, user.texts


def people(name: str, data: Path):
    """Each user's split, label, times and texts."""
    if name in GENERATED:
        return generated(data, *GENERATED[name])
    terms = (data / "rsdd_lists/mh_patterns.txt").read_text().lower().splitlines()
    return cssrs500(data, list(filter(None, terms)) if name.endswith("no-terms") else [])


def pieces_of(texts: pa.Array) -> tuple[pa.Array, pa.Array]:
    """The texts between seams, and the post that each belongs to."""
    split = pc.split_pattern(texts, SEAM)
    pieces = pc.utf8_trim_whitespace(split.flatten())
    filled = pc.not_equal(pieces, "")
    return pieces.filter(filled), pc.list_parent_indices(split).filter(filled)


def parse_all(data: Path, trees: Path) -> None:
    """Parse every distinct piece of the data sets with Stanza, into one file."""
    from mindsift.models.parser import load_parser

    texts = [text for name in DATA_SETS for *_, posts in people(name, data) for text in posts]
    pieces = pieces_of(pa.array(texts, pa.large_string()))[0].unique()
    parsed = load_parser(data / "stanza").parse(pieces.to_pylist(), max_tokens=Reading().max_tokens)
    table = parsed.select(["words", "heads"]).append_column("piece", pieces.take(parsed["post"]))
    pq.write_table(table, trees, compression="zstd")


def trees_of(texts: pa.Array, trees: Path) -> pa.Table:
    parsed = pq.read_table(trees)
    known = parsed["piece"].combine_chunks().dictionary_encode()
    sentences = np.bincount(known.indices)
    pieces, posts = pieces_of(texts)
    found = pc.index_in(pieces, known.dictionary).to_numpy()
    rows = runs((np.cumsum(sentences) - sentences)[found], sentences[found])
    return (
        parsed.select(["words", "heads"])
        .take(rows)
        .append_column("post", [np.repeat(posts, sentences[found])])
    )


def load_splits(name: str, data: Path, trees: Path) -> dict[str, Users]:
    """Each split under the default caps, as `train-users` would stream it."""
    members = defaultdict(list)
    for ordinal, (split, *user) in enumerate(people(name, data)):
        members[split].append((ordinal, *user))
    return {split: _users(*zip(*users, strict=True), trees) for split, users in members.items()}


def _users(ordinals, labels, times, texts, trees_file: Path) -> Users:
    counts = np.array([len(each) for each in texts])
    seamed = pa.array([text for each in texts for text in each], pa.large_string())
    posts = {
        "kind": pa.repeat("comment", len(seamed)),
        "post_id": pa.array(np.arange(len(seamed))).cast(pa.string()),
        "created_at": pa.array(np.concatenate(times), pa.timestamp("s")),
        "text": pc.replace_substring(seamed, SEAM, ""),
    }
    whole = UserBatch(counts, pa.table(posts))
    rows = Reading().select_rows(counts, np.array(ordinals))
    selected = UserBatch(np.minimum(counts, Reading().max_posts), whole.posts.take(rows))

    def batches(*, every_post=False, trees=False):
        if trees:
            yield replace(selected, trees=trees_of(seamed.take(rows), trees_file))
        else:
            yield whole if every_post else selected

    return Users(np.array(labels), batches)
