"""The `users` of an imported table: their labels and splits, and the columns of --users."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from mindsift.data_contracts.contract import TEXT, Contract
from mindsift.data_contracts.corpus import ALIASES, USER_CELLS, USERS
from mindsift.sql import query
from mindsift.tasks.corpora import people as persons
from mindsift.tasks.corpora.staging import TableImport
from mindsift.tasks.dumps.export_roles import PEOPLE_ROLES
from mindsift.tasks.errors import InputError
from mindsift.tasks.privacy import mask_mentions
from mindsift.tasks.tables.roles import NONE, Found, Roles, column_key
from mindsift.tasks.workspace.database import Connection, add_view
from mindsift.tasks.workspace.shards import Output


def read_list(plan: TableImport) -> tuple[pd.DataFrame | None, Found, Roles]:
    """The --users table, its columns, and the roles that it leaves to the tables of posts."""
    if not plan.people:
        return None, {}, plan.roles
    chosen = {
        role: [name for name in names if role != "author" or name.lower() != NONE]
        for role, names in (plan.roles.chosen or {}).items()
    }
    listed, found = persons.read_people(plan.people, replace(PEOPLE_ROLES, chosen=chosen))
    for role in ("label", "split"):
        asked = set(map(column_key, chosen.get(role, ())))
        if role in found and asked and column_key(found[role][0]) not in asked:
            del found[role]  # The column that was asked for is among the posts'.
    usual = {role: names for role, names in plan.roles.usual.items() if role == "author" or role not in found}
    return listed, found, replace(plan.roles, usual=usual)


def write_users(
    out: Output,
    connection: Connection,
    plan: TableImport,
    people: pd.DataFrame,
    listed: pd.DataFrame | None,
    found: Found,
) -> None:
    for role in ("label", "split"):
        if people[f"{role}_varies"].any():
            raise InputError(
                f"{plan.source}: one person's posts have different values of {role}, which is a person's; "
                f"pass --column {role}=none, and --keep the column if it describes the posts"
            )
    if listed is not None:
        own = _join_list(out, plan, people, listed, found)
        people = people.assign(**{role: own[found[role][0]] for role in ("label", "split") if role in found})
        ours = {
            *found["author"],
            *found.get("split", ()),
            *(name for name in found.get("label", ()) if column_key(name) == "label"),
        }
        names = [name for name in own if name not in ours and name != persons.AUTHOR]
        if hidden := list(filter(persons.is_identifying, names)):
            out.meta["notes"].append(f"Not stored, since they may name a person: {', '.join(hidden)}.")
        if names := [name for name in names if name not in hidden]:
            cells = [
                [mask_mentions([cell])[0] if isinstance(cell, str) else None for cell in row]
                for row in own[names].to_numpy()
            ]
            out.write(USER_CELLS, {"user_id": people["user_id"], "cells": pa.array(cells, pa.list_(TEXT))})
            note_columns(out, connection, USERS, USER_CELLS, names)
    labels = persons.one_spelling(people["label"].astype("str"))
    splits = persons.settle_splits(
        people["split"].astype("str"), people["lot"], str(plan.people if "split" in found else plan.source)
    )
    out.meta["positive"] = persons.choose_positive(labels.dropna().tolist(), plan.positive, plan.source)
    out.write(USERS, people[["user_id", "n_posts", "ordinal"]].assign(label=labels, split=splits))
    out.write(ALIASES, people[["user_id", "alias"]].dropna())


def _join_list(
    out: Output, plan: TableImport, people: pd.DataFrame, listed: pd.DataFrame, found: Found
) -> pd.DataFrame:
    """The list's row for each of the people; blank if it has none."""
    if plan.people in plan.files:  # It holds their posts too, and only what never varies describes a person.
        steady = listed.groupby(persons.AUTHOR).nunique().le(1).all() | listed.columns.drop(
            persons.AUTHOR
        ).isin([name for names in found.values() for name in names])
        listed = listed.drop(columns=steady.index[~steady])
    listed = listed.drop_duplicates(listed.columns.drop(found["author"]))
    if len(repeated := listed.index[listed.duplicated(persons.AUTHOR)]):
        raise InputError(
            f"{plan.people}, row {repeated[0]}: an earlier row says something else of this person"
        )
    listed = listed.set_index(persons.AUTHOR)
    names = people["name"].where(people["name"].isin(listed.index), people["folder"])
    if not (matched := int(names.isin(listed.index).sum())):
        raise InputError(
            f"{plan.people}: nobody in its column {found['author'][0]} wrote any of the posts; "
            "name the right one with --column author=NAME"
        )
    if matched < max(len(people), len(listed)):
        out.meta["notes"].append(
            f"Writers who are not in --users: {len(people) - matched:,}. "
            f"People there without a post: {len(listed) - matched:,}."
        )
    return listed.reindex(names).set_axis(people.index)


def note_columns(
    out: Output, connection: Connection, table: Contract, cells: Contract, names: Sequence[str]
) -> None:
    add_view(connection, "own_cells", cells, out.files(cells))
    kinds = [kind for (kind,) in connection.sql(query("imports/column_types")).fetchall()]
    names = [f"{name}_given" if name.lower() in table.schema.names else name for name in names]
    out.meta["columns"][table.name] = list(zip(names, kinds, strict=True))
