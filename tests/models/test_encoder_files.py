"""An encoder with files missing is completed or refused: it never loads as another under its name."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import constants, try_to_load_from_cache

from mindsift.models import encoder
from mindsift.models.encoder import DEFAULT_ENCODER, load_encoder
from mindsift.models.errors import InputError

MISSING = {
    "bare transformer": ["modules.json", "sentence_bert_config.json", "config_sentence_*", "1_Pooling"],
    "no limits": ["sentence_bert_config.json"],
    "no tokenizer": ["tokenizer*", "vocab.txt", "special_tokens_map.json"],
    "no pooling": ["1_Pooling"],
}
TEXTS = ["I can't sleep.", "so tired " * 200]


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    """The default encoder's folder in a cache of this test's own."""
    load_encoder()
    original = Path(try_to_load_from_cache(DEFAULT_ENCODER, "config.json")).parent
    repository = original.parents[1]
    shutil.copytree(repository, tmp_path / repository.name, ignore=shutil.ignore_patterns("blobs"))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return tmp_path / original.relative_to(repository.parent)


def remove(folder, patterns):
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def load_afresh(name):
    return encoder._load.__wrapped__(name, None)


@pytest.mark.parametrize("missing", MISSING)
def test_a_partial_cache_is_refused_offline_and_completed_online(snapshot, monkeypatch, missing):
    expected = load_encoder().encode(TEXTS, exact=True)
    remove(snapshot, MISSING[missing])
    with monkeypatch.context() as offline, pytest.raises(InputError, match="not wholly in the"):
        offline.setattr(constants, "HF_HUB_OFFLINE", True)
        load_afresh(DEFAULT_ENCODER)
    np.testing.assert_allclose(load_afresh(DEFAULT_ENCODER).encode(TEXTS, exact=True), expected, atol=1e-6)
    assert all(list(snapshot.glob(pattern)) for pattern in MISSING[missing])


def test_a_whole_cache_needs_no_network(snapshot, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert load_afresh("all-MiniLM-L6-v2").model.max_seq_length == 256


@pytest.mark.parametrize("patterns", [["modules.json"], *list(MISSING.values())[1:]])
def test_a_partial_folder_is_refused(snapshot, patterns):
    remove(snapshot, patterns)
    with pytest.raises(InputError, match="missing"):
        load_afresh(str(snapshot))
