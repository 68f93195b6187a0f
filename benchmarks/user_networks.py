"""Training speed of MGL-CNN against a padded one, and of the Tree-LSTM against a node-by-node one.

Both sides have the same weights' shapes, read the same users, and run forward, backward and an Adam step.
The users are synthetic, made of real sentences, with RSDD-like spreads of post count and length.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import numpy as np
import pyarrow as pa
import torch
from stanza.utils.conll import CoNLL
from torch import nn
from torch.nn import functional

from benchmarks.measuring import parser_with_data, real_sentences
from mindsift.models.users.base import Setup, UserBatch, users_in_memory
from mindsift.models.users.neural.catalogue import MglCnn, TreeLstm
from mindsift.models.users.reading import Reading
from mindsift.tasks.synthetic.users import RSDD_SHAPED, generate_users

POSTS, TOKENS = 400, 100
SETUP = Setup(Reading(POSTS, TOKENS, "earliest"))


class PaddedLevel(nn.Module):
    """Without masks, which would only slow it."""

    def __init__(self, inputs):
        super().__init__()
        self.kernels = nn.ModuleList(nn.Conv1d(inputs, 30, width) for width in range(2, 7))
        self.gates = nn.ModuleList(
            nn.ModuleList(nn.Conv1d(30, 30, width, padding="same", groups=30) for width in (1, 3, 5))
            for _ in self.kernels
        )

    def forward(self, vectors):
        pooled, signal = [], vectors.transpose(1, 2).contiguous()
        for kernel, gates in zip(self.kernels, self.gates, strict=True):
            maps = functional.leaky_relu(kernel(signal))
            pooled += [(maps * functional.leaky_relu(gate(maps))).mean(2) for gate in gates]
        return torch.cat(pooled, 1)


def padded_step(model, store, labels) -> Callable[[], None]:
    embedding, head = nn.Embedding(model.input.size, 50, padding_idx=0), nn.Linear(450, 2)
    post_level, user_level = PaddedLevel(50), PaddedLevel(450)
    optimiser = torch.optim.Adam(
        nn.ModuleList([embedding, post_level, user_level, head]).parameters(), fused=True
    )
    words = torch.zeros(len(store), POSTS, TOKENS, dtype=torch.long)
    batch = store.batch(np.arange(len(store)), torch.device("cpu"))
    post = batch.posts.owners
    words[batch.users.owners[post], batch.users.positions[post], batch.posts.positions] = batch.rows[
        :, 0
    ].long()

    def step():
        optimiser.zero_grad()
        for user, label in zip(words, labels, strict=True):  # A user at a time is its fastest on a CPU.
            logits = head(user_level(post_level(embedding(user))[None]))
            functional.cross_entropy(logits, torch.tensor([int(label)])).backward()
        optimiser.step()

    return step


def node_by_node_step(model, store, labels) -> Callable[[], None]:
    cell, head = model.network.post_level, model.network.head
    user_level = nn.LSTM(cell.width, cell.width)
    optimiser = torch.optim.Adam([*model.network.parameters(), *user_level.parameters()], fused=True)

    def encode_post(vectors, to_head):
        children = [[] for _ in to_head]
        for word, distance in enumerate(to_head):
            if distance:
                children[word + distance].append(word)

        def node(word):
            gates, kept = cell.gates_from_word(vectors[word]), 0
            if children[word]:
                states, memories = map(torch.stack, zip(*map(node, children[word]), strict=True))
                gates = gates + cell.gates_from_children(states.sum(0))
                forget = cell.forget_from_word(vectors[word]) + cell.forget_from_child(states)
                kept = (forget.sigmoid() * memories).sum(0)
            admit, emit, update = gates.chunk(3)
            memory = admit.sigmoid() * update.tanh() + kept
            return emit.sigmoid() * memory.tanh(), memory

        return torch.stack([node(word)[0] for word, distance in enumerate(to_head) if not distance]).mean(0)

    def step():
        optimiser.zero_grad()
        for user, label in enumerate(labels):
            batch = store.batch(np.array([user]), torch.device("cpu"))
            lengths = batch.posts.lengths.tolist()
            posts = zip(
                cell.embedding(batch.rows[:, 0]).split(lengths), batch.rows[:, 1].split(lengths), strict=True
            )
            states, _ = user_level(
                torch.stack([encode_post(x.unbind(), to_head.tolist()) for x, to_head in posts])
            )
            functional.cross_entropy(head(states[-1]), torch.tensor(int(label))).backward()
        optimiser.step()

    return step


def text_users(data: Path, count: int):
    """One user from each of `count` matched groups, since a group shares its number of posts."""
    population = replace(RSDD_SHAPED, groups=count, controls=0)
    people = [user.texts[:POSTS] for user in generate_users(population, background=real_sentences(data))]
    posts = pa.table({"text": [text for texts in people for text in texts]})
    return users_in_memory(UserBatch(np.array([len(texts) for texts in people]), posts), np.arange(count) % 2)


def tree_users(data: Path, count: int):
    """The same spreads, with each sentence a tree of the English Web Treebank."""
    treebank = CoNLL.conll2doc(str(next((data / "ud_ewt").glob("*.conllu")))).sentences
    population = replace(RSDD_SHAPED, groups=count, controls=0, diagnosed_rate=0, decoy_rate=0)
    numbers = [str(number) for number in range(len(treebank))]
    people = [user.texts[:POSTS] for user in generate_users(population, background=numbers)]
    texts = [text for texts in people for text in texts]
    trees = [
        {"post": post, "words": [word.text for word in words], "heads": [word.head for word in words]}
        for post, text in enumerate(texts)
        for words in (treebank[int(number)].words for number in text.split())
    ]
    batch = UserBatch(
        np.array([len(each) for each in people]), pa.table({"text": texts}), pa.Table.from_pylist(trees)
    )
    return users_in_memory(batch, np.arange(count) % 2)


def compare(name, model, users, peer_name, make_peer, repeats):
    model.input.fit(users)
    training, store = model.start(), model.input.store(users)
    steps = [
        lambda: model.driver.step(store, users.labels, np.arange(len(users)), training.optimiser),
        make_peer(model, store, users.labels),
    ]
    seconds = np.zeros((repeats, 2))
    for repeat, side in np.ndindex(seconds.shape):
        started = perf_counter()
        steps[side]()
        seconds[repeat, side] = perf_counter() - started
    ours, peer = np.median(seconds, axis=0)
    print(
        f"{name}: {len(users)} users, {len(store.lengths):,} posts, {len(store.rows):,} tokens; "
        f"ours {ours:.2f} s, {peer_name} {peer:.2f} s, ratio {peer / ours:.1f}"
    )


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print(f"{torch.get_num_threads()} thread(s); the median of {options.repeats} steps")
    compare("mgl-cnn", MglCnn(SETUP), text_users(options.data, 32), "padded", padded_step, options.repeats)
    compare(
        "tree-lstm",
        TreeLstm(SETUP),
        tree_users(options.data, 4),
        "node by node",
        node_by_node_step,
        options.repeats,
    )


if __name__ == "__main__":
    main()
