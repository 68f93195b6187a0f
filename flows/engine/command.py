"""A command is one function. Its signature gives the command line, the flow and the Python method.

Every command's file is imported for `--help`, so the function imports its stages when it is called.
"""

import inspect
import os
import pkgutil
import sys
from collections.abc import Callable
from enum import Enum
from functools import wraps
from importlib import import_module
from typing import Any, cast

import mindsift.flows
from mindsift.flows.engine.parameters import check_parameter
from mindsift.tasks.errors import InputError


class Group(Enum):
    """The headings of `--help`."""

    CORPORA = "Posts and corpora"
    SYMPTOMS = "Symptoms and groups"
    USERS = "User models"
    RANKING = "Ranking sentences"
    EDEQ = "Filling in the EDE-Q"
    WORKSPACE = "The workspace"


class Command[**P, T]:
    def __init__(
        self, function: Callable[P, T], group: Group, is_flow: Callable[[dict[str, Any]], bool] | None
    ) -> None:
        self.function, self.group, self.is_flow = function, group, is_flow
        self.name = function.__name__.strip("_").replace("_", "-")
        self.signature = inspect.signature(function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return self._run(self.checked(*args, **kwargs))
        except OSError as error:
            if not error.strerror or isinstance(error, BrokenPipeError):
                raise
            raise InputError(
                f"{error.filename}: {error.strerror}" if error.filename else error.strerror
            ) from error

    def _run(self, parameters: dict[str, Any]) -> T:
        if not (self.is_flow and self.is_flow(parameters)):
            return cast(Callable[..., T], self.function)(**parameters)
        # A failure is reported once, by the caller, without Prefect's traceback.
        os.environ.setdefault("PREFECT_LOGGING_LEVEL", "CRITICAL")
        os.environ.setdefault("PREFECT_LOGGING_INTERNAL_LEVEL", "CRITICAL")
        if not parameters.get("scheduler"):
            from mindsift.tasks.workspace.worker_start import preload_workers

            preload_workers()
        from mindsift.flows.engine.server import prefect_server

        with prefect_server():
            return self.as_flow()(**parameters)

    def as_flow(self) -> Callable[..., T]:
        from mindsift.flows.engine.runtime import make_flow

        @wraps(self.function)
        def body(*args: Any, **kwargs: Any) -> T:
            return cast(Callable[..., T], self.function)(**self.checked(*args, **kwargs))

        return make_flow(self.name, body)

    def checked(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """Every parameter in its declared type and range, whichever interface it came through."""
        given = self.signature.bind(*args, **kwargs)
        given.apply_defaults()
        return {
            name: check_parameter(self.signature.parameters[name], value)
            for name, value in given.arguments.items()
        }


_COMMANDS: dict[str, Command[..., Any]] = {}


def command[**P, T](group: Group) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Declare a command that runs without Prefect."""
    return lambda function: _declare(Command(function, group, None))


def flow[**P, T](
    group: Group, when: Callable[[dict[str, Any]], bool] = lambda _: True
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Declare a command that runs as a Prefect flow: always, or `when` its parameters call for one."""
    return lambda function: _declare(Command(function, group, when))


def _declare[**P, T](declared: Command[P, T]) -> Callable[P, T]:
    _COMMANDS[declared.name] = declared
    # Prefect imports a deployment's function, and must find a flow. Nobody else should wait for Prefect.
    return declared.as_flow() if declared.is_flow and "prefect" in sys.modules else declared


def all_commands() -> dict[str, Command[..., Any]]:
    for module in pkgutil.iter_modules(mindsift.flows.__path__):
        if not module.ispkg:
            import_module(f"mindsift.flows.{module.name}")
    return dict(sorted(_COMMANDS.items()))
