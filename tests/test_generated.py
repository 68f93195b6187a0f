"""The files that `make generated` writes are current."""

import ast
from pathlib import Path

from mindsift.data_contracts.dictionary import data_dictionary
from mindsift.flows.api.stub import stub

ROOT = Path(__file__).parents[1]


def test_the_data_dictionary():
    assert (ROOT / "docs/tables.md").read_text() == data_dictionary()


def test_the_types_of_the_python_methods():
    assert ast.unparse(ast.parse((ROOT / "flows/api/methods.pyi").read_text())) == ast.unparse(
        ast.parse(stub())
    )
