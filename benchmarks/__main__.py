"""Rerun the benchmarks behind docs/performance.md, one after another."""

import subprocess
import sys

from benchmarks.measuring import parser_with_data

DATA = object()
QUICK = [
    ("ingest", "--data", DATA),
    ("build", "--data", DATA),
    ("edeq", "--data", DATA),
    ("matching",),
    ("claims", "--data", DATA),
    ("corpora", "--data", DATA),
    ("tables", "--data", DATA),
    ("ranking", "--data", DATA),
    ("zero_shot", "--data", DATA),
    ("symptoms", "--data", DATA),
    ("simulated_cohorts",),
    ("parsing", "--data", DATA),
    ("user_networks", "--data", DATA),
    ("screened", "--data", DATA),
    ("commands", "--data", DATA),
]
FULL_SIZE = [
    ("build", "--data", DATA, "--rows", 50_000_000),
    ("ranking_scale", "--data", DATA, "--also-avx2"),
    ("rankers", "full", "--data", DATA),
]
ON_A_GPU = [("ranking_gpu", "--data", DATA), ("user_epoch",)]


def main():
    import torch

    parser = parser_with_data(__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the full-size runs")
    options = parser.parse_args()
    failed = []
    for name, *arguments in QUICK + (
        [] if options.quick else FULL_SIZE + ON_A_GPU * torch.cuda.is_available()
    ):
        arguments = [str(options.data if argument is DATA else argument) for argument in arguments]
        print(f"\n== python -m benchmarks.{name} {' '.join(arguments)}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments]).returncode:
            failed.append(name)
    sys.exit(f"failed: {', '.join(failed)}" if failed else None)


if __name__ == "__main__":
    main()
