"""The whole `build-rsdd` command on synthetic dumps, beside a plain two-pass script on the same cores."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks import plain_scripts
from benchmarks.measuring import measured, mindsift, parser_with_data, real_sentences, without_terms
from mindsift.tasks.synthetic.dumps import Community, write_dumps


def size_in_gib(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 2**30


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--rows", type=int, default=5_000_000)
    parser.add_argument("--claims", default="published", help="the plain script knows only `published`")
    parser.add_argument("--no-peer", action="store_true")
    options = parser.parse_args()
    background = without_terms(real_sentences(options.data))
    # As in RSDD, the cohort ends up with a few percent of all rows.
    community = Community(
        options.rows, options.rows // 100, months=10, subreddits=20_000, activity_spread=1.5,
        diagnosed_share=0.003, mentioning_share=0.4,
    )  # fmt: skip
    with TemporaryDirectory() as name:
        folder = Path(name)
        dumps = write_dumps(folder / "dumps", community, background=background)
        home = folder / "workspace"
        build = ("build-rsdd", "--claims", options.claims, "--home", home)
        ours = mindsift(*build, *dumps)
        with duckdb.connect(home / "mindsift.duckdb", read_only=True) as database:
            cohort = database.execute("select users, posts from rsdd.funnel where step = 'cohort'").fetchone()
        print(f"{options.rows:,} synthetic rows; a cohort of {cohort[0]:,} users and {cohort[1]:,} posts")
        sizes = f"{ours.peak_gib:.1f} GiB of memory, {size_in_gib(home):.2f} GiB on disk"
        print(f"mindsift      {ours.seconds:7.1f} s  {sizes}")
        print(f"nothing to do {mindsift(*build, *dumps).seconds:7.1f} s")
        print(f"new threshold {mindsift(*build, '--min-posts', 150).seconds:7.1f} s")
        if not options.no_peer:
            with measured() as peer:
                same_cohort = plain_scripts.build(dumps, folder, len(os.sched_getaffinity(0)))
            assert options.claims != "published" or same_cohort == cohort, f"the script found {same_cohort}"
            ratio = peer.seconds / ours.seconds
            print(f"plain script  {peer.seconds:7.1f} s  mindsift is {ratio:.2f} times as fast")


if __name__ == "__main__":
    main()
