"""A sentence pool, copied into the workspace as Parquet parts of bounded size, and cut into slices."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from mindsift.data_contracts.ranking import SENTENCES
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import COMPRESSED_SUFFIXES, find_files
from mindsift.tasks.privacy import mask_mentions
from mindsift.tasks.ranking.pool_formats import is_pool_file, read_pool
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.runner import Runner
from mindsift.tasks.workspace.shards import Output, Shard, files_of, read_parts

SLICE_ROWS = (1024, 262_144)  # The least worth a job, and the most that a worker holds.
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

    def slices(self, rows: NDArray[np.int64] | None = None) -> list[Slice]:
        """The whole pool, or these ascending rows of it, in order, cut into jobs."""
        total = self.n_sentences if rows is None else len(rows)
        # A power of two, so that adding a file seldom moves the cuts in the others.
        size = int(np.clip(1 << (total // _SLICES).bit_length(), *SLICE_ROWS))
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


def find_pool(patterns: Iterable[str | Path]) -> list[Path]:
    return find_files(patterns, is_pool_file, "sentence pool")


def split_pool(run: Runner, patterns: Iterable[str | Path]) -> Pool:
    """Read the pool in these files, folders or globs."""
    files = find_pool(patterns)
    pool = Pool(run.map([split_pool_file(*named) for named in zip(files, _names(files), strict=True)]))
    if not pool.n_sentences:
        raise InputError(
            f"{', '.join(map(str, files[:3])) or 'the pool'}: no sentence has a doc_id and a text"
        )
    return pool


@stage
def split_pool_file(out: Output, path: Path, name: str) -> None:
    for block in read_pool(path, name):
        doc_ids, texts = (pc.utf8_trim_whitespace(column).fill_null("") for column in block.columns)
        has_text = pc.not_equal(texts, "")
        usable = pa.table({"doc_id": doc_ids, "text": texts}).filter(
            pc.and_(has_text, pc.not_equal(doc_ids, ""))
        )
        n_texts = has_text.combine_chunks().true_count
        out.drop(path, "no text", len(block) - n_texts)
        out.drop(path, "no doc_id", n_texts - len(usable))
        out.write(SENTENCES, {"doc_id": usable["doc_id"], "text": mask_mentions(usable["text"].to_pylist())})


def _names(files: Sequence[Path]) -> list[str]:
    """What the ids of a plain file's lines start with: its stem, or as much of its path as tells it apart."""
    stems = [(Path(file.stem) if file.suffix.lower() in COMPRESSED_SUFFIXES else file).stem for file in files]
    uses, root = Counter(stems), os.path.commonpath(files or [Path()])
    return [
        stem if uses[stem] == 1 else file.relative_to(root).as_posix()
        for file, stem in zip(files, stems, strict=True)
    ]
