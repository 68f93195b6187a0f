"""A DataFrame goes wherever a table's path does, as a file that lasts for the length of the call."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


@contextmanager
def frames_as_files(parameters: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    pandas = sys.modules.get("pandas")  # Whoever has a DataFrame has imported it.
    with TemporaryDirectory(prefix="mindsift-") as folder:

        def as_file(value: Any, name: str) -> Any:
            if isinstance(value, list | tuple):
                return [as_file(each, f"{name}-{number}") for number, each in enumerate(value, 1)]
            if not (pandas and isinstance(value, pandas.DataFrame)):
                return value
            named = [level for level in value.index.names if level is not None and level not in value.columns]
            table = (value.reset_index(named) if named else value).rename(columns=str)
            # A column of mixed objects, such as PRAW's, has no type in Parquet.
            mixed = {name: "str" for name, kind in table.dtypes.items() if kind == object}  # noqa: E721
            table.astype(mixed).to_parquet(path := Path(folder, f"{name}.parquet"), index=False)
            return path

        yield {name: as_file(value, name) for name, value in parameters.items()}
