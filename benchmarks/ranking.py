"""rank-symptoms beside sentence-transformers' defaults on real sentences: exact, screened and stored.

The peer is slow, so it ranks a sample, and its time after start-up is scaled to the size of our pool.
"""

import random
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import measured, mindsift, parser_with_data, real_sentences
from benchmarks.ranking_recall import recall
from mindsift.tasks.ranking.run_files import read_run

PARTS = ["exact", "screened", "stored"]


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sample", type=int, default=6_000, help="sentences for the peer")
    parser.add_argument("--size", type=int, default=70_000, help="sentences for the exact run")
    parser.add_argument("--exact-run", type=Path, help="an exact bdi-ii run of all the sentences, if at hand")
    options = parser.parse_args()
    sentences = real_sentences(options.data)
    with TemporaryDirectory() as scratch:
        folder, everything = Path(scratch), options.data / "reddit" / "sentences.txt.gz"

        def sample(size):
            file = folder / f"{size}.txt"
            if not file.exists():
                file.write_text("\n".join(random.Random(0).sample(sentences, size)), encoding="utf-8")
            return file

        @cache
        def peer_seconds(*files):
            with measured() as cost:
                subprocess.run([sys.executable, "-m", "benchmarks.ranking_peer", *files], check=True)
            return cost.seconds

        def rank(part, pool, *arguments):
            return mindsift(
                "rank-symptoms", pool, "--ranker", "similarity", "--home", folder / part, *arguments
            )

        def compare(part, size, cost):
            rate = options.sample / (peer_seconds(sample(options.sample)) - peer_seconds())
            peer = peer_seconds() + size / rate
            print(
                f"{part}: {size:,} sentences in {cost.seconds:.0f} s, {cost.peak_gib:.1f} GiB; "
                f"peer {rate:.0f} a second, {peer:.0f} s; ratio {peer / cost.seconds:.1f}"
            )

        if "exact" in options.parts:
            compare("exact", options.size, rank("exact", sample(options.size)))
        if "screened" in options.parts:
            screened, exact = folder / "screened.run", options.exact_run or folder / "exact.run"
            compare(
                "screened",
                len(sentences),
                rank("screened", everything, "--screen", "--top", 10, "--out", screened),
            )
            if not options.exact_run:
                rank("reference", everything, "--top", 10, "--out", exact)
            print(recall(read_run(screened), read_run(exact), 10))
        if "stored" in options.parts:
            for label, arguments in [
                ("storing the embeddings of 20,000 sentences", ["--store-embeddings"]),
                ("another questionnaire on them", ["--questionnaire", "phq-9"]),
                ("nothing to do", ["--questionnaire", "phq-9"]),
            ]:
                print(f"{label}: {rank('stored', sample(20_000), *arguments).seconds:.0f} s")


if __name__ == "__main__":
    main()
