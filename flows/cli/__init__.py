"""The `mindsift` command. Each module of this package with a Typer `app` adds its subject's commands."""

import atexit
import os
import pkgutil
import sys
from contextlib import suppress
from importlib import import_module

from typer import Typer

from mindsift.tasks.errors import InputError
from mindsift.tasks.startup import collect_less_often


def build_app() -> Typer:
    app = Typer(
        help="A batch pipeline for research on mental health in social-media text. It diagnoses nobody.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in pkgutil.iter_modules(__path__):
        if commands := getattr(import_module(f"{__name__}.{module.name}"), "app", None):
            app.add_typer(commands)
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
        build_app()(arguments, prog_name="mindsift")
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
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"{type(error).__name__}: {error}\nSet MINDSIFT_DEBUG=1 to see the traceback."
