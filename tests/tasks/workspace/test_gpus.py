"""Who gets which GPU. The cards are made up; the workers are real."""

from collections import Counter

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from mindsift.models import hardware
from mindsift.models.hardware import Card, pick_device
from mindsift.tasks.access import open_run
from mindsift.tasks.workspace import gpus
from mindsift.tasks.workspace.gpus import share_cards
from tests.stages import measure, no_fault, note_gpu, one_small_card

GIB = 1 << 30


def test_workers_that_each_call_their_own_card_0_all_get_it():
    visible = {f"worker {n}": [Card(0, f"card {n}", 4 * GIB)] for n in range(4)}
    assert share_cards(visible, {}) == dict.fromkeys(visible, 0)


@given(memories=st.lists(st.integers(1, 90), min_size=1, max_size=4), workers=st.integers(1, 40))
def test_every_card_is_used_within_its_memory_and_nobody_is_moved(memories, workers):
    cards = [Card(number, str(number), memory * GIB) for number, memory in enumerate(memories)]
    visible = {f"worker {n}": cards for n in range(workers)}
    chosen = share_cards(visible, {})
    sharers, room = Counter(chosen.values()), [max(1, min(8, memory // 4)) for memory in memories]
    assert len(sharers) == min(workers, len(cards))
    assert len(chosen) == min(workers, sum(room))
    assert all(sharers[number] <= room[number] for number in sharers)
    assert share_cards({"a newcomer": cards, **visible}, chosen).items() >= chosen.items()


def test_gpu_jobs_outlive_their_worker_and_other_jobs_run_anywhere(home, tmp_path, monkeypatch):
    monkeypatch.setattr(gpus, "visible_cards", one_small_card)
    monkeypatch.setattr(gpus, "gpu_fault", no_fault)
    with open_run(home, workers=2) as run:
        mixed = run.map([note_gpu(number) for number in range(10)], gpu=[True] * 2 + [False] * 8)
        after = run.map([note_gpu(10, die_once=str(tmp_path / "died")), note_gpu(11)], gpu=True)
    assert [shard.meta["gpu"] for shard in mixed] == [0] * 2 + [None] * 8
    assert [len({shard.meta["pid"] for shard in some}) for some in (mixed[:2], mixed[2:])] == [1, 2]
    assert (tmp_path / "died").exists()
    assert [shard.meta["gpu"] for shard in after] == [0, 0]


@pytest.mark.parametrize(
    "fault", ["The NVIDIA driver on your system is too old", "no kernel image is available"]
)
def test_a_gpu_that_cannot_compute_is_mentioned_once_and_left_alone(run, monkeypatch, capsys, fault):
    ones = torch.ones

    def fail_on_gpu(*shape, **options):
        if "cuda" in str(options.get("device")):
            raise RuntimeError(f"{fault}\nand advice")
        return ones(*shape, **options)

    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch, "ones", fail_on_gpu)
    hardware.gpu_fault.cache_clear()
    try:
        run.map([measure("a")], gpu=True)
        run.map([measure("b")], gpu=True)
        assert pick_device()[0].type == "cpu"
    finally:
        hardware.gpu_fault.cache_clear()
    assert capsys.readouterr().err.count(f"the CPU does its work: {fault}\n") == 1
