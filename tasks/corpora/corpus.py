"""A corpus as later flows see it, whether it was built or imported."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from mindsift.data_contracts.corpus import CORPUS_POSTS, USERS
from mindsift.tasks.console import notify
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.manifest import CorpusFacts, Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard, conform, files_of, read_parts

PART_POSTS = 200_000
_TAKEN_SCHEMAS = (
    "main",
    "staging",
    "information_schema",
    "pg_catalog",
    "temp",
    "system",
    "memory",
    "mindsift",
)


@dataclass(frozen=True)
class Corpus:
    """Paths only, so that it can be a stage's argument.

    Each of `post_parts` holds whole users, in order of `ordinal`, and each user's posts in time order.
    """

    name: str
    user_parts: tuple[Path, ...]
    post_parts: tuple[Path, ...]
    positive: str | None = "diagnosed"

    @property
    def ref(self) -> Ref:
        return Ref(Kind.CORPUS, self.name)

    def users(self) -> pa.Table:
        return read_parts(USERS, self.user_parts).sort_by("ordinal")

    def is_positive(self, users: pa.Table) -> NDArray[np.bool_]:
        return np.asarray(
            pc.equal(users["label"], pa.scalar(self.positive, pa.string())).fill_null(False), bool
        )

    def posts(self, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
        return (read_parts(CORPUS_POSTS, [part], columns) for part in self.post_parts)


def open_corpus(workspace: Contents, name: str) -> Corpus:
    shards, facts = (
        workspace.recorded(Kind.CORPUS, name),
        workspace.entry(Kind.CORPUS, name).know(CorpusFacts),
    )
    return Corpus(name, tuple(files_of(shards, USERS)), tuple(files_of(shards, CORPUS_POSTS)), facts.positive)


def check_corpus_name(run: Run, name: str, imported: bool = True) -> None:
    """A corpus's name is also its schema's, and DuckDB ignores case."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,62}", name):
        raise InputError(f"{name!r} cannot name a corpus: use a letter, then letters, digits, '_' and '-'")
    others = [corpus.lower() for corpus in run.manifest.of(Kind.CORPUS) if corpus != name]
    if name.lower() in (*_TAKEN_SCHEMAS, *others):
        raise InputError(f"{name!r} cannot name a corpus: the database already has such a schema")
    existing = run.manifest.of(Kind.CORPUS).get(name)
    if existing and (existing.know(CorpusFacts).imported is not None) != imported:
        origin = "built from dumps" if imported else "imported"
        raise InputError(
            f"{run.home}: the corpus {name} was {origin}, and would be lost; choose another --name"
        )


def record_corpus(
    run: Run,
    name: str,
    shards: Sequence[Shard],
    facts: CorpusFacts,
    keep: Sequence[Shard] = (),
    made_from: Sequence[Ref] = (),
) -> Corpus:
    withdrawn = run.record(Kind.CORPUS, name, shards, keep=keep, made_from=made_from, facts=facts)
    if outdated := [str(ref) for ref in withdrawn if ref.kind in (Kind.TREES, Kind.SCORES, Kind.MEASUREMENT)]:
        notify(f"{name} has changed, so these must be made again: {', '.join(outdated)}")
    return open_corpus(run, name)


def write_posts(
    out: Output, batches: Iterable[pa.Table | pa.RecordBatch], part_posts: int = PART_POSTS
) -> None:
    """Write posts that arrive in corpus order as parts that never split a user."""
    waiting = CORPUS_POSTS.schema.empty_table()
    for batch in batches:
        waiting = pa.concat_tables([waiting, conform(CORPUS_POSTS, batch)])
        if waiting.num_rows >= part_posts:
            last_user_starts = pc.index(waiting["user_id"], waiting["user_id"][-1]).as_py()
            out.write(CORPUS_POSTS, waiting.slice(0, last_user_starts))
            waiting = waiting.slice(last_user_starts)
    out.write(CORPUS_POSTS, waiting)
