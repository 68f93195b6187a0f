import json
import subprocess
import sys
from threading import Thread

import duckdb
import pytest

from mindsift.data_contracts.contract import ContractError
from mindsift.tasks.access import open_run, read_workspace
from mindsift.tasks.dumps.ingest import ingest_dumps
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.ad_hoc import print_query
from mindsift.tasks.workspace.manifest import Kind
from tests.reddit import comment, write_dump
from tests.stages import measure


def publish_value(run, value):
    shard = run.here(measure("a", value))
    run.record(Kind.RANKING, "a", [shard])
    run.publish()
    return shard


def stock_client(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.execute(sql).fetchall()


def test_a_shard_goes_when_neither_of_the_last_two_publications_lists_it(run):
    unpublished = run.here(measure("of a failed run"))
    shards = [publish_value(run, value) for value in (1.0, 2.0, 3.0)]
    assert [shard.folder.exists() for shard in (*shards, unpublished)] == [False, True, True, True]


def test_a_key_repeated_across_shards_is_never_published(run, query):
    publish_value(run, 1.0)
    run.record(Kind.RANKING, "b", [run.here(measure("a", 2.0))])
    with pytest.raises(ContractError, match="metrics broke its contract"):
        run.publish()
    assert (
        query("select value from metrics")
        == stock_client(run.home / "mindsift.duckdb", "select value from metrics")
        == [(1.0,)]
    )


@pytest.mark.parametrize("writes", [False, True])
def test_an_analyst_holding_the_database_blocks_nothing_and_loses_nothing(run, query, writes):
    publish_value(run, 1.0)
    database = run.home / "mindsift.duckdb"
    statement = "create table notes as select 42" if writes else "from metrics"
    script = f"import duckdb; c = duckdb.connect('{database}'); c.execute('{statement}'); print(); input()"
    with subprocess.Popen(
        [sys.executable, "-uc", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as analyst:
        analyst.stdout.readline()
        publish_value(run, 2.0)
        assert (
            stock_client(database, "select value from metrics")
            == query("select value from metrics")
            == [(2.0,)]
        )
        analyst.kill()
    assert [stock_client(kept, "from notes") for kept in run.home.glob("edited-*.duckdb")] == [
        [(42,)]
    ] * writes


def test_what_an_analyst_saved_in_the_database_is_kept(run):
    publish_value(run, 1.0)
    with duckdb.connect(run.home / "mindsift.duckdb") as connection:
        connection.execute("create table notes as select 42")
    publish_value(run, 2.0)
    assert [stock_client(kept, "from notes") for kept in run.home.glob("edited-*.duckdb")] == [[(42,)]]


def test_any_command_republishes_a_moved_workspace(home, tmp_path, capsys):
    dump = str(write_dump(tmp_path / "RC", [comment(1, "=1+1")]))
    with open_run(home, workers=1) as run:
        ingest_dumps(run, [dump])
    moved = home.rename(tmp_path / "it's [new]*")
    print_query(read_workspace(moved), "select text from posts", raw=False)
    assert capsys.readouterr().out == "text\n'=1+1\n"
    assert stock_client(moved / "mindsift.duckdb", "select text from posts") == [("=1+1",)]
    with open_run(moved, workers=1) as run:
        ingest_dumps(run, [dump])
    assert run.computed == 0


def test_columns_carry_their_descriptions(run):
    run.publish()
    bare = "select table_name from duckdb_columns() where not internal and comment is null"
    assert stock_client(run.home / "mindsift.duckdb", bare) == []


def test_a_second_run_waits_for_the_first(home, query):
    def second():
        with open_run(home, workers=1) as run:
            run.record(Kind.RANKING, "b", [run.here(measure("b"))])
            run.publish()

    waiting = Thread(target=second)
    with open_run(home, workers=1) as run:
        waiting.start()
        publish_value(run, 1.0)
        assert query("select run from metrics") == [("a",)]
    waiting.join()
    assert query("select run from metrics order by run") == [("a",), ("b",)]


def test_a_newer_workspace_is_refused_untouched(home):
    home.mkdir()
    (home / "manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(InputError, match=r"has format 99.*upgrade mindsift"), open_run(home):
        pass
    assert [file.name for file in home.iterdir()] == ["manifest.json"]


def test_somebody_elses_folder_is_not_cleaned_out(home):
    (home / "scratch").mkdir(parents=True)
    with pytest.raises(InputError, match="not a workspace"), open_run(home):
        pass
