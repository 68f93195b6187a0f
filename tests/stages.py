"""Stages for testing the runner. They live in a module of their own so that workers can import them."""

import os
import signal
import time
from pathlib import Path

from mindsift.data_contracts.ranking import RANKINGS
from mindsift.data_contracts.results import METRICS
from mindsift.models.hardware import GIVEN_GPU, Card
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.jobs import stage


@stage
def measure(out, name, value=1.0, source=None):
    if name == "bad":
        raise InputError("bad.txt: unreadable")
    out.write(METRICS, [{"run": name, "scope": "all", "metric": "value", "value": value}])
    out.meta["pid"] = os.getpid()


@stage
def grow_source(out, source):
    source.write_text(source.read_text() + "more")


@stage
def kill_first_worker(out, marker):
    if not Path(marker).exists():
        Path(marker).touch()
        (out.folder / "half-written").touch()
        os.kill(os.getpid(), signal.SIGKILL)
    out.meta["survived"] = True


@stage
def rank_one(out, text):
    out.write(
        RANKINGS,
        [{"run": "r", "item": "1", "rank": 1, "doc_id": "d", "score": 1.0, "text": text, "title": "t"}],
    )


@stage
def count_threads(out, number):
    import torch

    out.meta["threads"] = torch.get_num_threads()


@stage
def note_gpu(out, number, die_once=None):
    if die_once and not Path(die_once).exists():
        Path(die_once).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    time.sleep(0.3)
    out.meta |= {"gpu": GIVEN_GPU.get(), "pid": os.getpid()}


@stage
def creep(out):
    for step in range(1, 8):
        out.progress(step / 8)
        time.sleep(0.2)


def one_small_card():
    return [Card(0, "small", 2 << 30)]


def no_fault(number):
    return None
