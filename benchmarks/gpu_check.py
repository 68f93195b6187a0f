"""Check every GPU branch against the CPU's results, and time ranking beside sentence-transformers.

It needs none of Prefect, Dask and DuckDB. Beside torch, sentence-transformers, scikit-learn, pyarrow and
pytest, it imports hypothesis, msgspec and stanza.
"""

import argparse
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import torch

from benchmarks.generated_pool import FILE_SENTENCES, write_pool
from benchmarks.measuring import real_sentences
from benchmarks.ranking_peer import TOP, peer_on_gpu, time_in_processes
from mindsift.models.hardware import gpu_fault
from mindsift.models.recipes import DEFAULT_ENCODER
from mindsift.tasks.encoders import open_encoder
from mindsift.tasks.questionnaires import load_questionnaire
from mindsift.tasks.ranking.leaders import leaders, with_scores
from mindsift.tasks.ranking.pool_formats import read_pool
from mindsift.tasks.ranking.scoring import score_blocks
from mindsift.tasks.ranking.spec import SIMILARITY, RankerSpec
from mindsift.tasks.synthetic.users import made_up_sentences
from mindsift.tasks.workspace.gpus import WORKERS_PER_GPU

ROOT = Path(__file__).parents[1]
_FILES_A_JOB = 8  # About the size of a slice of eRisk's pool.


def run_gpu_tests(encoder, scratch):
    """Return whether they passed. A folder is linked under the default encoder's name, which they load."""
    if Path(encoder).is_dir():
        (scratch / DEFAULT_ENCODER).parent.mkdir()
        (scratch / DEFAULT_ENCODER).symlink_to(encoder)
    files = [file for file in ROOT.glob("tests/models/**/test_*.py") if "a_gpu()" in file.read_text()]
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "--noconftest",
        "-p",
        "tests.tiny_stanza",
        "-k",
        "gpu",
        *files,
    ]
    environment = {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "4"}
    return not subprocess.run(command, cwd=scratch, env=os.environ | environment).returncode


def best_of_files(files, encoder):
    """What a ranking job does, less storing its result."""
    sentences = pa.concat_tables(block for file in files for block in read_pool(file, file.stem))
    texts = sentences["text"].combine_chunks()
    ranker = RankerSpec(SIMILARITY, load_questionnaire("bdi-ii"), encoder).load()
    scores = score_blocks(ranker, texts, open_encoder(encoder).encode_blocks(texts))
    return len(leaders(with_scores(sentences, scores), TOP))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder with reddit/sentences.txt.gz, for real words")
    parser.add_argument("--encoder", type=os.path.abspath, help="a copy of all-MiniLM-L6-v2, if offline")
    parser.add_argument("--size", type=int, default=4 * WORKERS_PER_GPU * _FILES_A_JOB * FILE_SENTENCES)
    options = parser.parse_args()
    if not torch.cuda.is_available() or gpu_fault():
        sys.exit(f"There is no usable GPU here. {gpu_fault() or ''}")
    encoder, cores = options.encoder or DEFAULT_ENCODER, len(os.sched_getaffinity(0))
    print(f"{torch.cuda.get_device_name()}, {cores} cores, torch {torch.__version__}", flush=True)
    with TemporaryDirectory() as scratch:
        has_passed = run_gpu_tests(encoder, Path(scratch))
        random = np.random.default_rng(0)
        words = real_sentences(options.data) if options.data else made_up_sentences(random, 50_000)
        files = write_pool(Path(scratch, "pool"), words, options.size)
        jobs = [files[start : start + _FILES_A_JOB] for start in range(0, len(files), _FILES_A_JOB)]
        work = partial(best_of_files, encoder=encoder)
        ours = options.size / time_in_processes(work, jobs, min(cores, WORKERS_PER_GPU), files[:1])
        peer = peer_on_gpu(files, encoder)
    print(
        f"Ranking {options.size:,} synthetic sentences, start-up aside: {ours:,.0f} a second; "
        f"sentence-transformers {peer:,.0f}; ratio {ours / peer:.2f}"
    )
    sys.exit(0 if has_passed else "Some GPU branches differ from the CPU's results: see above.")


if __name__ == "__main__":
    main()
