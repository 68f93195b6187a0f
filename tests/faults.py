"""Builds that come to a bad end, each meant for a process of its own."""

import os
import resource
import signal
from pathlib import Path

from mindsift.tasks.access import open_run
from tests.reddit import build


def build_until_killed(home, dump, rules, moment):
    """Die just before a stage's shard gets its name, or just before a step of the final publication."""

    def dying(move):
        def checked(source, target):
            last_step = {"mindsift.duckdb": "database swap", "manifest.json": "manifest"}.get(target.name)
            finished = len(list(home.glob("shards/describe/*"))) == 2
            if moment == target.parent.name or (finished and moment == last_step):
                os.kill(os.getpid(), signal.SIGKILL)
            return move(source, target)

        return checked

    Path.rename, Path.replace = dying(Path.rename), dying(Path.replace)
    with open_run(home, workers=1) as run:
        build(run, [dump], rules)


def build_with_little_room(home, dump, rules, room):
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    with open_run(home, workers=1) as run:
        build(run, [dump], rules)
