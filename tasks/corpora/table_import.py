"""Bring a researcher's own tables of posts into the workspace as a corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa

from mindsift.data_contracts.corpus import CORPUS_POSTS, FUNNEL, POST_CELLS
from mindsift.data_contracts.posts import DELETED_LATER
from mindsift.sql import query
from mindsift.tasks.corpora import people as persons
from mindsift.tasks.corpora.corpus import PART_POSTS, write_posts
from mindsift.tasks.corpora.staging import Staged, TableImport
from mindsift.tasks.corpora.table_users import note_columns, read_list, write_users
from mindsift.tasks.dumps.duplicates import find_copies
from mindsift.tasks.dumps.exports import KEPT
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.dumps.owners import mask_owners
from mindsift.tasks.errors import InputError
from mindsift.tasks.privacy import pseudonyms, within_study
from mindsift.tasks.tables.roles import announce_roles
from mindsift.tasks.workspace.database import Connection, connect, create_table, parquet_of
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.shards import Output


@stage
def import_tables(out: Output, plan: TableImport) -> None:
    listed, of_people, roles = read_list(plan)
    with TemporaryDirectory(dir=out.home / "scratch") as folder:
        staged = Staged(out, plan, roles, file := Path(folder, "posts.parquet"))
        announce_roles(plan.roles, [*(export.found for export in staged.exports), of_people])
        if absent := [
            name
            for name in roles.others or ()
            if not any(f"_{name}" in each.found for each in staged.exports)
        ]:
            raise InputError(f"--keep {absent[0]}: no table of posts has a column of that name")
        out.meta |= {"owners": sorted(staged.owners), "columns": {}, "notes": []}
        with connect(out.home, [file]) as connection:
            people = _identify(out, plan, staged)
            drops = _choose_posts(connection, file, staged, people, plan)
            people = people.join(
                connection.sql(query("imports/people")).df().set_index("person"), how="inner"
            )
            people = (
                people[people["n_rows"] > 0].sort_values("lot").assign(ordinal=lambda rows: range(len(rows)))
            )
            if people.empty:
                raise InputError(f"{plan.source}: every row was dropped, as {', '.join(drops)}")
            write_users(out, connection, plan, people, listed, of_people)
            _write_posts(out, connection, people, list(roles.others or ()))
    source = mask_owners(plan.source, staged.owners, read_key(out.home))
    for reason, n in drops.items():
        out.drop(source, reason, n)
    posts = out.rows(CORPUS_POSTS)
    steps = [("read", len(staged.numbers), posts + drops.total(), 1), ("imported", len(people), posts, 2)]
    out.write(FUNNEL, [dict(zip(FUNNEL.schema.names, step, strict=True)) for step in steps])


def _identify(out: Output, plan: TableImport, staged: Staged) -> pd.DataFrame:
    """A row a person, by their number, without those who asked to be forgotten."""
    key, names = read_key(out.home), list(staged.numbers)
    folders = {account: folder for export in staged.exports for account, folder in export.aliases.items()}
    aliases = dict(zip(folders, within_study(pseudonyms(folders.values(), key), plan.name, key), strict=True))
    people = pd.DataFrame(
        {"name": names, "user_id": persons.user_ids_of(names, plan.name, key), "lot": persons.lots(names)}
    )
    people = people.assign(folder=people["name"].map(folders), alias=people["name"].map(aliases))
    return people[~(people["user_id"].isin(plan.forgotten) | people["alias"].isin(plan.forgotten))]


def _choose_posts(
    connection: Connection, file: Path, staged: Staged, people: pd.DataFrame, plan: TableImport
) -> Counter[str]:
    """Make `dump_rows`, and `dropped_rows` with each one's reason. Return all the drops."""
    connection.execute(f"create view given_rows as select *, 0 as tiebreak from {parquet_of([file])}")
    deleted = [
        {"kind": kind, "post_id": post_id} for export in staged.exports for kind, post_id in export.deleted
    ]
    connection.register("deleted_later", pa.Table.from_pylist(deleted, DELETED_LATER.schema))
    find_copies(connection, range(len(staged.exports)), b"")
    connection.register("kept_people", pa.table({"user_id": people.index.to_numpy(np.int64)}))
    create_table(connection, "dropped_rows", "imports/dropped", terms=plan.terms_pattern)
    drops = Counter(
        dict(connection.sql("select reason, count(*) from dropped_rows group by all order by all").fetchall())
    )
    return sum((export.drops for export in staged.exports), drops)


def _write_posts(out: Output, connection: Connection, people: pd.DataFrame, kept: Sequence[str]) -> None:
    connection.register("members", pa.table(people[["user_id", "ordinal"]].reset_index(names="person")))

    def batches() -> Iterator[pa.RecordBatch]:
        done, total = 0, people["n_posts"].sum()
        for batch in connection.sql(query("imports/posts")).to_arrow_reader(PART_POSTS):
            if kept:
                cells = pa.concat_arrays([batch[KEPT + name] for name in kept])
                by_row = np.arange(len(cells)).reshape(len(kept), -1).T.ravel()
                out.write(
                    POST_CELLS,
                    batch.append_column(
                        "cells", pa.FixedSizeListArray.from_arrays(cells.take(by_row), len(kept))
                    ),
                )
            out.progress(0.5 + 0.5 * (done := done + len(batch)) / total)
            yield batch

    write_posts(out, batches())
    if kept and out.rows(POST_CELLS):
        note_columns(out, connection, CORPUS_POSTS, POST_CELLS, kept)
