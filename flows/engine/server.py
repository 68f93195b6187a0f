"""The Prefect server of a command: the one that PREFECT_API_URL names, or else a temporary one."""

import os
import re
import socket
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import copy_context
from functools import cache
from pathlib import Path
from threading import Thread

import prefect
import uvicorn
from filelock import FileLock
from prefect.client.orchestration import get_client
from prefect.settings import (
    PREFECT_API_URL,
    PREFECT_SERVER_DATABASE_CONNECTION_URL,
    get_current_settings,
    temporary_settings,
)

from mindsift.tasks.console import notify
from mindsift.tasks.errors import InputError

DATABASE_VARIABLE = "PREFECT_SERVER_DATABASE_CONNECTION_URL"


@contextmanager
def prefect_server() -> Iterator[None]:
    """Only the environment counts. A profile or a prefect.toml may be left from another project."""
    address = os.environ.get("PREFECT_API_URL")
    with temporary_settings({PREFECT_API_URL: address if address and _answers(address) else _start_own()}):
        yield


def _answers(address: str) -> bool:
    with temporary_settings({PREFECT_API_URL: address}), get_client(sync_client=True) as client:
        answers = not client.api_healthcheck()
    shown = re.sub(r"//[^/]*@", "//", address)
    notify(
        f"Using the Prefect server at {shown}"
        if answers
        else f"No Prefect server answers at {shown}; using a temporary one"
    )
    return answers


@cache
def _start_own() -> str:
    """In a thread. Prefect's own is a subprocess, which imports everything again and outlives a kill."""
    from prefect.server.api.server import create_app

    listener, import_path = socket.create_server(("127.0.0.1", 0)), list(sys.path)
    with history_database() as url, temporary_settings({PREFECT_SERVER_DATABASE_CONNECTION_URL: url}):
        app = create_app(ephemeral=True, final=True)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, loop="asyncio"))
        # It stays up until the process ends, since Prefect sends its last events at exit.
        thread = Thread(target=copy_context().run, args=(server.run, [listener]), daemon=True)
        thread.start()
        while not server.started:
            thread.join(0.02)
            if not thread.is_alive():
                raise InputError(
                    f"{get_current_settings().home}: Prefect could not start on its database here"
                )
    # Its migrations put the current folder first, where a script of the user's could pass for a library.
    sys.path[:] = import_path
    return f"http://127.0.0.1:{listener.getsockname()[1]}/api"


@contextmanager
def history_database() -> Iterator[str]:
    """The address of Prefect's database. Start the server in this block, so that migrations take turns."""
    home = get_current_settings().home
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(home / "mindsift.lock"):
        file = home / "prefect.db"
        if _is_from_a_newer_prefect(file):
            file = home / f"prefect-{prefect.__version__}.db"
        named = os.environ.get(DATABASE_VARIABLE) or os.environ.get("PREFECT_API_DATABASE_CONNECTION_URL")
        yield named or f"sqlite+aiosqlite:///{file}"


def _is_from_a_newer_prefect(file: Path) -> bool:
    migrations = Path(prefect.__file__).parent.glob("server/database/_migrations/versions/sqlite/*.py")
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(file)) as database:
        for (revision,) in database.execute("select version_num from alembic_version"):
            return not any(revision.encode() in migration.read_bytes() for migration in migrations)
    return False
