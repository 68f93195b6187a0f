"""`rank-symptoms` on a GPU at eRisk's size, beside the library in many processes.

Our time is the whole command's; the peer's leaves out its start-up.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.generated_pool import FULL_SIZE, write_pool
from benchmarks.measuring import mindsift, parser_with_data, real_sentences
from benchmarks.ranking_peer import TOP, peer_on_gpu
from benchmarks.ranking_recall import recall
from mindsift.models.recipes import DEFAULT_ENCODER
from mindsift.tasks.ranking.run_files import read_run


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--size", type=int, default=FULL_SIZE)
    parser.add_argument("--encoder", default=DEFAULT_ENCODER)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        files = write_pool(Path(scratch, "pool"), real_sentences(options.data), options.size)

        def rank(name, pool, *flags):
            out, home = Path(scratch, f"{name}.run"), Path(scratch, name)
            cost = mindsift(
                "rank-symptoms",
                *pool,
                "--ranker",
                "similarity",
                "--encoder",
                options.encoder,
                "--out",
                out,
                "--home",
                home,
                *flags,
            )
            print(f"{name}: {cost.seconds:.1f} s, {cost.peak_gib:.0f} GiB", flush=True)
            return read_run(out), cost.seconds

        exact, seconds = rank("exact", files)
        rate, peer = options.size / seconds, peer_on_gpu(files, options.encoder)
        print(f"ours {rate:,.0f} a second, peer {peer:,.0f}; ratio {rate / peer:.2f}", flush=True)
        print(f"screened against exact: {recall(rank('screened', files, '--screen')[0], exact, TOP)}")
        few = files[: len(files) // 25 + 1]
        (half, _), (single, _) = rank("float16", few), rank("float32", few, "--store-embeddings")
        print(f"against float32 throughout, on {len(few)} files: {recall(half, single, TOP)}")


if __name__ == "__main__":
    main()
