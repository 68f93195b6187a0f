"""A fingerprint covers all that a result depends on, and nothing else."""

import ast
import shutil

import pytest

from mindsift import sql
from mindsift.tasks.workspace import code_digest as digests

STAGES = {
    "select": ("mindsift.tasks.cohort.select", "select"),
    "ingest": ("mindsift.tasks.dumps.convert", "ingest"),
}


def forget_digests():
    for cached in (digests.code_digest, digests._read_symbol, digests._read_module):
        cached.cache_clear()


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A copy of the source, which the digests are read from."""
    for folder in ("tasks", "models", "sql", "data_contracts"):
        shutil.copytree(digests._PACKAGE / folder, tmp_path / folder)
    monkeypatch.setattr(digests, "_PACKAGE", tmp_path)
    monkeypatch.setattr(sql, "FOLDER", tmp_path / "sql")
    forget_digests()
    yield tmp_path
    forget_digests()


@pytest.mark.parametrize(
    ("file", "old", "new", "changed"),
    [
        ("sql/cohort/activity.sql", "count(*)", "count(*) + 1", {"select"}),
        ("sql/cohort/activity.sql", "-- One row", "-- A row", set()),
        ("sql/datasheet/months.sql", "count(*)", "count(*) + 1", set()),
        ("tasks/notices.py", "removed|deleted", "removed", {"ingest"}),
        ("tasks/notices.py", "The text, stripped", "Stripped", set()),
        ("tasks/dumps/lines.py", "an unfinished download", "a partial download", set()),
    ],
)
def test_an_edit_recomputes_what_it_can_change(source, file, old, new, changed):
    before = {name: digests.code_digest(*stage) for name, stage in STAGES.items()}
    text = (source / file).read_text()
    assert old in text
    (source / file).write_text(text.replace(old, new))
    forget_digests()
    assert {name for name, stage in STAGES.items() if digests.code_digest(*stage) != before[name]} == changed


def test_every_query_that_makes_a_table_is_in_some_fingerprint(source, monkeypatch):
    read = []
    monkeypatch.setattr(digests, "digest", lambda *texts: read.extend(texts))
    for file in source.glob("tasks/**/*.py"):
        module = ".".join(("mindsift", *file.relative_to(source).with_suffix("").parts))
        for node in ast.parse(file.read_bytes()).body:
            if "stage" in map(ast.unparse, getattr(node, "decorator_list", ())):
                digests.code_digest(module, node.name)
    covered = "\n".join(set(read))
    names = {file.relative_to(sql.FOLDER).with_suffix("").as_posix() for file in sql.FOLDER.glob("*/*.sql")}
    stored = {
        name for name in names if not name.startswith(("claims/to_review", "examples/", "report/", "views/"))
    }
    assert len(stored) > 15
    assert not [name for name in stored if next(digests._queries(name)) not in covered]
