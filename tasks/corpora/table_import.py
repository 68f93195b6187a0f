"""Bring a researcher's own tables of posts into the workspace as a corpus."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.dataset import dataset
from pyarrow.fs import LocalFileSystem

from mindsift.data_contracts.contract import TEXT
from mindsift.data_contracts.corpus import CORPUS_POSTS, FUNNEL, POST_CELLS
from mindsift.data_contracts.posts import DELETED_LATER
from mindsift.sql import query
from mindsift.tasks.ahead import ahead
from mindsift.tasks.corpora import people as persons
from mindsift.tasks.corpora.staging import Staged, TableImport
from mindsift.tasks.corpora.table_users import note_columns, read_list, write_users
from mindsift.tasks.dumps.duplicates import find_copies
from mindsift.tasks.dumps.exports import KEPT
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.dumps.owners import mask_owners
from mindsift.tasks.errors import InputError
from mindsift.tasks.privacy import pseudonyms, within_study
from mindsift.tasks.tables.roles import announce_roles
from mindsift.tasks.workspace.database import Connection, connect, create_table
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.shards import Output


@stage
def import_tables(out: Output, plan: TableImport) -> None:
    listed, of_people, roles = read_list(plan)
    with TemporaryDirectory(dir=out.home / "scratch") as folder:
        staged = Staged(out, plan, roles, Path(folder))
        announce_roles(plan.roles, [*(export.found for export in staged.exports), of_people])
        if absent := [
            name
            for name in roles.others or ()
            if not any(f"_{name}" in each.found for each in staged.exports)
        ]:
            raise InputError(f"--keep {absent[0]}: no table of posts has a column of that name")
        out.meta |= {"owners": sorted(staged.owners), "columns": {}, "notes": []}
        with connect(out.home, staged.files) as connection:
            people = _identify(out, plan, staged)
            drops = _choose_posts(connection, staged, people, plan)
            people = people.join(
                connection.sql(query("imports/people")).df().set_index("person"), how="inner"
            )
            people = (
                people[people["n_rows"] > 0].sort_values("lot").assign(ordinal=lambda rows: range(len(rows)))
            )
            if people.empty:
                raise InputError(f"{plan.source}: every row was dropped, as {', '.join(drops)}")
            write_users(out, connection, plan, people, listed, of_people)
            _write_posts(out, connection, staged, people, list(roles.others or ()))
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
        {"name": names, "user_id": persons.user_ids_of(names, plan.name, key), "lot": staged.lots}
    )
    people = people.assign(folder=people["name"].map(folders), alias=people["name"].map(aliases))
    return people[~(people["user_id"].isin(plan.forgotten) | people["alias"].isin(plan.forgotten))]


def _choose_posts(
    connection: Connection, staged: Staged, people: pd.DataFrame, plan: TableImport
) -> Counter[str]:
    """Make `dump_rows`, and `dropped_rows` with each one's reason. Return all the drops."""
    connection.register(
        "staged",
        dataset(list(map(str, staged.files)), format="ipc", filesystem=LocalFileSystem(use_mmap=True)),
    )
    connection.execute("create view given_rows as select *, 0 as tiebreak from staged")
    deleted = [
        {"kind": kind, "post_id": post_id} for export in staged.exports for kind, post_id in export.deleted
    ]
    connection.register("deleted_later", pa.Table.from_pylist(deleted, DELETED_LATER.schema))
    find_copies(connection, range(len(staged.exports)), b"")
    forgotten = np.setdiff1d(np.arange(len(staged.numbers)), people.index).tolist()
    create_table(connection, "dropped_rows", "imports/dropped", forgotten=forgotten, terms=plan.terms_pattern)
    drops = Counter(
        dict(connection.sql("select reason, count(*) from dropped_rows group by all order by all").fetchall())
    )
    return sum((export.drops for export in staged.exports), drops)


def _write_posts(
    out: Output, connection: Connection, staged: Staged, people: pd.DataFrame, kept: Sequence[str]
) -> None:
    """Posts without a time stay in the order of their files."""
    everyone = people.reindex(range(len(staged.numbers)))
    user_ids, ordinals = (
        pa.array(everyone["user_id"], TEXT),
        everyone["ordinal"].fillna(-1).to_numpy(np.int64),
    )
    is_kept = np.ones(staged.rows, bool)
    is_kept[connection.sql("select row from dropped_rows").fetchnumpy()["row"]] = False
    renamed = connection.sql("select row, post_id from own_ids").to_arrow_table().combine_chunks()
    new_ids = np.full(staged.rows, -1, np.int32)
    new_ids[renamed["row"].to_numpy()] = np.arange(len(renamed))

    def in_order(file: Path) -> pa.Table:
        with pa.OSFile(str(file)) as stream:
            posts = pa.ipc.open_file(stream).read_all().combine_chunks()
        keys = pa.table({"ordinal": ordinals[posts["user_id"].to_numpy()], "time": posts["created_at"]})
        order = pc.sort_indices(keys, [("ordinal", "ascending"), ("time", "ascending")]).to_numpy()
        posts = posts.take(order[is_kept[posts["row"].to_numpy()[order]]])
        places = new_ids[posts["row"].to_numpy()]
        post_ids = pc.coalesce(renamed["post_id"].take(pa.array(places, mask=places < 0)), posts["post_id"])
        others = posts.drop_columns(["user_id", "post_id"])
        return others.append_column("user_id", user_ids.take(posts["user_id"])).append_column(
            "post_id", post_ids
        )

    for done, posts in enumerate(ahead(map(in_order, staged.files)), 1):
        out.write(CORPUS_POSTS, posts)
        if kept and len(posts):
            cells = pa.concat_arrays([posts[KEPT + name].combine_chunks() for name in kept])
            by_row = cells.take(np.arange(len(cells)).reshape(len(kept), -1).T.ravel())
            out.write(
                POST_CELLS, posts.append_column("cells", pa.FixedSizeListArray.from_arrays(by_row, len(kept)))
            )
        out.progress(0.5 + 0.5 * done / len(staged.files))
    if kept and out.rows(POST_CELLS):
        note_columns(out, connection, CORPUS_POSTS, POST_CELLS, kept)
