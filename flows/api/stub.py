"""Print methods.pyi."""

import inspect
from typing import Any, get_args, get_origin

from mindsift.flows.api.methods import Methods
from mindsift.flows.engine.command import all_commands

_HEAD = """\
# Written by `make generated`, from the commands in flows/.
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Literal

from pandas import DataFrame

type _Text = str | PathLike[str]
type _Table = _Text | DataFrame
type _Names = list[str]

class Methods:
    home: Path
"""
_TABLES = ("dumps", "path", "users", "pool", "qrels", "answers", "sheets", "file")
_RESULTS = {"list[str]": "_Names", "mindsift.tasks.summary.Summary": "DataFrame", "pathlib.Path": "Path"}


def stub() -> str:
    lines = []
    for name, command in all_commands().items():
        if name == "sql":  # Workspace has its own.
            continue
        method = getattr(Methods, name.replace("-", "_"))
        _, *parameters = inspect.signature(method).parameters.values()
        spelled = [
            f"{each.name}: {_accepted(each.annotation, each.name in _TABLES)}"
            + ("" if each.default is each.empty else f" = {each.default!r}")
            for each in parameters
        ]
        result = inspect.formatannotation(command.signature.return_annotation).replace("._local", "")
        lines.append(
            f"    def {method.__name__}(self, {', '.join(spelled)}) -> {_RESULTS.get(result, result)}: ..."
        )
    return _HEAD + "\n".join(lines)


def _accepted(kind: Any, is_table: bool) -> str:
    if type(None) in get_args(kind):
        return f"{_accepted(get_args(kind)[0], is_table)} | None"
    if get_origin(kind) is list:
        return "{0} | Iterable[{0}]".format(_accepted(get_args(kind)[0], is_table))
    return ("_Table" if is_table else "_Text") if kind is str else inspect.formatannotation(kind)


if __name__ == "__main__":
    print(stub())
