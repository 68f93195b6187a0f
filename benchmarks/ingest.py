"""Ingest on one core, contracts included, beside a json.loads loop and an orjson loop doing the same job."""

import json
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson
import pyarrow as pa

import mindsift.data_contracts.validation  # noqa: F401  (imported once a process, not once a dump)
from benchmarks import plain_scripts
from benchmarks.measuring import parser_with_data, real_sentences
from mindsift.data_contracts.posts import DUMP_ROWS
from mindsift.tasks.dumps.ingest import PART_BYTES, ingest
from mindsift.tasks.dumps.key import ensure_key
from mindsift.tasks.files import open_bytes
from mindsift.tasks.startup import collect_less_often
from mindsift.tasks.synthetic.dumps import Community, write_dumps
from mindsift.tasks.workspace.run import open_run


def ours(dump, folder):
    with open_run(folder, workers=1) as run:
        ensure_key(run.home)
        return run.here(ingest(dump, [], PART_BYTES)).rows(DUMP_ROWS)


CONTENDERS = {
    "mindsift": ours,
    "json.loads loop": lambda dump, folder: plain_scripts.ingest(dump, folder, json.loads),
    "orjson loop": lambda dump, folder: plain_scripts.ingest(dump, folder, orjson.loads),
}


def repeated(sources, rows, dump):
    lines = []
    for source in sources:
        with open_bytes(source) as stream:
            lines += [line.rstrip() + b"\n" for line in stream]
    with pa.output_stream(dump, compression="zstd") as stream:
        for start in range(0, rows, len(lines)):
            stream.write(b"".join(lines[: rows - start]))
    return dump


def compare(title, dump, rows):
    print(f"{title}: {rows:,} rows")
    seconds, kept = {}, set()
    for name, contender in [*CONTENDERS.items()] * 2:
        with TemporaryDirectory() as folder:
            started = time.perf_counter()
            kept.add(contender(dump, Path(folder)))
            seconds[name] = min(seconds.get(name, float("inf")), time.perf_counter() - started)
    assert len(kept) == 1, f"the contenders kept different numbers of rows: {kept}"
    for name, best in seconds.items():
        ratio = best / seconds["mindsift"]
        print(f"  {name:16} {rows / best:10,.0f} rows/s   mindsift is {ratio:.2f} times as fast")


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    options = parser.parse_args()
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    pa.set_cpu_count(1)
    collect_less_often()
    real = options.data / "reddit" / "dumps"
    with TemporaryDirectory() as name:
        folder = Path(name)
        community = Community(
            options.rows, options.rows // 5, months=1, subreddits=20_000, activity_spread=1.5
        )
        [synthetic] = write_dumps(folder, community, background=real_sentences(options.data))
        compare("Synthetic 2015 comments of real sentences", synthetic, options.rows)
        old = repeated(sorted(real.glob("RC_*")), options.rows // 2, folder / "old.zst")
        compare("Real comments of 2005 and 2006, repeated", old, options.rows // 2)


if __name__ == "__main__":
    main()
