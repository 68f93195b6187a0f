"""The sharded stages on a GPU, from TREC files to the ranking, beside the library in many processes.

It needs no Prefect. Our time includes starting the workers; the peer's does not.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.generated_pool import FILE_SENTENCES, FULL_SIZE, write_pool
from benchmarks.measuring import measured, parser_with_data, real_sentences
from benchmarks.ranking_peer import TOP, time_in_processes
from benchmarks.ranking_recall import recall
from mindsift.data_contracts.ranking import RANKINGS
from mindsift.models.encoder_names import DEFAULT_ENCODER
from mindsift.tasks.rankers.spec import resolve_ranker
from mindsift.tasks.ranking.pool import split_pool
from mindsift.tasks.ranking.rank import rank_scores, score_pool
from mindsift.tasks.ranking.run_files import write_run
from mindsift.tasks.workspace.run import open_run


def rank(run, files, encoder, **options):
    spec, pool = resolve_ranker(run.home, encoder=encoder), split_pool(run, files)
    scores = score_pool(run, spec, pool, TOP, **options)
    return rank_scores(run, spec, pool, scores, TOP, "benchmark")[0].read(RANKINGS).to_pandas()


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--size", type=int, default=FULL_SIZE)
    parser.add_argument("--encoder", default=DEFAULT_ENCODER)
    parser.add_argument("--out", type=Path, default=Path(), help="where to leave exact-SIZE.run")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        files = write_pool(Path(scratch, "pool"), real_sentences(options.data), options.size)
        with open_run(Path(scratch, "workspace")) as run:
            with measured() as ours:
                exact = rank(run, files, options.encoder)
            rate = options.size / ours.seconds
            print(f"ours: {ours.seconds:.1f} s, {rate:,.0f} a second, {ours.peak_gib:.0f} GiB", flush=True)
            write_run(options.out / f"exact-{options.size}.run", exact)
            few = files[: len(files) // 25 + 1]
            half, single = (rank(run, few, options.encoder, store_embeddings=flag) for flag in (False, True))
            print(f"against float32 throughout, on {len(few)} files: {recall(half, single, TOP)}", flush=True)
        processes = max(1, os.cpu_count() - 2)
        some = files[: 5 * processes]
        sentences = min(options.size, len(some) * FILE_SENTENCES)
        peer_rate = sentences / time_in_processes(some, options.encoder, processes)
        print(f"peer in {processes} processes: {peer_rate:,.0f} a second; ratio {rate / peer_rate:.2f}")


if __name__ == "__main__":
    main()
