"""Make the files in models/zero_shot/fitted/ from the labelled sentences. No test sentence is read.

The steps are `encoder`, `reader`, `blend`, `gate` and `strength`, in that order.
"""

import copy
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import torch
from safetensors.numpy import save_file
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.metrics import average_precision_score
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, dropout, normalize

from benchmarks.measuring import parser_with_data
from benchmarks.symptom_data import (
    CASES,
    lines_of,
    ordinary_sentences,
    read_labelled,
    support_sentences,
    targets,
)
from mindsift.models import zero_shot
from mindsift.models.adapters import save_adapter
from mindsift.models.descent import Descent
from mindsift.models.encoder import load_encoder
from mindsift.models.rankers.fine_tuning import length_batches, rate_factor
from mindsift.models.recipes import DEFAULT_ENCODER
from mindsift.models.text import split_sentences
from mindsift.models.zero_shot import gate
from mindsift.models.zero_shot.first_pass import KnownItems, NewItems
from mindsift.models.zero_shot.reader import DENIED, NEITHER, PRESENT, Reader, load_reader
from mindsift.tasks.questionnaires import BUILT_IN, load_questionnaire, usual_examples

BASE_READER = "cross-encoder/nli-deberta-v3-xsmall"
QUESTIONNAIRES = [load_questionnaire(name) for name in BUILT_IN]
ITEMS = [item for questionnaire in QUESTIONNAIRES for item in questionnaire.items]
SYMPTOMS = sorted({name for item in ITEMS for name in item.symptoms})
SCALE = 10  # of unit embeddings, so that one rate suits the heads


class Stepped(nn.Module):
    """A frozen linear layer plus a trainable step of low rank."""

    def __init__(self, linear, rank):
        super().__init__()
        self.linear = linear
        self.down = nn.Parameter(torch.randn(rank, linear.in_features) / linear.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(linear.out_features, rank))

    def forward(self, inputs):
        return self.linear(inputs) + inputs @ self.down.T @ self.up.T


def add_steps(model, rank, is_tuned):
    model.requires_grad_(False)
    names = [name for name, layer in model.named_modules() if type(layer) is nn.Linear and is_tuned(name)]
    for name in names:
        model.set_submodule(name, Stepped(model.get_submodule(name), rank))
    return {name: (model.get_submodule(name).up, model.get_submodule(name).down) for name in names}


def save_heads(arrays):
    stored = zero_shot.heads() if zero_shot.HEADS.exists() else {}
    arrays = {name: np.ascontiguousarray(each, np.float32) for name, each in (stored | arrays).items()}
    save_file(arrays, zero_shot.HEADS, {"symptoms": " ".join(SYMPTOMS)})
    zero_shot.heads.cache_clear()


def logistic(features, labels):
    fitted = LogisticRegression(alpha=0.01, max_iter=500).fit(features, labels)
    return np.append(fitted.coef_[0], fitted.intercept_)


def new_items(encode):
    """The built-in questionnaires, as if a user had written them."""
    return [
        NewItems.of({item.id: item.title for item in each.items}, each.examples, encode, usual_examples)
        for each in QUESTIONNAIRES
    ]


