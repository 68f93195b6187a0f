"""A screened run over a synthetic pool of eRisk's size, and over a tenth of it for a tenth of the places."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.generated_pool import FULL_SIZE, write_pool
from benchmarks.measuring import mindsift, parser_with_data, real_sentences
from benchmarks.ranking_recall import audit
from mindsift.tasks.workspace.ad_hoc import open_published


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[FULL_SIZE // 10, FULL_SIZE])
    parser.add_argument("--keep", type=Path, help="a folder to leave the pools, runs and workspaces in")
    parser.add_argument("--audit", type=float, default=0.02, help="the share encoded to estimate recall")
    options = parser.parse_args()
    for size in options.sizes:
        with TemporaryDirectory() as scratch:
            kept = options.keep or Path(scratch)
            pool = kept / f"pool-{size}"
            home, top = kept / f"workspace-{size}", max(10, 1000 * size // FULL_SIZE)
            home.mkdir(parents=True)
            write_pool(pool, real_sentences(options.data), size)
            arguments = ["--screen", "--top", top, "--home", home, "--out", kept / f"screened-{size}.run"]
            cost = mindsift("rank-symptoms", pool, *arguments)
            with open_published(home) as (_, _, connection):
                (scored,) = connection.execute("select scored from ranking_runs").fetchone()
            print(
                f"top {top:,} of {size:,} synthetic sentences: {cost.seconds:.0f} s, "
                f"{cost.peak_gib:.1f} GiB, {scored:,} encoded",
                flush=True,
            )
            print(audit(home, pool, top, options.audit), flush=True)


if __name__ == "__main__":
    main()
