"""A synthetic pool shaped like eRisk 2024's: TREC files of distinct sentences, 19 words on average.

A sentence is a walk through real ones that often jumps to another use of its current word. It keeps their
vocabulary and phrases without repeating them.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

FULL_SIZE = 15_500_000
FILE_SENTENCES = 28_000
_JUMP = 0.3
_HASH_BITS = 28


def write_pool(folder, sentences, size, seed=0):
    """Return the files. They are seeded, and a smaller pool is the start of a larger one."""
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"synthetic_{number:04}.trec" for number in range(-(-size // FILE_SENTENCES))]
    for number, (file, texts) in enumerate(zip(files, _distinct_texts(sentences, seed), strict=False)):
        texts = texts[: size - number * FILE_SENTENCES]
        for character, entity in (("&", "&amp;"), ("<", "&lt;")):
            texts = pc.replace_substring(texts, character, entity)
        rows = pa.array(np.arange(len(texts))).cast(pa.string())
        opening = f"<DOC>\n\t<DOCNO>s_{number}_"
        docs = pc.binary_join_element_wise(
            opening, rows, "</DOCNO>\n\t<TEXT>", texts, "</TEXT>\n</DOC>\n", ""
        )
        file.write_text("".join(docs.to_pylist()), encoding="utf-8")
    return files


def _distinct_texts(sentences, seed):
    split = pc.utf8_split_whitespace(pa.array([text.strip() for text in sentences]))
    words = split.values.dictionary_encode()
    corpus, starts = words.indices.to_numpy(), split.offsets.to_numpy()[:-1]
    by_word = np.argsort(corpus, kind="stable").astype(np.int32)
    uses = np.bincount(corpus)
    first_use = np.cumsum(uses) - uses
    random, taken = np.random.default_rng(seed), np.zeros(1 << _HASH_BITS, dtype=bool)
    spare = FILE_SENTENCES * 9 // 8
    while True:
        lengths = np.sort(random.lognormal(2.79, 0.55, spare).round().clip(3, 150).astype(int))[::-1]
        offsets = np.concatenate([[0], np.cumsum(lengths)])
        walked, hashes = np.empty(offsets[-1], dtype=np.int32), np.zeros(spare, dtype=np.uint64)
        places = starts[(random.random(spare) * len(starts)).astype(int)]
        for step in range(lengths[0]):
            places = places[: np.count_nonzero(lengths > step)]
            walked[offsets[: len(places)] + step] = word = corpus[places]
            hashes[: len(word)] = (hashes[: len(word)] + word.astype(np.uint64) + 1) * 0x9E3779B97F4A7C15
            jumps = np.flatnonzero(random.random(len(word)) < _JUMP)
            use = (random.random(len(jumps)) * uses[word[jumps]]).astype(int)
            places[jumps] = by_word[first_use[word[jumps]] + use]
            places = (places + 1) % len(corpus)
        slots, rows = np.unique(hashes >> (64 - _HASH_BITS), return_index=True)
        rows = rows[~taken[slots]][:FILE_SENTENCES]
        taken[slots] = True
        assert len(rows) == FILE_SENTENCES
        yield pc.binary_join(pa.ListArray.from_arrays(offsets, words.dictionary.take(walked)), " ").take(rows)
