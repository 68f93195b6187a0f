import numpy as np
import pytest
import torch

from mindsift.models.adapters import base_of
from mindsift.models.zero_shot import READER
from mindsift.models.zero_shot.reader import Reader
from tests.gpus import a_gpu

TEXTS = ["I never sleep.", "She sleeps " + "very " * 150 + "well.", "Fine."]
STATEMENTS = ["Sleep problems: I lie awake."] * 3


def test_its_shortcuts_give_the_librarys_result():
    reader = Reader(base_of(READER))
    with torch.no_grad():
        inputs = reader.tokeniser(TEXTS, STATEMENTS, padding=True, return_tensors="pt")
        present = reader.model(**inputs).logits.double().softmax(dim=1)[:, 1]
    assert reader.read(TEXTS, STATEMENTS)[:, 1] == pytest.approx(present.logit().numpy(), abs=1e-3)


def test_a_gpu_reads_alike():
    reader = Reader(base_of(READER))
    expected = reader.read(TEXTS[::2], STATEMENTS[::2])
    with a_gpu():
        reader.model.to("cuda")
        assert np.allclose(reader.read(TEXTS[::2], STATEMENTS[::2]), expected, atol=0.02)
