"""The commands as methods, for notebooks and scripts."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from mindsift.flows.api.frames import frames_as_files
from mindsift.flows.api.methods import Methods
from mindsift.tasks.access import read_workspace
from mindsift.tasks.corpora.own_ids import people_with_user_ids
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.ad_hoc import answering
from mindsift.tasks.workspace.manifest import find_home

if TYPE_CHECKING:
    import pandas as pd


class Workspace(Methods):
    """The workspace in a folder, or in MINDSIFT_HOME, or in ./workspace. It is made when first written to."""

    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        if home is not None and not os.fspath(home).strip():
            raise InputError("the workspace's folder is empty; is a variable unset?")
        self.home = find_home(None if home is None else os.fspath(home))

    def __repr__(self) -> str:
        return f"Workspace({str(self.home)!r})"

    def sql(
        self,
        query: str,
        users: str | os.PathLike[str] | pd.DataFrame | None = None,
        corpus: str | None = None,
        column: str | Sequence[str] | None = None,
    ) -> pd.DataFrame:
        """The result of a DuckDB query. Your list of `users` is there as `people`, with their user_ids."""
        workspace = read_workspace(self.home)
        with frames_as_files({"users": users}) as given:
            columns = [column] if isinstance(column, str) else column
            people = people_with_user_ids(workspace, given["users"], corpus, columns)
        with answering(workspace, query, people) as connection:
            return connection.df()
