"""Each folder imports only what docs/architecture.md allows it to."""

import ast
from pathlib import Path

import pytest

from mindsift.data_contracts.dictionary import data_dictionary

ROOT = Path(__file__).parents[1]
FOLDERS = ["flows", "tasks", "models", "sql", "data_contracts"]
ALLOWED = {
    "flows": {"mindsift.tasks", "prefect"},
    "tasks": {"mindsift.models", "mindsift.sql", "mindsift.data_contracts", "dask", "distributed"},
    "models": set(),
    "sql": set(),
    "data_contracts": {"great_expectations"},
}
RESTRICTED = set().union(*ALLOWED.values(), {"mindsift.flows"})


def imported_packages(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in (
                [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
            ):
                yield ".".join(name.split(".")[: 2 if name.startswith("mindsift.") else 1])


@pytest.mark.parametrize("folder", FOLDERS)
def test_imports_follow_the_layers(folder):
    forbidden = RESTRICTED - ALLOWED[folder] - {f"mindsift.{folder}"}
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    assert [
        (file.name, name) for file in files for name in imported_packages(file) if name in forbidden
    ] == []


def test_the_data_dictionary_is_current():
    assert (ROOT / "docs/tables.md").read_text() == data_dictionary(), "run `make dictionary`"
