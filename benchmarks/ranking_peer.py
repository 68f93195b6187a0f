"""The ranking job as one would write it on sentence-transformers alone."""

import html
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from mindsift.models.encoder_names import DEFAULT_ENCODER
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


def time_in_processes(files, name, processes):
    """The library at its best on a GPU: float16, large batches, many processes. Start-up is not counted."""
    work = partial(best_of_file, name=name, half=True, batch_size=1024)
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        list(pool.map(work, files[:processes]))
        started = time.perf_counter()
        list(pool.map(work, files))
        return time.perf_counter() - started


if __name__ == "__main__":
    _load(DEFAULT_ENCODER, False)
    for path in sys.argv[1:]:
        best_of_file(Path(path))
