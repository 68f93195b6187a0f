"""The commands as methods, for notebooks and scripts."""

import os
from typing import TYPE_CHECKING

from mindsift.flows.api.methods import Methods
from mindsift.tasks.access import read_workspace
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

    def sql(self, query: str) -> pd.DataFrame:
        """The result of a DuckDB query on the workspace's tables."""
        with answering(read_workspace(self.home), query) as connection:
            return connection.df()
