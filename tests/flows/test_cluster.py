"""Flows on real Dask processes: a `dask scheduler` with its workers, or a command's own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from distributed import Client

from mindsift.tasks.access import open_run
from mindsift.tasks.errors import InputError
from tests.processes import free_port, python_without_mindsift, started
from tests.reddit import comment, history, write_dump
from tests.stages import measure

QUIET = {"stderr": subprocess.DEVNULL, "cwd": "/"}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def client():
    port = free_port()
    with (
        started(sys.executable, "-m", "dask", "scheduler", "--port", port, *LOOPBACK, **QUIET),
        Client(f"tcp://127.0.0.1:{port}", timeout=120, set_as_default=False) as client,
    ):
        yield client


@contextmanager
def worker(client, name, python=(sys.executable,)):
    present = len(client.nthreads())
    options = ["--name", name, "--nthreads", 1, "--no-nanny", *LOOPBACK]
    with started(*python, "-m", "dask", "worker", client.scheduler.address, *options, **QUIET):
        client.wait_for_workers(present + 1, timeout=120)
        yield


def test_flows_run_on_an_existing_cluster(client, cli, query, tmp_path):
    write_dump(tmp_path / "dumps/a.zst", history("ill", range(3), claim_on=9))
    write_dump(tmp_path / "dumps/b.zst", history("well", range(3)))
    (tmp_path / "pool.txt").write_text("The bus was late.\nI cry every night.\n")
    cluster = ["--scheduler", client.scheduler.address]
    with worker(client, "one"), worker(client, "two"):
        cli("build-rsdd", tmp_path / "dumps", "--min-posts", 3, *cluster)
        cli("rank-symptoms", tmp_path / "pool.txt", *cluster)
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert all(executed.values())
    assert query("select label from rsdd.users") == [("diagnosed",), ("control",)]
    assert query("select text from rankings where title = 'Crying' and rank = 1") == [("I cry every night.",)]


def test_a_worker_without_the_package_is_named(client, home, tmp_path):
    with (
        worker(client, "bare", [python_without_mindsift(tmp_path / "environment")]),
        open_run(home, client.scheduler.address) as run,
        pytest.raises(InputError, match=r"worker bare .* does not have mindsift installed"),
    ):
        run.map([measure("a")])


def test_a_worker_that_cannot_see_the_workspace_is_named(client, home):
    home.mkdir()
    hidden = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', home]
    if sys.platform != "linux" or os.geteuid() or subprocess.run([*hidden, "true"]).returncode:
        pytest.skip("needs a mount namespace")
    with (
        worker(client, "elsewhere", [*hidden, sys.executable]),
        open_run(home, client.scheduler.address) as run,
        pytest.raises(InputError, match=r"worker elsewhere .* cannot see the workspace"),
    ):
        run.map([measure("a")])


@pytest.mark.parametrize("temporary", ["short", "long" * 30], ids=["preloaded", "too long for a socket"])
def test_a_command_and_its_workers_import_none_of_the_users_scripts(query, home, tmp_path, temporary):
    dumps = [write_dump(tmp_path / f"RC_{number}.zst", [comment(number)]) for number in range(2)]
    for name in ("random", "pandas", "great_expectations"):
        (tmp_path / f"{name}.py").write_text("open('imported', 'w')")
    with TemporaryDirectory(temporary) as folder:
        settings = {"MINDSIFT_WORKERS": "2", "TMPDIR": folder, "PREFECT_HOME": str(tmp_path / "prefect")}
        command = [Path(sys.executable).with_name("mindsift"), "ingest", *dumps, "--home", home]
        subprocess.run(command, cwd=tmp_path, env=os.environ | settings, check=True)
        assert not list(Path(folder).glob("pymp-*"))
    assert query("select count(*) from posts") == [(2,)]
    assert not (tmp_path / "imported").exists()
