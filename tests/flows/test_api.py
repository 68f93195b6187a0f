"""The Python API, as scripts and notebooks call it."""

import inspect
import os
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

import mindsift
from mindsift.flows.engine.command import all_commands
from mindsift.tasks.access import open_run
from tests.reddit import CLAIM, history, write_dump

STUDY = """
import mindsift

study = mindsift.Workspace("study")
study.build_rsdd("dumps", min_posts=3)
print("labels:", *study.sql("from rsdd.users").label)
"""


@pytest.fixture
def dumps(tmp_path):
    write_dump(tmp_path / "dumps/a.jsonl", history("ill", range(3), claim_on=9))
    write_dump(tmp_path / "dumps/b.jsonl", history("well", range(3)))
    return tmp_path / "dumps"


def test_a_script_needs_no_main_guard(tmp_path, dumps):
    (tmp_path / "script.py").write_text(f"print('started')\n{STUDY}")
    settings = os.environ | {"MINDSIFT_WORKERS": "2"}
    ran = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, env=settings, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.count("started") == 1
    assert "labels: diagnosed control" in ran.stdout
    assert "Traceback" not in ran.stderr


def test_a_notebook_runs_and_shows_progress(tmp_path, dumps, monkeypatch):
    monkeypatch.setenv("MINDSIFT_WORKERS", "2")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(STUDY)])
    NotebookClient(notebook, timeout=240, resources={"metadata": {"path": tmp_path}}).execute()
    shown = "".join(output.get("text", "") for output in notebook.cells[0].outputs)
    assert "labels: diagnosed control" in shown
    assert "1 of 1 in" in shown


def test_every_command_is_a_method_with_its_parameters(home):
    study = mindsift.Workspace(home)
    for name, command in all_commands().items():
        if name != "sql":
            method = inspect.signature(getattr(study, name.replace("-", "_")))
            assert list(method.parameters) == [
                each for each in command.signature.parameters if each != "home"
            ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda study: study.build_rsdd(min_posts=0), "--min-posts must be at least 1"),
        (lambda study: study.build_rsdd(claims="mine"), "--claims"),
        (lambda study: study.ingest([]), "DUMPS is empty"),
        (lambda study: study.sql("from posts"), "there is no workspace here"),
        (lambda study: mindsift.Workspace(""), "is a variable unset"),
        (lambda study: mindsift.find_claims(pd.DataFrame({"text": ["a"]})), "pass its column"),
        (lambda study: mindsift.find_claims(["a"], condition="gout"), "gout"),
    ],
)
def test_a_slip_raises_our_error(home, call, message):
    with pytest.raises(mindsift.InputError, match=message):
        call(mindsift.Workspace(home))
    assert not home.exists()


def test_find_claims_gives_a_row_a_text_without_prefect():
    texts = pd.Series([CLAIM, "My aunt was diagnosed with depression.", None, "Hi"], index=[7, 5, 5, 1])
    found = mindsift.find_claims(texts)
    assert found.index.equals(texts.index)
    assert found["accepted"].tolist() == [True, False, False, False]
    assert found["reason"].tolist()[2:] == ["no_candidate"] * 2
    assert mindsift.find_claims([]).empty
    script = "import mindsift, sys; mindsift.find_claims('a'); sys.exit('prefect' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_list_and_remove_show_and_free_and_a_reader_never_waits(home, dumps, cli):
    study = mindsift.Workspace(home)
    study.build_rsdd(dumps, min_posts=3)
    with open_run(home):
        held = study.list().set_index("kind")
        assert study.sql("select count(*) as n from posts").n[0] == 7
    assert "a.jsonl" in held.loc["corpus", "made_from"]

    refusal = cli("remove", "corpus", "rsdd", status=1)
    assert "datasheet rsdd" in refusal.out
    assert len(study.sql("from rsdd.users")) == 2
    study.remove("corpus", "rsdd", yes=True)
    assert set(study.list().kind) == {"source"}
    assert not list(home.glob("shards/*/*/corpus.posts*"))
    with pytest.raises(mindsift.InputError, match="no corpus named 'rsdd'"):
        study.remove("corpus", "rsdd", yes=True)
