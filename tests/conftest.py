import os
import shutil
from dataclasses import dataclass
from tempfile import gettempdir
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

import mindsift.flows  # noqa: F401  (turns telemetry off before Prefect is imported)
from mindsift.flows.cli import execute
from mindsift.tasks.access import open_run
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.database import connect_published
from mindsift.tasks.workspace.manifest import load_manifest
from tests.tiny_stanza import stanza_dir  # noqa: F401

os.environ.setdefault("PREFECT_LOGGING_LEVEL", "CRITICAL")
os.environ.pop("PREFECT_API_URL", None)
os.environ["PREFECT_HOME"] = os.path.join(gettempdir(), f"prefect-{uuid4().hex}")  # noqa: PTH118
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def home(tmp_path):
    return tmp_path / "workspace"


@pytest.fixture
def run(home):
    """A run on an empty workspace whose jobs all execute in this process."""
    with open_run(home, workers=1) as run:
        yield run


@pytest.fixture
def query(home):
    """Rows of a query on what the workspace has published."""

    def query(sql):
        with connect_published(Contents(home, load_manifest(home))) as connection:
            return connection.execute(sql).fetchall()

    return query


@pytest.fixture(scope="session", autouse=True)
def prefect_home():
    """Run history stays out of the developer's own."""
    yield
    shutil.rmtree(os.environ["PREFECT_HOME"], ignore_errors=True)


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(home, monkeypatch, capsys):
    """Run a command in this process, on `home`. It must end with `status`."""
    monkeypatch.setenv("MINDSIFT_HOME", str(home))
    monkeypatch.setenv("MINDSIFT_WORKERS", "1")

    def cli(*arguments, status=0):
        capsys.readouterr()
        outcome = Outcome(execute([str(argument) for argument in arguments]), *capsys.readouterr())
        assert outcome.status == status, outcome.err
        return outcome

    return cli


@pytest.fixture
def browser_page():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or pytest.skip("needs chromium on the PATH")
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--disable-sync",
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        yield browser.new_page()
        browser.close()
