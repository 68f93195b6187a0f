"""A screened run over a synthetic pool of eRisk's size, and over a tenth of it for a tenth of the places."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.generated_pool import FULL_SIZE, write_pool
from benchmarks.measuring import mindsift, parser_with_data, real_sentences
from benchmarks.ranking_recall import audit, recall
from mindsift import Workspace
from mindsift.tasks.ranking.run_files import read_run

# For torch, oneDNN, MKL and OpenBLAS.
AVX2 = {
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "OPENBLAS_CORETYPE": "Haswell",
}


def screen(pool, top, home, **environment):
    home.mkdir(parents=True)
    out = home.with_suffix(".run")
    cost = mindsift(
        "rank-symptoms",
        pool,
        "--ranker",
        "similarity",
        "--screen",
        "--top",
        top,
        "--home",
        home,
        "--out",
        out,
        **environment,
    )
    [(size, scored)] = Workspace(home).sql("select sentences, scored from ranking_runs").to_numpy()
    print(
        f"top {top:,} of {size:,} synthetic sentences: {cost.seconds:.0f} s, "
        f"{cost.peak_gib:.1f} GiB, {scored:,} encoded",
        flush=True,
    )
    return read_run(out)


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[FULL_SIZE // 10, FULL_SIZE])
    parser.add_argument("--keep", type=Path, help="a folder to leave the pools, runs and workspaces in")
    parser.add_argument("--audit", type=float, default=0.02, help="the share encoded to estimate recall")
    parser.add_argument("--also-avx2", action="store_true", help="repeat the last size, held to AVX2")
    options = parser.parse_args()
    for size in options.sizes:
        with TemporaryDirectory() as scratch:
            kept = options.keep or Path(scratch)
            pool = kept / f"pool-{size}"
            home, top = kept / f"screened-{size}", max(10, 1000 * size // FULL_SIZE)
            write_pool(pool, real_sentences(options.data), size)
            lists = screen(pool, top, home)
            print(audit(home, pool, top, options.audit), flush=True)
            if options.also_avx2 and size == options.sizes[-1]:
                print("Held to AVX2, against those lists:", flush=True)
                print(recall(screen(pool, top, kept / f"avx2-{size}", **AVX2), lists, top))


if __name__ == "__main__":
    main()
