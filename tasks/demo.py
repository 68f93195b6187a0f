"""The demo's synthetic inputs, and what it shows at the end."""

import shlex
import sys
from pathlib import Path

from mindsift.sql import query
from mindsift.tasks.access import read_workspace
from mindsift.tasks.console import show
from mindsift.tasks.errors import InputError
from mindsift.tasks.summary import Summary
from mindsift.tasks.synthetic import edeq
from mindsift.tasks.synthetic.dumps import Community, write_dumps
from mindsift.tasks.synthetic.pool import write_pool
from mindsift.tasks.workspace.database import connect_published
from mindsift.tasks.workspace.run import Run

_COMMUNITY = Community(rows=2400, users=100, months=4, diagnosed_share=0.3, telling_rate=0.35)


def write_demo_data(run: Run) -> Path:
    """Written once, so that a second demo finds its shards."""
    if any(run.manifest.items()) and not run.manifest.synthetic:
        raise InputError(
            f"{run.home}: this workspace holds your own data, which the demo would mix with its own"
        )
    run.manifest.synthetic = True
    run.publish()
    folder = run.home / "synthetic"
    if not folder.exists():
        unfinished = run.home / "scratch" / "synthetic"
        write_dumps(unfinished / "dumps", _COMMUNITY)
        write_pool(unfinished / "train", 300, seed=1, wordings=1)
        write_pool(unfinished / "test", 400, seed=2)
        edeq.write_collection(
            unfinished / "edeq", edeq.Population(24, 8, writings=10, sign_share=0.5), seed=0
        )
        unfinished.rename(folder)
    return folder


def show_highlights(home: Path, report: Path) -> None:
    with connect_published(read_workspace(home)) as connection:
        for title, select in (
            ("Funnel", "select step, users, posts from rsdd.funnel order by position"),
            (
                "Top sentences",
                f"from ({query('examples/top_sentences')}) where run = 'zero-shot' and place = 1 limit 5",
            ),
        ):
            show(Summary(f"{title} (synthetic data)", connection.sql(select).to_arrow_table().to_pylist()))
    command = [Path(sys.executable).with_name("mindsift"), "sql", "--home", home]
    example = "select label, split, count(*) from rsdd.users group by all order by all"
    show(
        Summary(
            "Next",
            notes=[f"Open {report}, or try a query:", f'  {shlex.join(map(str, command))} "{example}"'],
        )
    )
