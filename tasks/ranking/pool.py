"""A sentence pool, copied into the workspace as Parquet parts of bounded size, and cut into slices."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from mindsift.data_contracts.corpus import CORPUS_POSTS
from mindsift.data_contracts.ranking import SENTENCES
from mindsift.models.text import places, split_sentences, tidy
from mindsift.tasks.console import notify
from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import COMPRESSED_SUFFIXES, bundles, find_files
from mindsift.tasks.privacy import mask_mentions
from mindsift.tasks.ranking.pool_formats import POOL_ROLES, is_pool_file, read_pool
from mindsift.tasks.tables.cells import as_text
from mindsift.tasks.tables.roles import Roles, announce_roles
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.runner import Runner
from mindsift.tasks.workspace.shards import Output, Shard, files_of, in_parts, read_parts

SLICE_ROWS = (1024, 262_144)  # The least worth a job, and the most that a worker holds.
_LONGEST_TEXT = 1000  # characters: about the 256 tokens that the default encoder reads
_PART_BYTES, _PART_POSTS = 4 << 20, 20_000
_SLICES = 48  # Between those limits: enough to keep many workers busy until the end.


@dataclass(frozen=True)
class Span:
    """Rows of one part: those from `start` to `stop`, or only the `chosen` among them."""

    part: Path
    start: int
    stop: int
    chosen: tuple[int, ...] = ()

    def __len__(self) -> int:
        return len(self.chosen) or self.stop - self.start


Slice = Sequence[Span]


def read_slice(spans: Slice) -> pa.Table:
    tables = []
    for span in spans:
        part = read_parts(SENTENCES, [span.part])
        tables.append(part.take(list(span.chosen)) if span.chosen else part[span.start : span.stop])
    return pa.concat_tables(tables).combine_chunks()


@dataclass(frozen=True)
class Pool:
    """Rows are numbered through the parts, in order. A doc_id may repeat."""

    shards: Sequence[Shard]

    @property
    def parts(self) -> list[Path]:
        return files_of(self.shards, SENTENCES)

    @property
    def n_sentences(self) -> int:
        return sum(self._sizes())

    def slices(self, rows: NDArray[np.int64] | None = None, least_rows: int = 0) -> list[Slice]:
        """The whole pool, or these ascending rows of it, in order, cut into jobs."""
        total = self.n_sentences if rows is None else len(rows)
        # A power of two, so that adding a file seldom moves the cuts in the others.
        size = int(np.clip(1 << (total // _SLICES).bit_length(), *SLICE_ROWS))
        size = max(size, least_rows)
        slices: list[Slice] = []
        room = 0
        for span in self._spans(size, rows):
            if len(span) > room:
                slices.append(())
                room = size
            slices[-1] = (*slices[-1], span)
            room -= len(span)
        return slices

    def _spans(self, size: int, rows: NDArray[np.int64] | None) -> Iterator[Span]:
        first = 0
        for part, length in zip(self.parts, self._sizes(), strict=True):
            if rows is None:
                yield from (Span(part, start, min(start + size, length)) for start in range(0, length, size))
            else:
                chosen = (rows[slice(*np.searchsorted(rows, [first, first + length]))] - first).tolist()
                for start in range(0, len(chosen), size):
                    yield Span(part, 0, length, tuple(chosen[start : start + size]))
            first += length

    def _sizes(self) -> list[int]:
        return [rows for shard in self.shards for _, rows, _ in shard.parts.get(SENTENCES.label, [])]


def find_pool(patterns: Iterable[str | Path], roles: Roles = POOL_ROLES) -> list[Path]:
    return find_files(patterns, partial(is_pool_file, roles=roles), "sentence pool")


def split_pool(
    run: Runner, patterns: Iterable[str | Path], roles: Roles = POOL_ROLES, whole_texts: bool = False
) -> Pool:
    """Read the pool in these files, folders or globs. A long text becomes its sentences, under its one id."""
    files = find_pool(patterns, roles)
    named = list(zip(files, _names(files), strict=True))
    pool = Pool(
        run.map([read_pool_files(some, roles, whole_texts) for some in bundles(named, itemgetter(0))])
    )
    announce_roles(roles, [shard.meta["found"] for shard in pool.shards])
    if not pool.n_sentences:
        raise InputError(
            f"{', '.join(map(str, files[:3])) or 'the pool'}: no sentence has a doc_id and a text"
        )
    if long := sum(shard.meta["long"] for shard in pool.shards):
        outcome = (
            "an encoder reads only their start" if whole_texts else "each is ranked by its best sentence"
        )
        notify(f"{long:,} texts are over {_LONGEST_TEXT:,} characters long, so {outcome}")
    return pool


@stage
def read_pool_files(out: Output, files: Sequence[tuple[Path, str]], roles: Roles, whole_texts: bool) -> None:
    out.meta |= {"found": {}, "long": 0}

    def usable() -> Iterator[pa.Table]:
        for path, name in files:
            for block in read_pool(path, name, roles, out.meta["found"]):
                doc_ids, texts = as_text(block["doc_id"]), pc.utf8_trim_whitespace(tidy(block["text"]))
                rows = pa.table({"doc_id": doc_ids, "text": texts}).filter(pc.not_equal(texts, ""))
                kept = rows.filter(pc.not_equal(rows["doc_id"], ""))
                out.drop(path, "no text", len(block) - len(rows))
                out.drop(path, "no doc_id", len(rows) - len(kept))
                yield kept

    for rows in in_parts(usable(), _PART_BYTES):
        rows = pa.table({"doc_id": rows["doc_id"], "text": mask_mentions(rows["text"].to_pylist())})
        is_long = pc.greater(pc.utf8_length(rows["text"]), _LONGEST_TEXT)
        out.meta["long"] += len(long := rows.filter(is_long))
        if len(long) and not whole_texts:
            sentences, counts = split_sentences(long["text"])
            pieces = pa.table({"doc_id": long["doc_id"].take(places(counts)[0]), "text": sentences})
            rows = pa.concat_tables([rows.filter(pc.invert(is_long)), pieces, long.filter(counts == 0)])
        out.write(SENTENCES, rows)


def pool_of_corpus(run: Runner, corpus: Corpus) -> Pool:
    """Its users' own sentences. A sentence's id is its post's kind and id, and its place there."""
    pool = Pool(run.map([split_posts(part, corpus.name) for part in corpus.post_parts]))
    if not pool.n_sentences:
        raise InputError(f"corpus {corpus.name}: it has no sentences")
    return pool


