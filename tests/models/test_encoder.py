import json

import numpy as np
import pyarrow as pa
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Dense, Pooling, StaticEmbedding, Transformer
from tokenizers import ByteLevelBPETokenizer, Tokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from mindsift.models.encoder import Encoder, load_encoder
from mindsift.models.errors import InputError
from mindsift.models.fused_layers import LinearGelu

TEXTS = [
    "I can't sleep.",
    "",
    "Nothing  tastes of anything\nany more, [SEP] café 中文 😢",
    "so tired " * 200,
    "I can't eat.",
]


@pytest.fixture
def plain_bert(tmp_path):
    """A Hugging Face folder that knows nothing of sentence-transformers."""
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2, "num_hidden_layers": 1}
    BertModel(BertConfig(**sizes, max_position_embeddings=64)).save_pretrained(tmp_path)
    load_encoder().model.tokenizer.save_pretrained(tmp_path)
    return str(tmp_path)


def assert_matches_library(encoder):
    expected = encoder.model.encode(TEXTS)
    np.testing.assert_allclose(encoder.encode(TEXTS, exact=True), expected, atol=1e-5)
    fast = encoder.encode(TEXTS)
    assert fast.dtype == np.float32
    assert (np.linalg.norm(fast - expected, axis=1) <= 0.03 * np.linalg.norm(expected, axis=1)).all()
    assert encoder.encode([]).shape == (0, encoder.width)


def test_the_default_encoder_matches_the_library():
    assert load_encoder().tokeniser
    assert_matches_library(load_encoder())


def test_a_plain_bert_folder_works(plain_bert):
    assert_matches_library(load_encoder(plain_bert))


@pytest.mark.parametrize("mode", ["cls", "mean", "lasttoken"])
def test_a_models_own_pooling_prompt_head_and_limit_are_kept(plain_bert, mode):
    modules = [
        Transformer(plain_bert, max_seq_length=12),
        Pooling(32, mode, include_prompt=False),
        Dense(32, 8),
    ]
    encoder = Encoder(SentenceTransformer(modules=modules, prompts={"q": "query: "}, default_prompt_name="q"))
    assert encoder.tokeniser
    assert_matches_library(encoder)


def test_a_tokeniser_whose_tokens_hold_spaces_works(plain_bert):
    pairs = ByteLevelBPETokenizer()
    pairs.train_from_iterator(TEXTS, special_tokens=["<pad>"], show_progress=False)
    backend = Tokenizer.from_str(pairs.to_str())
    PreTrainedTokenizerFast(tokenizer_object=backend, pad_token="<pad>").save_pretrained(plain_bert)
    encoder = load_encoder(plain_bert)
    np.testing.assert_allclose(
        encoder.encode(TEXTS[2:], exact=True), encoder.model.encode(TEXTS[2:]), atol=1e-5
    )


def test_a_model_without_a_transformer_works():
    tokenizer = Tokenizer.from_str(load_encoder().model.tokenizer.backend_tokenizer.to_str())
    assert_matches_library(
        Encoder(SentenceTransformer(modules=[StaticEmbedding(tokenizer, embedding_dim=8)]))
    )


@given(st.lists(st.text() | st.text("ab .'\n\x0b\u00a0\u0301中") | st.just("a[SEP] [sep]"), min_size=1))
def test_splitting_word_by_word_gives_the_librarys_tokens(texts):
    encoder = load_encoder()
    expected = encoder.model.tokenizer(texts, truncation=True)["input_ids"]
    assert encoder.tokeniser(pa.array(texts)).to_pylist() == [ids[1:-1] for ids in expected]


def test_running_out_of_memory_shrinks_the_batch(plain_bert):
    def allow_40_tokens(_, inputs):
        if inputs[0].numel() > 40:
            raise torch.OutOfMemoryError

    model = SentenceTransformer(plain_bert)
    texts = [f"I slept {hours} hours" for hours in range(30)]
    expected = model.encode(texts)
    model[0].model.get_input_embeddings().register_forward_pre_hook(allow_40_tokens)
    encoder = Encoder(model)
    np.testing.assert_allclose(encoder.encode(texts, exact=True), expected, atol=1e-5)
    with pytest.raises(torch.OutOfMemoryError):
        encoder.encode(["too long " * 30])


def test_a_folders_own_code_is_never_run(tmp_path):
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Module: pass")
    (tmp_path / "modules.json").write_text(
        json.dumps([{"idx": 0, "name": "0", "path": "", "type": "own.Module"}])
    )
    with pytest.raises(InputError, match=tmp_path.name):
        load_encoder(str(tmp_path))
    assert not (tmp_path / "ran").exists()


@torch.inference_mode()
def test_the_gpus_fused_layer_equals_its_two_parts():
    linear, inputs = torch.nn.Linear(8, 16), torch.randn(3, 5, 8)
    expected = torch.nn.functional.gelu(linear(inputs))
    torch.testing.assert_close(LinearGelu(linear)(inputs), expected, atol=1e-3, rtol=0)
