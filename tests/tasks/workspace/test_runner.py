import os
import re

import pytest

from mindsift.data_contracts.contract import ContractError
from mindsift.data_contracts.results import METRICS
from mindsift.tasks import progress
from mindsift.tasks.access import open_run
from mindsift.tasks.errors import InputError
from tests.stages import count_threads, creep, grow_source, kill_first_worker, measure


def test_a_shard_is_recomputed_only_when_an_argument_or_an_input_file_changes(run, tmp_path):
    source = tmp_path / "input.txt"
    source.write_text("one")
    first = run.here(measure("a", source=source))
    assert run.here(measure("a", source=source)) == first
    assert (run.computed, run.reused) == (1, 1)
    assert run.here(measure("a", 2.0, source=source)).folder != first.folder
    os.utime(source, (0, 0))
    assert run.here(measure("a", source=source)).folder != first.folder
    assert list(run.inputs) == [str(source)]


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: data[::-1], None])
def test_a_damaged_shard_is_recomputed(run, damage):
    [file] = run.here(measure("a")).files(METRICS)
    if damage:
        file.write_bytes(damage(file.read_bytes()))
    else:
        file.unlink()
    assert run.here(measure("a")).read(METRICS)["value"].to_pylist() == [1.0]
    assert run.computed == 2


def test_a_failed_job_leaves_nothing_and_spares_the_others(run):
    with pytest.raises(InputError, match=r"bad\.txt"):
        run.map([measure("bad"), measure("good")])
    with pytest.raises(ContractError):
        run.here(measure("null", None))
    assert run.finished(measure("good"))
    assert len(list(run.home.glob("shards/*/*"))) == 1
    assert not list(run.home.glob("scratch/*"))


def test_an_input_that_changes_while_it_is_read_is_refused(run, tmp_path):
    (tmp_path / "growing").write_text("some")
    with pytest.raises(InputError, match="growing: changed while being read"):
        run.here(grow_source(tmp_path / "growing"))


def test_a_killed_worker_costs_only_its_shard(home, tmp_path):
    with open_run(home, workers=2) as run:
        survivor, other = run.map([kill_first_worker(str(tmp_path / "killed")), measure("a")])
    assert (tmp_path / "killed").exists()
    assert survivor.meta["survived"]
    assert not (survivor.folder / "half-written").exists()
    assert other.meta["pid"] != os.getpid()


def test_fewer_torch_jobs_than_workers_share_out_the_cores(home):
    with open_run(home, workers=2) as run:
        pair = run.map([count_threads(1), count_threads(2)], gpu=True)
        [alone] = run.map([count_threads(3)], gpu=True)
        later = run.map([count_threads(number) for number in (4, 5, 6)], gpu=True)
    assert [shard.meta["threads"] for shard in (*pair, alone, *later)] == [1, 1, 2, 1, 1, 1]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_log_gets_the_rate_and_the_time_left_while_a_job_runs(home, monkeypatch, capsys, workers):
    monkeypatch.setattr(progress, "LINE_SECONDS", (0.1, 0.1))
    with open_run(home, workers=workers) as run:
        run.attempt([creep(), measure("a")], sizes=[8_000_000, 0])
    lines = capsys.readouterr().err
    assert re.search(
        r"creep +[1-7]\.0 MB of 8\.0 MB in 0:00:\d\d, .*B a second, about 0:\d\d:\d\d left\n", lines
    )
    assert "8.0 MB of 8.0 MB" in lines.splitlines()[-1]
