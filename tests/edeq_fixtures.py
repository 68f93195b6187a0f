"""Small EDE-Q users, shared by the tests of the models, the stages and the commands."""

import os

import numpy as np

from mindsift.models.edeq.history import History
from mindsift.models.edeq.scale import ITEMS, nearest_answers
from mindsift.models.rankers.similarity import unit_rows

# UMAP takes most of a minute to compile, and seconds to run uncompiled on the few writings of a test.
os.environ.setdefault("NUMBA_DISABLE_JIT", "1")

WIDTH = 32


def planted_users(count, seed, sentences=80, centre=3.0):
    """Histories and answers. Axis i of an embedding is item i, and signs grow with the answer to it."""
    rng = np.random.default_rng(seed)
    answers = nearest_answers(rng.normal(centre, 1.6, (count, 1)) + rng.normal(0, 1, (count, len(ITEMS))))
    histories = []
    for sheet in answers:
        embeddings = rng.normal(0, 0.1, (sentences, WIDTH))
        kinds = np.searchsorted((sheet / 400).cumsum(), rng.random(sentences), side="right")
        embeddings[np.arange(sentences), kinds] += 1
        embeddings = unit_rows(embeddings)
        texts = [f"sign of {ITEMS[kind]}" if kind < len(ITEMS) else "off topic" for kind in kinds]
        writings = [[f"{text}, number {number}"] for number, text in enumerate(texts)]
        histories.append(History(writings, embeddings, embeddings[:, : len(ITEMS)]))
    return histories, answers


def first_writings(history, count):
    return History(history.writings[:count], history.embeddings[:count], history.scores[:count])


def write_subject(folder, subject, *texts):
    writings = "".join(
        f"<WRITING><DATE>2020-01-01 00:00:{second:02}</DATE><TEXT>{text}</TEXT></WRITING>"
        for second, text in enumerate(texts)
    )
    folder.mkdir(exist_ok=True)
    (folder / f"{subject}.xml").write_text(f"<INDIVIDUAL><ID>{subject}</ID>{writings}</INDIVIDUAL>")
