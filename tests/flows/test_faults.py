"""Whatever stops a run, the last results stay readable and a rerun finishes the job."""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from mindsift.data_contracts.corpus import CORPUS_POSTS
from mindsift.data_contracts.posts import DUMP_ROWS
from mindsift.tasks.access import open_run
from mindsift.tasks.cohort.rules import Rules
from mindsift.tasks.corpora.corpus import open_corpus
from mindsift.tasks.errors import InputError
from mindsift.tasks.synthetic.dumps import Community, write_dumps
from mindsift.tasks.workspace.manifest import Kind
from tests.faults import build_until_killed, build_with_little_room
from tests.processes import started, still_running, wait_for
from tests.reddit import build, history, write_dump

RULES = Rules(3, 2)
STAGES = ["ingest", "deduplicate", "tag", "select", "match", "assemble", "describe"]


def tables(home, schemas=("main", "rsdd")):
    with duckdb.connect(home / "mindsift.duckdb", read_only=True) as connection:
        listing = (
            "select table_schema || '.' || table_name from information_schema.tables where table_schema in ?"
        )
        names = [name for (name,) in connection.execute(listing, [schemas]).fetchall()]
        return {name: connection.execute(f"from {name} order by all").fetchall() for name in names}


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """A workspace with one month built, the next month's dump, and the tables of an undisturbed build."""
    folder = tmp_path_factory.mktemp("faults")
    first = write_dump(folder / "first.zst", [*history("a", range(3), claim_on=9), *history("b", range(3))])
    second = write_dump(
        folder / "second.zst",
        [*history("c", range(3), claim_on=8), *history("b", range(2, 3)), *history("d", range(3))],
    )
    with open_run(folder / "before", workers=1) as run:
        build(run, [first], RULES)
    with open_run(shutil.copytree(folder / "before", folder / "after"), workers=1) as run:
        build(run, [second], RULES)
    return folder / "before", second, tables(folder / "after")


@pytest.fixture(scope="module")
def processes():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["mindsift.data_contracts.validation"])
    return context


def finish(home, dump):
    with open_run(home, workers=1) as run:
        build(run, [dump], RULES)
    return run.computed


@pytest.mark.parametrize("moment", [*STAGES, "database swap", "manifest"])
def test_killed_in_each_stage(story, processes, home, moment):
    before, dump, undisturbed = story
    shutil.copytree(before, home)
    victim = processes.Process(target=build_until_killed, args=(home, dump, RULES, moment))
    victim.start()
    victim.join()
    assert victim.exitcode == -signal.SIGKILL
    published = tables(home, ["rsdd"])
    assert published == tables(before, ["rsdd"]) or (
        moment == "manifest" and published.items() <= undisturbed.items()
    )
    assert finish(home, dump) == (len(STAGES) - STAGES.index(moment) if moment in STAGES else 0)
    assert tables(home) == undisturbed
    assert not list(home.glob("edited-*"))


@pytest.mark.parametrize("room", [1000, 100_000], ids=["for a shard", "for the database"])
def test_a_full_disk(story, processes, home, room):
    before, dump, undisturbed = story
    with open_run(shutil.copytree(before, home)):
        pass
    with processes.Pool(1) as pool, pytest.raises(InputError, match=rf"{home}.*: the disk is full"):
        pool.apply(build_with_little_room, (home, dump, RULES, room))
    assert tables(home) == tables(before)
    finish(home, dump)
    assert tables(home) == undisturbed


def test_damaged_shards(story, home):
    before, dump, undisturbed = story
    finish(shutil.copytree(before, home), dump)
    with open_run(home, workers=1) as run:
        for key, table in (((Kind.SOURCE, str(dump)), DUMP_ROWS), ((Kind.CORPUS, "rsdd"), CORPUS_POSTS)):
            run.recorded(*key)[0].files(table)[0].write_bytes(b"damaged")
        with pytest.raises(InputError, match="this shard is damaged; make the corpus rsdd again"):
            open_corpus(run, "rsdd")
    assert finish(home, dump) == 2
    assert tables(home) == undisturbed


@pytest.mark.parametrize("ending", ["Ctrl-C", "SIGKILL"])
def test_a_stopped_command_leaves_no_process_behind(tmp_path, tmp_path_factory, home, ending):
    [dump] = write_dumps(tmp_path / "dumps", Community(rows=20_000, months=1))
    content = dump.read_bytes()
    for name in ("a.zst", "b.zst"):
        dump.with_name(name).write_bytes(content * 40)
    command = [Path(sys.executable).with_name("mindsift"), "ingest", dump.parent, "--home", home]
    settings = {"MINDSIFT_WORKERS": "2", "PREFECT_HOME": str(tmp_path_factory.getbasetemp() / "prefect")}
    with started(*command, stderr=subprocess.PIPE, env=os.environ | settings) as process:
        wait_for(lambda: list(home.glob("scratch/" + "?" * 32)))
        family = process.children(recursive=True)
        assert len(family) >= 2
        if ending == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        assert process.wait(120) != 0
        wait_for(lambda: not still_running(family))
        assert "Traceback" not in process.stderr.read()
