"""rank-symptoms beside sentence-transformers' defaults on real sentences: exact, screened and stored."""

import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import measured, mindsift, parser_with_data, real_sentences
from benchmarks.ranking_recall import recall
from mindsift.tasks.ranking.run_files import read_run


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--sample", type=int, default=20_000, help="sentences for the peer, which is slow")
    options = parser.parse_args()
    sentences = real_sentences(options.data)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        whole, sample = options.data / "reddit" / "sentences.txt.gz", folder / "sample.txt"
        sample.write_text("\n".join(random.Random(0).sample(sentences, options.sample)), encoding="utf-8")

        def report(label, pool, size, home, *arguments):
            cost = mindsift("rank-symptoms", pool, "--home", folder / home, *arguments)
            # The peer starts once, and then takes a time proportional to the pool.
            expected = start.seconds + (peer.seconds - start.seconds) * size / options.sample
            print(
                f"{label}: {size:,} sentences in {cost.seconds:.1f} s, {cost.peak_gib:.1f} GiB; "
                f"peer {expected:.0f} s; ratio {expected / cost.seconds:.1f}",
                flush=True,
            )

        with measured() as start:
            subprocess.run([sys.executable, "-m", "benchmarks.ranking_peer"], check=True)
        with measured() as peer:
            subprocess.run([sys.executable, "-m", "benchmarks.ranking_peer", sample], check=True)
        print(f"peer: {options.sample:,} sentences in {peer.seconds:.1f} s, start-up {start.seconds:.1f} s")
        report("exact, storing embeddings", sample, options.sample, "sample", "--store-embeddings")
        report("another questionnaire on them", sample, options.sample, "sample", "--questionnaire", "phq-9")
        report("nothing to do", sample, options.sample, "sample", "--store-embeddings")
        exact, screened = folder / "exact.run", folder / "screened.run"
        report("exact", whole, len(sentences), "exact", "--out", exact)
        report("screened", whole, len(sentences), "screened", "--screen", "--top", 10, "--out", screened)
        print(recall(read_run(screened), read_run(exact), 10))


if __name__ == "__main__":
    main()
