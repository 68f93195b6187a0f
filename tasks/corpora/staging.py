"""The posts of a table on their way into a corpus: cleaned, and waiting in a scratch file to be sorted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from mindsift.data_contracts.contract import TIME
from mindsift.data_contracts.posts import KIND
from mindsift.tasks.dumps.clean import public_names
from mindsift.tasks.dumps.exports import KEPT, open_exports
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.dumps.owners import OWNER_ROWS, find_owners
from mindsift.tasks.errors import InputError
from mindsift.tasks.privacy import pseudonyms
from mindsift.tasks.tables.roles import Roles
from mindsift.tasks.workspace.shards import Output, in_parts

_PART_BYTES = 32 << 20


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
    """The posts, in a scratch file and by person number. Names never leave memory."""

    def __init__(self, out: Output, plan: TableImport, roles: Roles, file: Path) -> None:
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        self.exports = open_exports(plan.files, roles)
        self.owners: set[str] = set()
        self._out, self._key = out, read_key(out.home)
        writer = None
        for part in in_parts(self._tables(), _PART_BYTES):
            part = self._staged(part)
            writer = writer or pq.ParquetWriter(
                file, part.schema, compression="none", use_dictionary=False, write_statistics=["dump"]
            )
            writer.write_table(part)
        if not writer:
            drops = sum((export.drops for export in self.exports), Counter())
            raise InputError(f"{plan.source}: every row was dropped, as {', '.join(drops)}")
        writer.close()

    def _tables(self) -> Iterator[pa.Table]:
        for number, export in enumerate(self.exports):
            authors: list[str] = []
            for table in export.tables():
                authors += table["author"][: OWNER_ROWS - len(authors)].to_pylist()
                yield table.append_column("dump", pa.repeat(number, len(table)))
            self.owners |= find_owners(
                str(export.path), pseudonyms(authors, self._key), self._key, export.aliases.values()
            )
            self._out.progress(0.5 * (number + 1) / len(self.exports))

    def _staged(self, posts: pa.Table) -> pa.Table:
        authors, subreddits = (
            posts[name].combine_chunks().dictionary_encode() for name in ("author", "subreddit")
        )
        numbers = np.fromiter(map(self.numbers.__getitem__, authors.dictionary.to_pylist()), np.int64)
        columns = {
            "user_id": numbers[authors.indices],
            "kind": pa.array(KIND.values).take(posts["is_submission"].combine_chunks()),
            "subreddit": public_names(subreddits.dictionary, self._key).take(subreddits.indices),
            "created_at": pc.multiply(posts["seconds"].cast(pa.int64()), 1_000_000).cast(TIME),
        }
        kept = [name for name in posts.column_names if name.startswith(KEPT)]
        return pa.table(
            columns
            | {name: posts[name] for name in ("dump", "row", "post_id", "text", "label", "split", *kept)}
        )
