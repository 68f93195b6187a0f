"""What the benchmarks share."""

import argparse
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread

import psutil
import pyarrow.compute as pc

from mindsift.tasks.claims.conditions import load_condition
from mindsift.tasks.files import open_text


@dataclass
class Cost:
    seconds: float = 0
    peak_gib: float = 0


@contextmanager
def measured():
    """Wall time, and the peak of the resident memory summed over this process's children, or else itself."""
    cost, done = Cost(), Event()

    def watch():
        while not done.wait(0.25):
            with suppress(psutil.Error):
                family = psutil.Process().children(recursive=True) or [psutil.Process()]
                cost.peak_gib = max(cost.peak_gib, sum(member.memory_info().rss for member in family) / 2**30)

    Thread(target=watch, daemon=True).start()
    started = time.perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - started
        done.set()


def mindsift(*arguments, **environment):
    """Run the command as a user would, and return what it cost."""
    with measured() as cost:
        subprocess.run(
            [sys.executable, "-P", "-c", "from mindsift.flows.cli import main; main()", *map(str, arguments)],
            check=True,
            stdout=subprocess.DEVNULL,
            env=os.environ | environment,
        )
    return cost


def parser_with_data(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--data", type=Path, required=True, help="the folder that holds reddit/sentences.txt.gz"
    )
    return parser


def real_sentences(data):
    with open_text(data / "reddit" / "sentences.txt.gz") as lines:
        return [line.rstrip("\n") for line in lines]


def without_terms(sentences):
    """With mental-health terms at their natural rate, no active user would qualify as a control."""
    has_term = pc.match_substring_regex(sentences, load_condition("depression", "careful").terms_pattern)
    return [text for text, has in zip(sentences, has_term.to_pylist(), strict=True) if not has]
