"""The Prefect server that a command uses when none is running."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn
from prefect.client.orchestration import get_client
from prefect.settings import PREFECT_API_URL, get_current_settings, temporary_settings

from mindsift.tasks.console import notify
from mindsift.tasks.errors import InputError


@contextmanager
def prefect_server() -> Iterator[None]:
    """Use the configured server, or else run one in a thread.

    Prefect's own temporary one is a subprocess, which imports everything again and outlives a killed command.
    """
    if address := get_current_settings().api.url:
        with get_client(sync_client=True) as client:
            unreachable = client.api_healthcheck()
        if not unreachable:
            yield
            return
        notify(f"No Prefect server answers at {address}; using a temporary one")
    from prefect.server.api.server import create_app

    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(
        uvicorn.Config(create_app(ephemeral=True, final=True), log_config=None, loop="asyncio")
    )
    # It stays up until the process ends, since Prefect sends its last events at exit.
    thread = Thread(target=server.run, args=([listener],), daemon=True)
    import_path = list(sys.path)
    thread.start()
    while not server.started:
        thread.join(0.02)
        if not thread.is_alive():
            raise InputError(f"{get_current_settings().home}: Prefect could not start on its database here")
    # Its migrations put the current folder first, where a script of the user's could pass for a library.
    sys.path[:] = import_path
    with temporary_settings({PREFECT_API_URL: f"http://127.0.0.1:{listener.getsockname()[1]}/api"}):
        yield
