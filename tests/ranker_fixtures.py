"""A small invented ranking task, in which similarity to the examples is not enough."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

import pytest

QUESTIONNAIRE = """
name: tiny
items:
  - {id: sleep, title: Sleep, examples: [I have trouble sleeping]}
  - {id: food, title: Appetite, examples: [I have lost my appetite]}
  - {id: tears, title: Crying, examples: [I cry a lot]}
"""
STATES = {
    "sleep": ["can't sleep", "lie awake", "wake up at four", "stare at the ceiling"],
    "food": ["skip dinner", "can't eat", "leave my plate full", "never feel hungry"],
    "tears": ["burst into tears", "sob", "weep", "can't stop crying"],
    None: ["play chess", "walk the dog", "fix the car", "watch football", "sell beds", "review restaurants"],
}
TRAINING_TIMES = ["lately", "these days", "every week", "all the time", "since March"]
TEST_TIMES = ["most of the year", "again"]


@dataclass
class Task:
    pool: Path
    qrels: Path
    questionnaire: str


def write_task(folder, times, items=("sleep", "food", "tears")):
    """Only the writer's own states are relevant; the same states of "they" are judged and are not."""
    folder.mkdir(exist_ok=True)
    sentences, judgments = ["doc_id,text"], ["query,q0,docid,rel"]
    for topic, states in STATES.items():
        for state, who, time in product(states, ("I", "They"), times):
            doc_id = f"s{len(sentences)}"
            sentences.append(f"{doc_id},{who} {state} {time}")
            judged_for = [item for item in items if topic in (item, None)]
            judgments += [f"{item},0,{doc_id},{int(topic == item and who == 'I')}" for item in judged_for]
    task = Task(folder / "pool.csv", folder / "qrels.csv", str(folder / "tiny.yaml"))
    task.pool.write_text("\n".join(sentences))
    task.qrels.write_text("\n".join(judgments))
    Path(task.questionnaire).write_text(QUESTIONNAIRE)
    return task


@pytest.fixture
def training_task(tmp_path):
    return write_task(tmp_path / "training", TRAINING_TIMES)


@pytest.fixture
def unseen_task(tmp_path):
    return write_task(tmp_path / "unseen", TEST_TIMES)


@pytest.fixture(scope="session")
def small_encoder(tmp_path_factory):
    """MiniLM's first layer alone, as a folder: a real encoder that trains in seconds."""
    from sentence_transformers import SentenceTransformer

    from mindsift.models.recipes import DEFAULT_ENCODER

    folder = tmp_path_factory.mktemp("encoder")
    model = SentenceTransformer(DEFAULT_ENCODER, config_kwargs={"num_hidden_layers": 1})
    model.max_seq_length = 40
    model.save(str(folder), create_model_card=False)
    return str(folder)
