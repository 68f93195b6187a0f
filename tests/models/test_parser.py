import shutil

import numpy as np
import pytest
import stanza
from hypothesis import given
from hypothesis import strategies as st

from mindsift.models import parser as parser_module
from mindsift.models.errors import InputError
from mindsift.models.parser import MAX_SENTENCE_WORDS, PROCESSORS, Parser, load_parser
from mindsift.tasks.synthetic.users import made_up_sentences
from tests.gpus import a_gpu


@pytest.fixture
def parser(stanza_dir):
    return load_parser(stanza_dir)


def reaches_the_root(heads, word):
    for _ in heads:
        word = word and heads[word - 1]
    return word == 0


def test_a_sentence_of_the_treebank_gets_its_tree(parser):
    assert parser.parse(["", "We like the dog."]).to_pylist() == [
        {
            "post": 1,
            "sentence": 0,
            "words": ["We", "like", "the", "dog", "."],
            "heads": [2, 0, 4, 2, 2],
            "deprels": ["nsubj", "root", "det", "obj", "punct"],
        }
    ]


@pytest.mark.parametrize("repair", [False, True])
def test_the_trees_are_those_of_plain_stanza(stanza_dir, monkeypatch, repair):
    monkeypatch.setattr(parser_module, "CHUNK_CHARACTERS", 500)
    texts = ["I found the book. The dog lost it again.", "They lost the dog the book the garden."] * 2
    texts += made_up_sentences(np.random.default_rng(0), 15)
    plain = stanza.Pipeline("en", dir=str(stanza_dir), processors=PROCESSORS, download_method=None)
    ours = Parser(stanza_dir)
    for pipeline in (plain, ours._pipeline):
        pipeline.processors["depparse"].config["resolve_head_constraints"] = repair
    assert [
        (tree["post"], list(zip(tree["words"], tree["heads"], tree["deprels"], strict=True)))
        for tree in ours.parse(texts).to_pylist()
    ] == [
        (post, [(word.text, word.head, word.deprel) for word in sentence.words])
        for post, document in enumerate(plain.bulk_process(texts))
        for sentence in document.sentences
    ]


@given(st.lists(st.text("ab .\n\t\r\0\x1c\x85\xa0\u200b\u2028<>|😀", max_size=25), max_size=4))
def test_any_text_becomes_trees_of_its_own_characters(parser, texts):
    trees = parser.parse(texts).to_pylist()
    for heads in (tree["heads"] for tree in trees):
        assert heads.count(0) == 1 and all(reaches_the_root(heads, word) for word in heads)
    for post, text in enumerate(texts):
        words = [word for tree in trees if tree["post"] == post for word in tree["words"]]
        assert "".join("".join(words).split()) == "".join(text.split())


def test_the_cap_keeps_the_first_words(parser):
    trees = parser.parse(["We like the dog. " * 500, "I lost the book."], max_tokens=7).to_pylist()
    assert [(tree["post"], tree["sentence"], " ".join(tree["words"])) for tree in trees] == [
        (0, 0, "We like the dog ."),
        (0, 1, "We like"),
        (1, 0, "I lost the book ."),
    ]


@pytest.mark.parametrize("text", ["the dog " * 3750, "x" * 30_000], ids=["words", "no spaces"])
def test_a_long_post_without_a_full_stop_is_parsed_in_pieces(parser, text):
    sentences = parser.parse([text])["words"].to_pylist()
    assert max(map(len, sentences)) <= MAX_SENTENCE_WORDS
    assert sum(map(len, sentences)) >= len(text.split())


@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_bytes(b"cut short")])
def test_a_missing_or_damaged_model_is_named(stanza_dir, tmp_path, damage):
    folder = shutil.copytree(stanza_dir, tmp_path / "broken")
    damage(folder / "en" / "depparse" / "tiny.pt")
    with pytest.raises(InputError, match="broken: not a usable Stanza model"):
        Parser(folder)


def test_a_gpu_gives_the_same_trees(parser, stanza_dir):
    texts = ["I found the book. The dog lost it again.", "We like the garden."]
    with a_gpu():
        trees = Parser(stanza_dir).parse(texts)
    assert trees == parser.parse(texts)
