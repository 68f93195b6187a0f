"""Parsing a corpus, in shards small enough that a killed run loses little."""

from dataclasses import asdict, replace
from itertools import islice
from math import ceil
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq

from mindsift.data_contracts.corpus import CORPUS_POSTS, USERS
from mindsift.data_contracts.trees import TREES
from mindsift.models.text import tidy
from mindsift.models.users.reading import Reading
from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.parsing.model_folder import find_english_model
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.jobs import file_fingerprint, stage
from mindsift.tasks.workspace.manifest import Kind, TreeFacts
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, files_of, read_parts

DEFAULT_READING = Reading()
# About half a minute of one core. A larger corpus gets larger shards, so that they stay few.
SHARD_POSTS = 2000
ENOUGH_SHARDS = 2000


def parse_corpus(
    run: Run, corpus: Corpus, stanza_dir: str | None = None, reading: Reading | None = DEFAULT_READING
) -> Summary:
    """Parse what `reading` selects, or with None everything, and record it as the corpus's `trees`."""
    model = find_english_model(stanza_dir)
    sizes = [pq.read_metadata(part).num_rows for part in corpus.post_parts]
    shard_posts = max(SHARD_POSTS, sum(sizes) // ENOUGH_SHARDS)
    slices = [ceil(size / shard_posts) for size in sizes]
    jobs = [
        parse_posts(replace(corpus, post_parts=(part,)), number, count, reading, model)
        for part, count in zip(corpus.post_parts, slices, strict=True)
        for number in range(count)
    ]
    shards = run.map(jobs, gpu=True)
    facts = TreeFacts(
        asdict(reading) if reading else None,
        stanza_dir and str(model.parent),
        file_fingerprint(model),
        slices,
    )
    run.record(Kind.TREES, corpus.name, shards, made_from=[corpus.ref], facts=facts)
    counts = {noun: sum(shard.meta[noun] for shard in shards) for noun in ("posts", "sentences", "words")}
    note = f"Parsed {counts['posts']:,} of {sum(sizes):,} posts with the Stanza model in {model.parent}."
    return Summary(f"Trees of {corpus.name}", [counts], [note])


def ensure_trees(
    run: Run, corpus: Corpus, reading: Reading, stanza_dir: str | None = None
) -> tuple[tuple[Path, ...], ...]:
    """The tree files of each post part. It parses only if the recorded trees will not do."""
    if entry := run.manifest.of(Kind.TREES).get(corpus.name):
        facts = entry.know(TreeFacts)
        other_model = stanza_dir and file_fingerprint(find_english_model(stanza_dir)) != facts.model
        if other_model or (facts.reading and not _covers(Reading(**facts.reading), reading)):
            parse_corpus(run, corpus, stanza_dir or facts.stanza_dir, reading)
    else:
        parse_corpus(run, corpus, stanza_dir, reading)
    shards = iter(run.recorded(Kind.TREES, corpus.name))
    slices = run.entry(Kind.TREES, corpus.name).know(TreeFacts).slices
    return tuple(tuple(files_of(islice(shards, count), TREES)) for count in slices)


@stage
def parse_posts(
    out: Output, corpus: Corpus, number: int, count: int, reading: Reading | None, model: Path
) -> None:
    """One of `count` equal slices of the posts selected from some of a corpus's parts."""
    from mindsift.models.parser import load_parser

    posts = read_parts(CORPUS_POSTS, corpus.post_parts, ["user_id", "kind", "post_id", "text"])
    rows = np.arange(len(posts))
    if reading:
        authors = pc.value_counts(posts["user_id"])  # In order of appearance.
        members = read_parts(USERS, corpus.user_parts, ["user_id", "ordinal"])
        ordinals = members["ordinal"].take(pc.index_in(authors.field("values"), members["user_id"]))
        rows = reading.select_rows(authors.field("counts").to_numpy(), ordinals.to_numpy())
    if number == 0:
        out.drop(corpus.name, "beyond the cap on posts", len(posts) - len(rows))
    posts = posts.take(np.array_split(rows, count)[number])
    parser = load_parser(model.parent, file_fingerprint(model))
    trees = parser.parse(tidy(posts["text"]).to_pylist(), reading.max_tokens if reading else None)
    for column in ("user_id", "kind", "post_id"):
        trees = trees.append_column(column, posts[column].take(trees["post"]))
    out.write(TREES, trees)
    parsed = len(pc.unique(trees["post"]))
    out.drop(corpus.name, "no words", len(posts) - parsed)
    out.meta |= {"posts": parsed, "sentences": len(trees), "words": len(pc.list_flatten(trees["heads"]))}


def _covers(parsed: Reading, wanted: Reading) -> bool:
    return (
        (parsed.take, parsed.post_seed) == (wanted.take, wanted.post_seed)
        and parsed.max_posts >= wanted.max_posts
        and parsed.max_tokens >= wanted.max_tokens
    )
