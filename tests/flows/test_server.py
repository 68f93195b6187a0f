"""Which Prefect server a command uses, on machines that are set up for other things."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import httpx
import pytest

from mindsift.flows.engine import runtime
from mindsift.tasks.dumps import ingest
from mindsift.tasks.errors import InputError, PassingFault
from tests.reddit import comment, write_dump


@pytest.fixture
def bystander():
    """A server that should hear nothing: its address, and the requests that it got."""
    requests = []

    class Listener(BaseHTTPRequestHandler):
        def answer(self):
            requests.append(self.path)
            self.send_error(502)

        do_GET = do_POST = do_CONNECT = answer

    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def start_ingest(folder, name, **settings):
    dump = write_dump(folder / f"{name}.jsonl", [comment(1)])
    command = [Path(sys.executable).with_name("mindsift"), "ingest", dump, "--home", folder / name]
    settings |= {"PREFECT_HOME": str(folder / "prefect"), "MINDSIFT_WORKERS": "1"}
    return subprocess.Popen(command, cwd=folder, env=os.environ | settings)


def test_a_proxy_a_profile_and_a_newer_database_are_all_left_alone(tmp_path, bystander):
    address, requests = bystander
    (tmp_path / "prefect").mkdir()
    (tmp_path / "prefect/profiles.toml").write_text(
        f'active = "other"\n[profiles.other]\nPREFECT_API_URL = "{address}/api"\n'
        f'PREFECT_SERVER_DATABASE_CONNECTION_URL = "sqlite+aiosqlite:///{tmp_path}/other.db"\n'
    )
    newer = tmp_path / "prefect/prefect.db"
    with closing(sqlite3.connect(newer)) as database:
        database.executescript("create table alembic_version as select 'f0f1f2f3f4f5' as version_num")
    before = newer.read_bytes()
    proxies = dict.fromkeys(["HTTP_PROXY", "http_proxy", "ALL_PROXY"], address)
    assert start_ingest(tmp_path, "a", **proxies, NO_PROXY="", no_proxy="").wait() == 0
    assert not requests
    assert not (tmp_path / "other.db").exists()
    assert newer.read_bytes() == before


def test_other_hosts_still_go_through_the_proxy():
    script = "import mindsift.flows, urllib.request as r; print(*map(r.proxy_bypass, sys.argv[1:]))"
    settings = {"HTTPS_PROXY": "http://127.0.0.1:9", "NO_PROXY": "lab.example", "no_proxy": ""}
    command = [sys.executable, "-c", f"import sys; {script}", "huggingface.co", "lab.example", "127.0.0.1"]
    assert subprocess.check_output(command, env=os.environ | settings, text=True) == "False True True\n"


def test_first_commands_can_start_together(tmp_path):
    assert [process.wait() for process in [start_ingest(tmp_path, name) for name in "abc"]] == [0, 0, 0]


def test_a_named_server_is_named(cli, tmp_path, monkeypatch):
    from mindsift.flows.engine.server import _start_own

    monkeypatch.setenv("PREFECT_API_URL", _start_own())
    assert (
        f"Using the Prefect server at {_start_own()}"
        in cli("ingest", write_dump(tmp_path / "RC", [comment(1)])).err
    )


def test_a_runs_page_has_its_progress_and_the_cause_of_its_failure(cli, tmp_path, monkeypatch):
    from mindsift.flows.engine.server import _start_own

    monkeypatch.setenv("PREFECT_API_URL", api := _start_own())
    (tmp_path / "RS").write_text('{"id": ')
    cli("ingest", write_dump(tmp_path / "RC", [comment(1)]), tmp_path / "RS", status=1)
    [run] = httpx.post(f"{api}/flow_runs/filter", json={"sort": "START_TIME_DESC", "limit": 1}).json()
    assert "RS: the file is cut short" in run["state"]["message"]
    of_run = {"artifacts": {"flow_run_id": {"any_": [run["id"]]}, "type": {"any_": ["progress"]}}}
    bars = httpx.post(f"{api}/artifacts/filter", json=of_run).json()
    assert {(bar["description"].split(":")[0], bar["data"]) for bar in bars} == {
        ("ingest", 100),
        ("deduplicate", 100),
    }


@pytest.mark.parametrize(
    ("faults", "status", "tries"), [([PassingFault], 0, 2), ([PassingFault] * 9, 1, 3), ([InputError], 1, 1)]
)
def test_only_a_passing_fault_is_retried(cli, tmp_path, monkeypatch, faults, status, tries):
    calls, ingest_dumps = [], ingest.ingest_dumps

    def unsteady(*arguments, **options):
        calls.append(arguments)
        if len(calls) <= len(faults):
            raise faults[0]("a worker was lost")
        ingest_dumps(*arguments, **options)

    monkeypatch.setattr(runtime, "RETRY_SECONDS", [0, 0])
    monkeypatch.setattr(ingest, "ingest_dumps", unsteady)
    assert "a worker was lost" in cli("ingest", write_dump(tmp_path / "RC", [comment(1)]), status=status).err
    assert len(calls) == tries