@stage
def split_posts(out: Output, part: Path, corpus: str) -> None:
    for posts in read_parts(CORPUS_POSTS, [part]).to_batches(_PART_POSTS):
        texts, counts = split_sentences(posts["text"])
        out.drop(corpus, "no sentence of the writer's own", int((counts == 0).sum()))
        owners, numbers = places(counts)
        kinds, post_ids, user_ids = (posts[name].take(owners) for name in ("kind", "post_id", "user_id"))
        doc_ids = pc.binary_join_element_wise(kinds, post_ids, pa.array(numbers).cast(pa.string()), ":")
        out.write(SENTENCES, {"doc_id": doc_ids, "text": texts, "user_id": user_ids})


def traced(sentences: pa.Table) -> pa.Table:
    """With the kind, post_id and position that the doc_id of a corpus's sentence stands for."""
    doc_ids = pc.if_else(sentences["user_id"].is_valid(), sentences["doc_id"], None).combine_chunks()
    parts = pc.extract_regex(doc_ids, r"^(?P<kind>\w+):(?P<post_id>(?s:.*)):(?P<position>\d+)$")
    for field, cells in zip(parts.type, parts.flatten(), strict=True):
        sentences = sentences.append_column(field.name, cells)
    return sentences


def _names(files: Sequence[Path]) -> list[str]:
    """What the ids of a plain file's lines start with: its stem, or as much of its path as tells it apart."""
    stems = [(Path(file.stem) if file.suffix.lower() in COMPRESSED_SUFFIXES else file).stem for file in files]
    uses, root = Counter(stems), os.path.commonpath(files or [Path()])
    return [
        stem if uses[stem] == 1 else file.relative_to(root).as_posix()
        for file, stem in zip(files, stems, strict=True)
    ]
