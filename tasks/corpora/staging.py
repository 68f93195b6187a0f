"""The posts of a table on their way into a corpus: cleaned, and waiting in scratch files to be sorted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.contract import TIME
from mindsift.data_contracts.posts import KIND
from mindsift.tasks.ahead import ahead
from mindsift.tasks.corpora.people import LOTS, lots
from mindsift.tasks.dumps.clean import public_names
from mindsift.tasks.dumps.exports import KEPT, open_exports
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.dumps.owners import OWNER_ROWS, find_owners
from mindsift.tasks.errors import InputError
from mindsift.tasks.privacy import pseudonyms
from mindsift.tasks.tables.roles import Roles
from mindsift.tasks.workspace.shards import Output, in_parts

_PART_BYTES, _FILE_BYTES, _MOST_FILES = 64 << 20, 48 << 20, 500
_UNPACKING = 4  # about how much larger a compressed or typed file is in memory


@dataclass(frozen=True)
class TableImport:
    source: str
    name: str
    files: Sequence[Path]
    people: Path | None
    roles: Roles
    positive: str | None
    terms_pattern: str | None
    forgotten: Sequence[str]


class Staged:
    """Each scratch file has the posts of a range of lots, and is small enough to sort in memory.

    A post's `user_id` is its writer's number, and its `row` counts through all the files.
    Names stay in memory.
    """

    def __init__(self, out: Output, plan: TableImport, roles: Roles, folder: Path) -> None:
        self.exports = open_exports(plan.files, roles)
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        self.lots = np.empty(0, np.int64)
        self.rows = 0
        self.owners: set[str] = set()
        self._out, self._key = out, read_key(out.home)
        size = sum(file.stat().st_size * (1 if file.suffix == ".csv" else _UNPACKING) for file in plan.files)
        self.files = [
            folder / f"{number}.arrow" for number in range(min(size // _FILE_BYTES + 1, _MOST_FILES))
        ]
        with ExitStack() as stack:
            writers: list[pa.RecordBatchFileWriter] = []
            for part in map(self._numbered, ahead(in_parts(self._tables(), _PART_BYTES))):
                writers = writers or [
                    stack.enter_context(pa.ipc.new_file(str(file), part.schema)) for file in self.files
                ]
                places = self.lots[part["user_id"].to_numpy()] // -(-LOTS // len(writers))
                part, sizes = (
                    part.take(np.argsort(places.astype(np.int16), kind="stable")),
                    np.bincount(places),
                )
                for writer, length, end in zip(writers, sizes, sizes.cumsum(), strict=False):
                    writer.write(part[end - length : end])
        if not self.rows:
            drops = sum((export.drops for export in self.exports), Counter())
            raise InputError(f"{plan.source}: every row was dropped, as {', '.join(drops)}")

    def _tables(self) -> Iterator[pa.Table]:
        for number, export in enumerate(self.exports):
            authors: list[str] = []
            for table in export.tables():
                authors += table["author"][: OWNER_ROWS - len(authors)].to_pylist()
                yield table.append_column("dump", pa.repeat(pa.scalar(number, pa.int32()), len(table)))
            self.owners |= find_owners(
                str(export.path), pseudonyms(authors, self._key), self._key, export.aliases.values()
            )
            self._out.progress(0.5 * (number + 1) / len(self.exports))

    def _numbered(self, posts: pa.Table) -> pa.Table:
        authors, subreddits = (
            posts[name].combine_chunks().dictionary_encode() for name in ("author", "subreddit")
        )
        numbers = np.fromiter(map(self.numbers.__getitem__, authors.dictionary.to_pylist()), np.int64)
        newcomers = authors.dictionary.filter(numbers >= len(self.lots)).to_pylist()
        self.lots = np.append(self.lots, np.array(lots(newcomers), np.int64))
        self.rows += len(posts)
        columns = {
            "user_id": numbers[authors.indices],
            "row": pa.arange(self.rows - len(posts), self.rows),
            "kind": pa.array(KIND.values).take(posts["is_submission"].combine_chunks()),
            "subreddit": public_names(subreddits.dictionary, self._key).take(subreddits.indices),
            "created_at": pc.multiply(posts["seconds"].cast(pa.int64()), 1_000_000).cast(TIME),
        }
        kept = [name for name in posts.column_names if name.startswith(KEPT)]
        others = ("dump", "post_id", "text", "label", "split", *kept)
        return pa.table(columns | {name: posts[name].combine_chunks() for name in others})
