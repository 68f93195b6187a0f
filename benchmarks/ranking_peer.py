"""The ranking job as one would write it on sentence-transformers alone."""

import html
import os
import re
import sys
import time
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

import numpy as np

from mindsift.models.recipes import DEFAULT_ENCODER
from mindsift.tasks.questionnaires import load_questionnaire

TOP = 1000


@cache
def _load(name, half):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name, local_files_only=True)
    model = model.half() if half else model.float()
    examples = list(load_questionnaire("bdi-ii").examples.values())
    vectors = model.encode([text for texts in examples for text in texts]).astype(np.float32)
    return model, vectors, np.cumsum([0, *map(len, examples)])[:-1]


def best_of_file(file, name=DEFAULT_ENCODER, half=False, batch_size=32):
    """Each item's best scores in a TREC or plain file, and their rows."""
    model, examples, starts = _load(name, half)
    content = file.read_text(encoding="utf-8")
    if file.suffix == ".trec":
        texts = [html.unescape(text) for text in re.findall(r"<TEXT>([^<]*)</TEXT>", content)]
    else:
        texts = content.removesuffix("\n").split("\n")
    embeddings = model.encode(texts, batch_size=batch_size).astype(np.float32)
    scores = np.maximum.reduceat(embeddings @ examples.T, starts, axis=1)
    rows = np.argpartition(-scores, TOP, axis=0)[:TOP]
    return np.take_along_axis(scores, rows, axis=0), rows


def time_in_processes(work, jobs, processes, warm_up):
    """The seconds that the jobs take, after each process has done `warm_up` and so has its model loaded."""
    context = get_context("spawn")
    ready = context.Barrier(processes + 1)
    with patch.dict(os.environ, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1"):
        pool = context.Pool(processes, _warm_up, (work, warm_up, ready))
    with pool:
        ready.wait(300)
        started = time.perf_counter()
        pool.map(work, jobs, chunksize=1)
        return time.perf_counter() - started


def _warm_up(work, job, ready):
    work(job)
    ready.wait()


def peer_on_gpu(files, name):
    """Sentences a second of the library at its best: float16, large batches, a process on every core."""
    processes = min(len(os.sched_getaffinity(0)), len(files))
    some, work = files[: 4 * processes], partial(best_of_file, name=name, half=True, batch_size=1024)
    sentences = sum(file.read_bytes().count(b"<DOC>") for file in some)
    return sentences / time_in_processes(work, some, processes, files[0])


if __name__ == "__main__":
    _load(DEFAULT_ENCODER, False)
    for path in sys.argv[1:]:
        best_of_file(Path(path))