def fit_encoder(train, epochs=6):
    encoder = load_encoder()
    texts, frozen = train["text"].tolist(), encoder.encode(train["text"].tolist())
    features = np.concatenate([each.features(frozen) for each in new_items(encoder.encode)], axis=1)
    real = (train["part"] != "written").to_numpy()
    for name, labels in zip(
        ("relevance", "presence"), targets(train, [item.symptoms for item in ITEMS]), strict=True
    ):
        save_heads({f"new.{name}": logistic(features[real].reshape(-1, 2), labels[real].ravel())})

    relevant, present = (torch.tensor(each).float() for each in targets(train, [[name] for name in SYMPTOMS]))
    centre = torch.tensor(frozen.mean(axis=0))
    relevance, stance, shared = (nn.Linear(encoder.width, size) for size in (len(SYMPTOMS), len(SYMPTOMS), 1))
    nn.init.constant_(relevance.bias, -5)

    def loss(embeddings, rows):
        inputs = SCALE * (normalize(embeddings) - centre)
        total = binary_cross_entropy_with_logits(relevance(inputs), relevant[rows], reduction="sum")
        stances = shared(inputs) + stance(inputs) / 4
        total += binary_cross_entropy_with_logits(stances, present[rows], relevant[rows], reduction="sum")
        return total / len(inputs)

    heads = [parameter for head in (relevance, stance, shared) for parameter in head.parameters()]
    warm_up = Descent(heads, 0.02, weight_decay=2e-4)
    for _ in range(60):
        warm_up.descend([loss(torch.tensor(frozen), slice(None))])

    model = copy.deepcopy(encoder.model).train()
    steps = add_steps(model[0].model, 32, lambda name: name.startswith("encoder."))
    batches = list(length_batches(texts, epochs, seed=0))
    groups = [{"params": [each for pair in steps.values() for each in pair]}, {"params": heads, "lr": 2e-3}]
    descent = Descent(groups, 1e-3, lambda step: rate_factor(step, len(batches)), clip=1.0)
    for step, rows in enumerate(batches):
        descent.descend(
            [last := loss(model(model.preprocess([texts[row] for row in rows]))["sentence_embedding"], rows)]
        )
        if not step % 200:
            print(f"{step} of {len(batches)}: loss {last.item():.2f}", flush=True)
    save_adapter(zero_shot.SYMPTOM_ENCODER, DEFAULT_ENCODER, steps)

    def plain(weight, bias):
        return torch.column_stack([SCALE * weight, bias - SCALE * weight @ centre]).detach().numpy()

    save_heads(
        {
            "relevance": plain(relevance.weight, relevance.bias),
            "stance": plain(shared.weight + stance.weight / 4, shared.bias + stance.bias / 4),
        }
    )


def first_passes(rows, kind):
    """Relevance and presence, by sentence and item."""
    encoder = load_encoder(str(zero_shot.SYMPTOM_ENCODER) if kind == "known" else DEFAULT_ENCODER)
    known = [KnownItems.of({item.id: item.symptoms for item in each.items}) for each in QUESTIONNAIRES]
    passes, embeddings = (
        known if kind == "known" else new_items(encoder.encode),
        encoder.encode(rows["text"].tolist()),
    )
    return np.stack(
        [
            np.hstack([each.score([], embeddings) for each in passes]),
            np.hstack([each.presence(embeddings) for each in passes]),
        ],
        axis=-1,
    )


