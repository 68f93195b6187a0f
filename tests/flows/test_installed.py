"""The wheel, installed outside the checkout: the demo, what it leaves behind, and `serve`."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import httpx
import psutil
import pytest

from mindsift import sql
from tests.processes import free_port, python_without_mindsift, started, still_running, wait_for
from tests.reddit import history, write_dump

ROOT = Path(__file__).parents[2]
SOURCES = ["flows", "tasks", "models", "sql", "data_contracts", "pyproject.toml", "README.md", "prefect.yaml"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The new environment's bin folder, and the options that run a command there."""
    folder = tmp_path_factory.mktemp("installed")
    (folder / "source").mkdir()
    subprocess.run(["cp", "-R", *SOURCES, folder / "source"], cwd=ROOT, check=True)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "./source"], cwd=folder, check=True)
    shutil.rmtree(folder / "source")
    python = python_without_mindsift(folder / "environment")
    [wheel] = folder.glob("*.whl")
    subprocess.run(
        [*pip, "--python", python, "install", "--no-deps", "--ignore-installed", wheel], check=True
    )
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PREFECT_", "MINDSIFT_"))
    }
    return python.parent, {"cwd": folder, "env": environment | {"PREFECT_HOME": str(folder / "prefect")}}


@pytest.fixture(scope="module")
def demo(installed):
    programs, options = installed
    result = subprocess.run([programs / "mindsift", "demo"], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return options["cwd"] / "demo-workspace", result.stdout


def test_the_demo_ends_with_the_funnel_sentences_and_a_query(demo):
    home, printed = demo
    ending = printed[printed.rindex("Funnel (synthetic data)") :]
    assert "Top sentences (synthetic data)" in ending
    suggested = subprocess.check_output(ending.splitlines()[-1], shell=True, text=True)
    assert "diagnosed,train," in suggested
    assert str(home / "report.html") in ending


@pytest.mark.parametrize(
    "example", sorted((sql.FOLDER / "examples").glob("*.sql")), ids=lambda file: file.stem
)
def test_an_example_query_has_an_answer_in_the_stock_client(demo, example):
    with duckdb.connect(demo[0] / "mindsift.duckdb", read_only=True) as connection:
        assert connection.execute(example.read_text()).fetchall()


def test_the_demos_report_shows_every_part(demo, browser_page):
    browser_page.goto((demo[0] / "report.html").as_uri())
    headings = [
        "What was found",
        "Corpus rsdd",
        "User models",
        "Symptom rankings",
        "EDE-Q",
        "Contracts and runs",
    ]
    assert browser_page.locator("h2").all_inner_texts() == headings
    assert browser_page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 5
    text = browser_page.inner_text("body")
    assert all(expected in text for expected in ("Synthetic data", "rsdd-screened", "tuned-bdi-ii"))


def test_a_deployment_runs_through_a_real_server_and_worker(installed, tmp_path, home, query):
    programs, options = installed
    dump = write_dump(
        tmp_path / "RC.zst", [*history("ill", range(3), claim_on=9), *history("well", range(3))]
    )
    port = free_port()
    api = f"http://127.0.0.1:{port}/api"
    with started(
        programs / "mindsift", "serve", "--port", port, "--home", home, stdout=subprocess.PIPE, **options
    ) as serve:
        assert serve.stdout.readline().startswith("Serving")
        parameters = ["-p", f'dumps=["{dump}"]', "-p", "min_posts=3", "--watch", "--watch-timeout", "400"]
        command = [
            programs / "python",
            "-m",
            "prefect",
            "deployment",
            "run",
            "build-rsdd/default",
            *parameters,
        ]
        subprocess.run(command, check=True, env=options["env"] | {"PREFECT_API_URL": api})
        assert query("select label from rsdd.users") == [("diagnosed",), ("control",)]
        artifacts = httpx.post(f"{api}/artifacts/latest/filter", json={}, timeout=60).json()
        [funnel] = [artifact for artifact in artifacts if artifact["key"] == "build-rsdd-funnel-of-rsdd"]
        assert '{"step": "cohort", "users": 2, "posts": 6}' in funnel["data"]
        family = serve.children(recursive=True)
        sockets = [each for process in still_running(family) for each in process.net_connections()]
        assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        deployment = httpx.get(f"{api}/deployments/name/ingest/default", timeout=60).json()["id"]
        later = {"state": {"type": "SCHEDULED", "state_details": {"scheduled_time": "2999-01-01T00:00:00Z"}}}
        request = later | {"parameters": {"dumps": [str(dump)]}}
        queued = httpx.post(
            f"{api}/deployments/{deployment}/create_flow_run", json=request, timeout=60
        ).json()["id"]
        serve.send_signal(signal.SIGINT)
        assert serve.wait(120) == 0
        wait_for(lambda: not still_running(family))

    # What was queued for one workspace must not run in the next that is served.
    port = free_port()
    command = [programs / "mindsift", "serve", "--port", port, "--home", tmp_path / "other"]
    with started(*command, stdout=subprocess.PIPE, **options) as serve:
        assert serve.stdout.readline().startswith("Serving")
        assert httpx.get(f"http://127.0.0.1:{port}/api/flow_runs/{queued}", timeout=60).status_code == 404
