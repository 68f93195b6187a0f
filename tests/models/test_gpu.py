"""What runs on a GPU gives the CPU's results. Without a GPU, it runs on the stand-in of tests/gpus.py."""

import copy
from dataclasses import replace

import numpy as np
import pytest
import torch

from mindsift.models.encoder import Encoder, load_encoder
from mindsift.models.rankers import tuned as tuned_recipe
from mindsift.models.rankers.recipe import Task
from mindsift.models.rankers.training_set import TrainingSet
from mindsift.models.users.base import Setup
from mindsift.models.users.neural.catalogue import MglCnn
from mindsift.tasks.synthetic.users import PLANTED, generate_users, made_up_sentences, splits_in_memory
from tests.gpus import a_gpu
from tests.ranker_fixtures import STATES, small_encoder  # noqa: F401

TEXTS = made_up_sentences(np.random.default_rng(0), 12)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda there: there + torch.ones(2),
        lambda there: torch.ones(2)[there.long()],
        lambda there: torch.nn.Linear(2, 2)(there),
        lambda there: there.flip(0).numpy(),
    ],
)
def test_a_tensor_on_the_wrong_side_is_noticed(mistake):
    mistake(torch.ones(2))
    with a_gpu(), pytest.raises((RuntimeError, TypeError), match=r"(?i)gpu|cuda|device"):
        mistake(torch.ones(2, device="cuda"))


def test_the_encoder_agrees_in_both_precisions():
    model = copy.deepcopy(load_encoder().model)
    expected = model.encode(TEXTS)
    with a_gpu():
        encoder = Encoder(model)
        np.testing.assert_allclose(encoder.encode(TEXTS, exact=True), expected, atol=1e-5)
        np.testing.assert_allclose(encoder.encode(TEXTS), expected, atol=3e-3)
        assert encoder.dtype == torch.float16


def test_an_encoder_that_overflows_float16_goes_on_in_float32():
    model = copy.deepcopy(load_encoder().model)
    model[0].model.get_input_embeddings().weight.data *= 1e8
    expected = model.encode(TEXTS)
    with a_gpu():
        np.testing.assert_allclose(Encoder(model).encode(TEXTS), expected, atol=1e-4)


def test_a_ranker_tunes_its_encoder_without_downloading_kernels(tmp_path, small_encoder):  # noqa: F811
    texts = [f"{who} {state}" for who in ("I", "They") for state in STATES["sleep"] + STATES[None]]
    relevant = np.arange(len(texts)) < len(STATES["sleep"])
    data = TrainingSet(["sleep"], texts, relevant[:, None].astype(np.int8))
    model = copy.deepcopy(load_encoder(small_encoder).model)
    with a_gpu():
        encoder = Encoder(model)
        examples = {"sleep": ["I have trouble sleeping"]}
        prior, rows = np.zeros((1, encoder.width + 1), np.float32), np.ones(len(data), bool)
        task = Task(
            data, rows, None, examples, None, prior, tmp_path / "at", print, small_encoder, None, 10, 0
        )
        ranker, _, _, tuned, _ = tuned_recipe.fit(task)
        before, after = encoder.encode(texts), tuned.encode(texts)
    assert not tuned.model[0].model.use_kernels
    assert np.abs(after - before).max() > 0.01
    scores = ranker.score(texts, after)[:, 0]
    assert scores[relevant].min() > scores[~relevant].max()


def test_a_user_model_resumes_there_and_then_loads_on_the_cpu(tmp_path):
    splits = splits_in_memory(generate_users(replace(PLANTED, groups=8)))
    train, validation = splits["train"], splits["validation"]
    with a_gpu():
        first = MglCnn(Setup(epochs=1, device="cuda")).fit(train, validation, tmp_path / "checkpoint")
        model = MglCnn(Setup(epochs=2, device="cuda", seed=1))
        history = model.fit(train, validation, tmp_path / "checkpoint")
        model.save(tmp_path)
        scores = model.score(validation)
    assert len(history) == 2 and history[:1] == first
    on_cpu = MglCnn(Setup())
    on_cpu.load(tmp_path)
    np.testing.assert_allclose(on_cpu.score(validation), scores, atol=2e-3)