def fit_reader(train, pairs=14_000):
    """On each item's present and denied sentences, and on the others that look most like it."""
    random, train = np.random.default_rng(0), train[train["text"].str.len() < 250]
    relevant, present = targets(train, [item.symptoms for item in ITEMS])
    likeness, chosen = first_passes(train, "new")[..., 0], []
    shares = np.sqrt(relevant.sum(axis=0)) / np.sqrt(relevant.sum(axis=0)).sum()
    for at, size in enumerate((pairs * shares).astype(int)):
        others = np.flatnonzero(~relevant[:, at])
        groups = {
            PRESENT: (np.flatnonzero(present[:, at]), 0.42),
            DENIED: (np.flatnonzero(relevant[:, at] & ~present[:, at]), 0.15),
            NEITHER: (others[np.argsort(-likeness[others, at])[: int(0.7 * size)]], 0.5),
        }
        chosen += [
            (row, at, label)
            for label, (rows, share) in groups.items()
            for row in random.permutation(rows)[: int(share * size)]
        ]
        chosen += [(row, at, NEITHER) for row in random.choice(others, size // 25)]
    texts = [train["text"].iloc[row] for row, _, _ in chosen]
    # Any example may stand beside the title, so that the title is what it learns to go by.
    statements = [f"{ITEMS[at].title}: {random.choice(ITEMS[at].examples)}" for _, at, _ in chosen]
    reader, labels = Reader(BASE_READER), torch.tensor([label for _, _, label in chosen])
    tokens = reader.tokens(texts, statements)
    steps = add_steps(
        reader.model, 16, lambda name: not name.startswith("deberta.") or int(name.split(".")[3]) >= 4
    )
    batches = list(length_batches(["a " * len(each) for each in tokens], 1, seed=0))
    descent = Descent(
        [each for pair in steps.values() for each in pair],
        1e-3,
        lambda step: rate_factor(step, len(batches)),
        clip=1.0,
    )
    for step, rows in enumerate(batches):
        inputs = reader.tokeniser.pad({"input_ids": [tokens[row] for row in rows]}, return_tensors="pt")
        descent.descend([last := cross_entropy(reader.model(**inputs).logits, labels[rows])])
        if not step % 40:
            print(f"{step} of {len(batches)}: loss {last.item():.2f}", flush=True)
    save_adapter(zero_shot.READER, BASE_READER, steps)


def fit_blend(validation, pairs=2200):
    """Weigh the two opinions on sentences that neither has seen, which also calibrates them."""
    truths = np.stack(targets(validation, [item.symptoms for item in ITEMS]), axis=-1)
    for kind in ("known", "new"):
        first = first_passes(validation, kind)
        likely = np.argsort(-first[..., 0], axis=None)[: 2 * pairs]
        rows, items = np.unravel_index(
            np.random.default_rng(0).choice(likely, pairs, replace=False), first.shape[:2]
        )
        read = load_reader().read(
            validation["text"].iloc[rows].tolist(), [ITEMS[at].statement for at in items]
        )
        for at, name in enumerate(("relevance", "presence")):
            opinions, labels = np.column_stack([first[rows, items, at], read[:, at]]), truths[rows, items, at]
            save_heads({f"{kind}.blend.{name}": (weights := logistic(opinions, labels))})
            scores = [average_precision_score(labels, each) for each in (*opinions.T, opinions @ weights[:2])]
            print(
                kind,
                name,
                json.dumps(np.round(weights, 2).tolist()),
                "AP of first, reader, both:",
                np.round(scores, 3),
            )


def train_gate(encoder, texts, chances, epochs, width=256):
    tokens, chances = encoder.tokeniser(pa.array(texts)), torch.tensor(chances).float()
    vectors, random = torch.tensor(encoder.token_vectors()), np.random.default_rng(0)
    shapes = {
        "tokens": (vectors.shape[1], width),
        "hidden": (2 * width + 1, 128),
        "output": (129, len(SYMPTOMS)),
    }
    weights = {f"gate.{name}": (torch.randn(shape) / shape[0] ** 0.5) for name, shape in shapes.items()}
    weights["gate.output"][-1] = -6
    batches = [
        rows
        for _ in range(epochs)
        for rows in np.array_split(random.permutation(len(tokens)), len(tokens) // 128)
    ]
    descent = Descent(
        [each.requires_grad_() for each in weights.values()],
        3e-3,
        lambda step: rate_factor(step, len(batches)),
    )
    for rows in batches:
        ids, starts = gate.as_bags(tokens.take(rows))
        used, ids = ids.unique(return_inverse=True)
        logits = gate.gate_logits(
            gate.token_table(dropout(vectors[used], 0.2), weights), ids, starts, weights
        )
        loss = binary_cross_entropy_with_logits(logits, chances[rows], reduction="sum") / len(rows)
        descent.descend(
            [loss + binary_cross_entropy_with_logits(logits.logsumexp(dim=1), chances[rows].amax(dim=1))]
        )
    save_heads({name: each.detach().numpy() for name, each in weights.items()})


def fit_gate(train, data):
    """First from the labels; then from the tuned encoder's opinion of the hardest unlabelled sentences.

    Its floor lets through 94% of what the encoder finds in blog and Reddit sentences that were held out.
    """
    encoder, random = load_encoder(str(zero_shot.SYMPTOM_ENCODER)), np.random.default_rng(0)
    labels = targets(train, [[name] for name in SYMPTOMS])[0]
    train_gate(encoder, train["text"].tolist(), labels, epochs=4)
    blogs = split_sentences(pd.read_parquet(data / "blogs/posts.parquet")["text"])[0].to_pylist()
    ordinary = pd.Series(
        [*ordinary_sentences(data, 40_000), *random.choice(np.array(blogs, object), 110_000, False)]
    )
    support = support_sentences(data).query("part == 'train'")["text"].sample(30_000, random_state=0)
    pool = pd.concat([ordinary, support], keys=["ordinary", "support"]).drop_duplicates()
    pool = pool[pool.str.len() < 200]
    ranks = pd.Series(gate.gate_scores(encoder, pa.array(pool.tolist()), SYMPTOMS)).rank(pct=True).to_numpy()
    shares = np.clip(ranks**6, 0.06, 1)
    is_drawn = random.random(len(pool)) < shares
    texts, shares = pool[is_drawn], shares[is_drawn]
    teacher, embeddings = KnownItems.of({name: [name] for name in SYMPTOMS}), encoder.encode(texts.tolist())
    held_out = (random.random(len(texts)) < 0.3) & (texts.index.get_level_values(0) == "ordinary")
    taught = np.vstack([labels, expit(teacher.score([], embeddings[~held_out]))])
    train_gate(encoder, [*train["text"], *texts[~held_out]], taught, epochs=8)
    symptoms = [name for item in load_questionnaire("phq-9").items for name in item.symptoms]
    is_found = KnownItems.of({"any": symptoms}).presence(embeddings)[held_out, 0] > 0
    scores, weights = (
        gate.gate_scores(encoder, pa.array(texts[held_out].tolist()), symptoms),
        1 / shares[held_out],
    )
    floor = np.quantile(scores[is_found], 0.06, weights=weights[is_found], method="inverted_cdf")
    print(f"floor {floor:.2f}; {np.average(scores > floor, weights=weights):.1%} pass")
    save_heads({"gate.floor": [floor]})


def fit_strength(rows):
    """As a multiple of a symptom that is plainly there, which has the rating 2."""
    written = [line.split("\t", 1)[::-1] for line in lines_of(CASES / "strength_written.tsv")]
    real = [
        (rows["text"][key], rating) for key, rating in map(str.split, lines_of(CASES / "strength_real.tsv"))
    ]
    texts, ratings = zip(*written, *real, strict=True)
    for kind, name in (("known", str(zero_shot.SYMPTOM_ENCODER)), ("new", DEFAULT_ENCODER)):
        fitted = RidgeCV(np.logspace(-3, 1, 9)).fit(
            load_encoder(name).encode(texts), np.array(ratings, float) / 2
        )
        save_heads({f"{kind}.strength": np.append(fitted.coef_, fitted.intercept_)})
        print(kind, f"left-out R² {1 + fitted.best_score_ / np.var(np.array(ratings, float) / 2):.2f}")


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("steps", nargs="+", choices=["encoder", "reader", "blend", "gate", "strength"])
    options = parser.parse_args()
    torch.manual_seed(0)
    zero_shot.FITTED.mkdir(exist_ok=True)
    rows = read_labelled(options.data)
    own = [(text, set(item.symptoms)) for item in ITEMS if len(item.symptoms) == 1 for text in item.examples]
    own = (
        pd.DataFrame(own, columns=["text", "labels"])
        .groupby("text", as_index=False)
        .agg(lambda sets: set().union(*sets))
    )
    # Hardly any ordinary sentence tells of a symptom, so these go in unread.
    ordinary = pd.DataFrame(
        {"text": ordinary_sentences(options.data, 1200), "labels": [set()] * 1200, "part": "train"}
    )
    train = pd.concat([rows[rows["part"].isin(["written", "train"])], own.assign(part="written"), ordinary])
    for step in options.steps:
        if step == "blend":
            fit_blend(rows[rows["part"] == "validation"])
        elif step == "strength":
            fit_strength(rows)
        elif step == "gate":
            fit_gate(train, options.data)
        else:
            (fit_encoder if step == "encoder" else fit_reader)(train)


if __name__ == "__main__":
    main()
