"""The `mindsift` command, made from the declarations in flows/."""

import atexit
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial, wraps
from typing import Annotated, Any

from typer import BadParameter, Exit, Option, Typer
from typer.core import TyperCommand, TyperGroup

import mindsift
from mindsift.flows.engine.command import Command, Group, all_commands
from mindsift.tasks.errors import InputError
from mindsift.tasks.startup import collect_less_often


class _CarefulCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # An option shown as NAME... reads `--model a b` as `--model a --model b`.
        greedy = {each.opts[0] for each in self.params if each.multiple and each.metavar == "NAME..."}
        words: list[str] = []
        for word in args:
            is_another = len(words) > 1 and words[-2] in greedy and not word.startswith("-")
            words += [words[-2], word] if is_another else [word]
        given = self.make_parser(ctx).parse_args(list(words))[2]
        for option in given:
            if given.count(option) > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                raise BadParameter(
                    "it is given more than once, but takes one value", ctx, param_hint=option.opts[0]
                )
        return super().parse_args(ctx, words)


class _CommandsByJob(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        commands = all_commands().values()
        for group in Group:
            names = [command.name for command in commands if command.group is group]
            with formatter.section(group.value):
                formatter.write_dl(
                    [(name.ljust(18), self.commands[name].get_short_help_str(99)) for name in names]
                )


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"mindsift {mindsift.__version__}")
        raise Exit


def _mindsift(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """A batch pipeline for research on mental health in social-media text. It diagnoses nobody."""


def build_app(commands: Iterable[Command[..., Any]]) -> Typer:
    plain: dict[str, Any] = {
        "add_completion": False,
        "pretty_exceptions_enable": False,
        "rich_markup_mode": None,
    }
    app = Typer(cls=_CommandsByJob, callback=_mindsift, no_args_is_help=True, **plain)
    for command in commands:
        app.command(command.name, cls=_CarefulCommand)(wraps(command.function)(partial(command)))
    return app


def main() -> None:
    status = 1

    # Registered first, so that it runs last. Native threads of Prefect's server can crash the
    # interpreter's teardown, which would turn a success into a failure.
    @atexit.register
    def leave() -> None:
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)

    collect_less_often()
    status = execute(sys.argv[1:])


def execute(arguments: list[str]) -> int:
    """Run a command and return its exit status."""
    try:
        build_app(all_commands().values())(arguments, prog_name="mindsift")
    except SystemExit as ending:
        return int(ending.code or 0)
    except Exception as error:
        if os.environ.get("MINDSIFT_DEBUG"):
            raise
        print(f"mindsift: {_explain(error)}", file=sys.stderr)
        return 1
    return 0


def _explain(error: Exception) -> str:
    if isinstance(error, InputError):
        return error.in_full or str(error)
    return f"{type(error).__name__}: {error}\nSet MINDSIFT_DEBUG=1 to see the traceback."
