"""A real Stanza model, trained in seconds on a treebank made here from a toy grammar."""

import json
from itertools import product
from random import Random
from string import ascii_lowercase

import pytest

SUBJECTS = ["I", "We", "They"]
VERBS = ["like", "found", "lost"]
NOUNS = ["dog", "book", "morning", "garden"]


@pytest.fixture(scope="session")
def stanza_dir(tmp_path_factory):
    return train_tiny_stanza(tmp_path_factory.mktemp("stanza"))


def treebank():
    """Sentences as lists of (word, tag, head, relation). Random nouns show the tokenizer every letter."""
    random = Random(0)
    for subject, verb, noun in product(SUBJECTS, VERBS, NOUNS):
        yield [
            (subject, "PRON", 2, "nsubj"),
            (verb, "VERB", 0, "root"),
            ("the", "DET", 4, "det"),
            (noun, "NOUN", 2, "obj"),
            (".", "PUNCT", 2, "punct"),
        ]
        yield [
            ("The", "DET", 2, "det"),
            ("".join(random.choices(ascii_lowercase, k=random.randint(2, 9))), "NOUN", 3, "nsubj"),
            (verb, "VERB", 0, "root"),
            ("it", "PRON", 3, "obj"),
            ("again", "ADV", 3, "advmod"),
            (".", "PUNCT", 3, "punct"),
        ]


def train_tiny_stanza(folder):
    """Fill `folder` with a tokenizer, a tagger and a parser, laid out as Stanza's downloads are."""
    from stanza.models import parser, tagger, tokenizer

    conllu, text, labels, mwt = (
        folder / name for name in ("toy.conllu", "toy.txt", "toy.labels", "mwt.json")
    )
    sentences = list(treebank())
    conllu.write_text("".join(map(_conllu, sentences)))
    text.write_text(_paragraphs(sentences, lambda word: word if word == "." else f" {word}"))
    labels.write_text(_paragraphs(sentences, lambda word: "2" if word == "." else "0" * len(word) + "1"))
    mwt.write_text("[]")

    def train(trainer, processor, options):
        where = ["--save_dir", str(folder / "en" / processor), "--save_name", "tiny.pt"]
        where += ["--lang", "en", "--shorthand", "en_tiny"]
        trainer.main([*where, *map(str, options), "--cpu", "--dropout", "0"])

    files = ["--txt_file", text, "--label_file", labels, "--dev_txt_file", text, "--dev_label_file", labels]
    files += ["--dev_conll_gold", conllu, "--mwt_json_file", mwt, "--conll_file", folder / "predicted.conllu"]
    sizes = "--steps 60 --eval_steps 60 --hidden_dim 8 --emb_dim 8 --max_seqlen 60 --batch_size 8 --lr0 0.05"
    train(tokenizer, "tokenize", [*files, *sizes.split(), "--no-hierarchical", "--unit_dropout", 0.3])

    files = ["--train_file", conllu, "--eval_file", conllu]
    sizes = (
        "--max_steps 50 --eval_interval 50 --lr 0.03 --no_pretrain --no_char --num_layers 1 --hidden_dim 16 "
        "--word_emb_dim 8 --tag_emb_dim 8 --deep_biaff_hidden_dim 16 --word_dropout 0.1 --word_cutoff 0"
    )
    train(tagger, "pos", [*files, *sizes.split(), "--composite_deep_biaff_hidden_dim", 4])
    train(parser, "depparse", [*files, *sizes.split(), "--no_checkpoint", "--optim", "adam"])

    default = {"tokenize": "tiny", "pos": "tiny", "lemma": "identity", "depparse": "tiny"}
    english = {processor: {package: {}} for processor, package in default.items()}
    (folder / "resources.json").write_text(json.dumps({"en": english | {"packages": {"default": default}}}))
    return folder


def _conllu(sentence):
    rows = (
        f"{number}\t{word}\t{word}\t{tag}\t{tag}\t_\t{head}\t{relation}\t_\t_\n"
        for number, (word, tag, head, relation) in enumerate(sentence, 1)
    )
    return "".join(rows) + "\n"


def _paragraphs(sentences, spell):
    """Three sentences to a paragraph, less the space that `spell` puts before its first word."""
    spelt = ["".join(spell(word) for word, *_ in sentence) for sentence in sentences]
    return "".join("".join(spelt[start : start + 3])[1:] + "\n\n" for start in range(0, len(spelt), 3))
