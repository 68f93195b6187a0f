"""From the names and ids that a researcher has to the workspace's user_ids. Nothing here is stored."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from mindsift.data_contracts.corpus import ALIASES, USERS
from mindsift.tasks.dumps.key import read_key
from mindsift.tasks.errors import InputError
from mindsift.tasks.privacy import pseudonyms, within_study
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.shards import files_of, read_parts


def members_named(workspace: Contents, corpus: str, names: Sequence[str]) -> list[str | None]:
    """The user_id of each in the corpus, as an account, as the study's own id or as a donor's folder."""
    key, shards = read_key(workspace.home), workspace.recorded(Kind.CORPUS, corpus)
    known = {
        each: each for each in read_parts(USERS, files_of(shards, USERS), ["user_id"])["user_id"].to_pylist()
    }
    known |= {
        row["alias"]: row["user_id"] for row in read_parts(ALIASES, files_of(shards, ALIASES)).to_pylist()
    }
    accounts = pseudonyms(names, key)
    return [
        known.get(own) or known.get(account)
        for own, account in zip(within_study(accounts, corpus, key), accounts, strict=True)
    ]


def people_with_user_ids(
    workspace: Contents, path: str | None, corpus: str | None, columns: Sequence[str] | None
) -> pa.Table | None:
    """The researcher's list of people, with each one's user_id in the corpus; null if they are not in it."""
    if not path:
        return None
    from mindsift.tasks.corpora.people import AUTHOR, read_people
    from mindsift.tasks.dumps.export_roles import PEOPLE_ROLES

    corpora = list(workspace.manifest.of(Kind.CORPUS))
    if not corpus and len(corpora) != 1:
        raise InputError("--users needs --corpus, since a study's own ids mean something only in it")
    people, found = read_people(Path(path).expanduser(), PEOPLE_ROLES.choosing(columns))
    user_ids = members_named(workspace, corpus or corpora[0], people.pop(AUTHOR).tolist())
    if not any(user_ids):
        raise InputError(
            f"{path}: nobody in its column {found['author'][0]} is in the corpus; pass --column author=NAME"
        )
    people = people.rename(columns=lambda name: f"{name}_given" if name.lower() == "user_id" else name)
    return pa.Table.from_pandas(people.assign(user_id=user_ids), preserve_index=False)
