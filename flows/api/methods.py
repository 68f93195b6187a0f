"""A method for each command. `make generated` spells them out for type checkers, in methods.pyi."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, get_args

from mindsift.flows.api.frames import frames_as_files
from mindsift.flows.engine.command import Command, all_commands
from mindsift.tasks.summary import Summary


class Methods:
    home: Path


def _method(command: Command[..., Any]) -> Callable[..., Any]:
    declared = command.signature.parameters
    own = [
        each.replace(annotation=get_args(each.annotation)[0])
        for each in declared.values()
        if each.name != "home"
    ]
    signature = inspect.Signature([inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD), *own])

    @wraps(command.function, assigned=())
    def method(*args: Any, **kwargs: Any) -> Any:
        given = signature.bind(*args, **kwargs).arguments
        home = given.pop("self").home
        with frames_as_files(given) as given:
            result = command(**given, **({"home": home} if "home" in declared else {}))
        if isinstance(result, Summary):
            import pandas as pd

            return pd.DataFrame(result.rows)
        return result

    method.__name__ = method.__qualname__ = command.name.replace("-", "_")
    helps = [f"{each.name}: {get_args(declared[each.name].annotation)[1].help}" for each in own]
    method.__doc__ = "\n".join([command.function.__doc__ or "", "", *helps])
    method.__signature__ = signature  # type: ignore[attr-defined]
    return method


for _each in map(_method, all_commands().values()):
    setattr(Methods, _each.__name__, _each)
