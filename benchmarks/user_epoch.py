"""The time of one training epoch at RSDD's size, on a GPU.

The users are synthetic word numbers with RSDD's statistics: about 970 posts a user (median 650) and 148 words
a post, read under the default caps. As in a real run, the posts were turned into numbers beforehand.
"""

import argparse
from time import perf_counter

import numpy as np
import torch

from mindsift.models.recipes import USER_RECIPES
from mindsift.models.users.base import Setup
from mindsift.models.users.neural.inputs import VOCABULARY_SIZE
from mindsift.models.users.neural.store import Store
from mindsift.models.users.neural.vocabulary import FIRST_WORD, Vocabulary
from mindsift.models.users.reading import Reading


def rsdd_sized(users: int) -> tuple[Store, np.ndarray]:
    random, caps = np.random.default_rng(0), Reading()
    counts = random.lognormal(np.log(650), 0.9, users).clip(100, caps.max_posts).astype(np.int64)
    lengths = (
        random.lognormal(np.log(148) - 1.2**2 / 2, 1.2, counts.sum())
        .clip(1, caps.max_tokens)
        .astype(np.int64)
    )
    zipf = 1 / np.arange(1, VOCABULARY_SIZE + 1)
    words = random.choice(VOCABULARY_SIZE, 5_000_000, p=zipf / zipf.sum()).astype(np.int32) + FIRST_WORD
    return Store(np.resize(words, (lengths.sum(), 1)), lengths, counts), np.arange(users) % 13 == 0


def untrained(name: str):
    model = USER_RECIPES[name].load()(Setup(device="cuda"))
    model.input.vocabulary = Vocabulary([str(word) for word in range(VOCABULARY_SIZE)])
    return model.start()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, default=39_000)
    parser.add_argument("--model", nargs="+", default=["mgl-cnn"])
    options = parser.parse_args()
    store, labels = rsdd_sized(options.users)
    print(
        f"{torch.cuda.get_device_name()}: {len(store):,} users, "
        f"{len(store.lengths):,} posts, {len(store.rows):,} tokens"
    )
    for name in options.model:
        torch.cuda.reset_peak_memory_stats()
        training, started = untrained(name), perf_counter()
        training.train_epoch(store, labels)
        seconds, memory = perf_counter() - started, torch.cuda.max_memory_allocated() / 2**30
        print(f"{name}: {seconds:.1f} s for the first epoch, {memory:.1f} GiB of GPU memory", flush=True)


if __name__ == "__main__":
    main()
