"""`mindsift serve`: a Prefect server, a work pool, the deployments and a worker, on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import yaml

from mindsift.flows.engine.command import all_commands
from mindsift.flows.engine.server import DATABASE_VARIABLE, history_database
from mindsift.tasks.access import make_private
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import reading
from mindsift.tasks.workspace.manifest import find_home, load_manifest

DEPLOYMENTS = Path(__file__).parents[1] / "prefect.yaml"
WORK_POOL = "mindsift"
_START_SECONDS = 300


def serve_deployments(
    port: int, data: Mapping[str, str | None], file: str | None, folder: str | None
) -> None:
    home = find_home(folder)
    load_manifest(home)
    deployments = with_schedules(Path(file) if file else DEPLOYMENTS, data)
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        raise InputError(f"port {port} is in use; choose another with --port") from None
    # Prefect runs each flow in the folder that it was deployed from.
    folder_of_runs = home / "serve"
    make_private(home)
    folder_of_runs.mkdir(exist_ok=True)
    (folder_of_runs / "prefect.yaml").write_text(deployments)
    address = f"http://127.0.0.1:{port}"
    os.environ.update(MINDSIFT_HOME=str(home), PREFECT_API_URL=f"{address}/api", PREFECT_UI_API_URL="/api")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as running:
        with history_database() as database:
            os.environ[DATABASE_VARIABLE] = database
            start = ("server", "start", "--host", "127.0.0.1", "--port", str(port))
            server = running.enter_context(_prefect(folder_of_runs, *start))
            _wait_until_up(server, address, folder_of_runs)
        _prepare_work_pool(f"{address}/api")
        with _prefect(folder_of_runs, "deploy", "--all") as deploy:
            if deploy.wait():
                raise InputError(f"deploying failed; see {folder_of_runs / 'deploy.log'}")
        with _prefect(folder_of_runs, "worker", "start", "--pool", WORK_POOL, "--limit", "1") as worker:
            print(
                f"Serving {home} at {address}, with logs in {folder_of_runs}. Ctrl-C stops it. Try:\n"
                f"  PREFECT_API_URL={address}/api prefect deployment run build-rsdd/default "
                """-p dumps='["/data/reddit"]'""",
                flush=True,
            )
            while server.poll() is None and worker.poll() is None:
                time.sleep(1)
            raise InputError(f"Prefect's server or worker stopped; see the logs in {folder_of_runs}")


def with_schedules(file: Path, data: Mapping[str, str | None]) -> str:
    """The file's deployments, with a schedule turned on if it is given data, and a default for each flow."""
    try:
        with reading(file):
            project = yaml.safe_load(file.read_bytes())
        listed = {(each["entrypoint"], each["name"]) for each in project["deployments"]}
        scheduled = [deployment for deployment in project["deployments"] if deployment.get("schedules")]
    except yaml.YAMLError, TypeError, KeyError, AttributeError:
        raise InputError(f"{file}: this is not a prefect.yaml with a list of deployments") from None
    for deployment in scheduled:
        for parameter, path in data.items():
            if path and parameter in deployment.get("parameters", {}):
                if not Path(path).expanduser().exists():
                    raise InputError(f"{path}: no such file or folder")
                deployment["parameters"][parameter] = [str(Path(path).expanduser().resolve())]
                for schedule in deployment["schedules"]:
                    schedule["active"] = True
    for function in (command.function for command in all_commands().values() if command.is_flow):
        entrypoint = f"{function.__module__}.{function.__name__}"
        if (entrypoint, "default") not in listed:
            # The flow checks its own parameters, and takes one value for a list.
            default = {"name": "default", "work_pool": {"name": WORK_POOL}, "enforce_parameter_schema": False}
            project["deployments"].append(default | {"entrypoint": entrypoint})
    return yaml.safe_dump(project, sort_keys=False)


def _prepare_work_pool(api: str) -> None:
    """Create the pool, and drop what an earlier `serve` left queued: it may be another workspace's data."""
    from prefect.client.orchestration import get_client
    from prefect.client.schemas import StateType, actions, filters
    from prefect.settings import PREFECT_API_URL, temporary_settings
    from prefect.workers.process import ProcessWorker

    template = ProcessWorker.get_default_base_job_template()
    in_pool = filters.WorkPoolFilter(name=filters.WorkPoolFilterName(any_=[WORK_POOL]))
    waiting = filters.FlowRunFilterStateType(any_=[StateType.SCHEDULED])
    queued = filters.FlowRunFilter(state=filters.FlowRunFilterState(type=waiting))
    with temporary_settings({PREFECT_API_URL: api}), get_client(sync_client=True) as client:
        pool = actions.WorkPoolCreate(name=WORK_POOL, type="process", base_job_template=template)
        client.create_work_pool(pool, overwrite=True)
        while runs := client.read_flow_runs(work_pool_filter=in_pool, flow_run_filter=queued):
            for run in runs:
                client.delete_flow_run(run.id)


@contextmanager
def _prefect(folder: Path, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    """Run a Prefect command, and leave none of its processes behind."""
    with (folder / f"{arguments[0]}.log").open("ab") as log:
        command = [sys.executable, "-m", "prefect", "--no-prompt", *arguments]
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        yield process
    finally:
        if process.poll() is None:
            family = psutil.Process(process.pid).children(recursive=True)
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()
            for descendant in family:
                with suppress(psutil.NoSuchProcess):
                    descendant.kill()
            process.wait()


def _wait_until_up(server: subprocess.Popen[bytes], address: str, logs: Path) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.HTTPError):
            httpx.get(f"{address}/api/health").raise_for_status()
            return
        time.sleep(0.5)
    raise InputError(f"Prefect's server did not start; see {logs / 'server.log'}")
