"""The `ingest` command on one core, beside a json.loads loop and an orjson loop doing the same job."""

import gc
import json
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import orjson
import pyarrow as pa

from benchmarks import plain_scripts
from benchmarks.measuring import measured, mindsift, parser_with_data, real_sentences
from mindsift.tasks.files import open_bytes
from mindsift.tasks.synthetic.dumps import Community, write_dumps

LOOPS = {"json.loads": json.loads, "orjson": orjson.loads}


def ours(dump):
    """Seconds, and the number of posts published."""
    with TemporaryDirectory() as home:
        seconds = mindsift("ingest", dump, "--home", home).seconds
        with duckdb.connect(Path(home, "mindsift.duckdb"), read_only=True) as database:
            return seconds, database.execute("select count(*) from posts").fetchone()[0]


def repeated(sources, rows, dump):
    """The same real comments again and again, under new ids."""
    lines = []
    for source in sources:
        with open_bytes(source) as stream:
            lines += [line.rstrip() + b"\n" for line in stream]
    with pa.output_stream(dump, compression="zstd") as stream:
        for copy, start in enumerate(range(0, rows, len(lines))):
            stream.write(re.sub(rb'"id": ?"', b'"id":"%x_' % copy, b"".join(lines[: rows - start])))
    return dump


def compare(title, dump, rows, start_up):
    seconds, posts = ours(dump)
    print(f"{title}: {rows:,} rows")
    print(f"  mindsift   {seconds:5.1f} s; start-up aside, {rows / (seconds - start_up):,.0f} rows/s")
    for name, loads in LOOPS.items():
        with TemporaryDirectory() as folder, measured() as loop:
            kept = plain_scripts.ingest(dump, Path(folder), loads)
        assert kept == posts, f"the {name} loop kept {kept:,} posts, not {posts:,}"
        ratios = f"{loop.seconds / seconds:.2f}; start-up aside, {loop.seconds / (seconds - start_up):.2f}"
        print(
            f"  {name:10} {loop.seconds:5.1f} s, {rows / loop.seconds:,.0f} rows/s; ratio {ratios}",
            flush=True,
        )


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    options = parser.parse_args()
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    pa.set_cpu_count(1)
    gc.disable()  # Walking the loops' sets of ids would double their time.
    real, rows = sorted((options.data / "reddit" / "dumps").glob("RC_*")), options.rows
    with TemporaryDirectory() as name:
        folder = Path(name)
        start_up = min(ours(repeated(real, 10, folder / "tiny.zst"))[0] for _ in range(3))
        print(f"Start-up, as the time for ten rows: {start_up:.1f} s")
        community = Community(rows, rows // 20, months=1, subreddits=20_000, activity_spread=1.5)
        [synthetic] = write_dumps(folder, community, background=real_sentences(options.data))
        compare("Synthetic 2015 comments of real sentences", synthetic, rows, start_up)
        compare(
            "Real comments of 2005 and 2006, repeated",
            repeated(real, rows, folder / "old.zst"),
            rows,
            start_up,
        )


if __name__ == "__main__":
    main()
