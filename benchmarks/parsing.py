"""Parsing real Reddit posts whole, against Stanza's own `bulk_process` with the same model and cores."""

import json
from random import Random

import stanza
import torch

from benchmarks.measuring import measured, parser_with_data
from mindsift.models.parser import PROCESSORS, Parser
from mindsift.tasks.files import open_text

WARM_UP = 20


def real_posts(data, count):
    """A seeded sample, so lengths are spread as they are in the dumps."""
    texts = []
    for dump in sorted((data / "reddit" / "dumps").iterdir()):
        with open_text(dump) as lines:
            for row in map(json.loads, filter(str.strip, lines)):
                parts = [row.get(field) for field in ("title", "selftext", "body")]
                texts.append("\n\n".join(p for p in parts if p and p not in ("[deleted]", "[removed]")))
    return Random(0).sample([text for text in texts if text.strip()], count)


def same_heads(documents, trees):
    """The share of Stanza's words that have the same head in ours. A sentence split otherwise has none."""
    ours = {(tree["post"], tuple(tree["words"])): tree["heads"] for tree in trees.to_pylist()}
    same = 0
    for post, document in enumerate(documents):
        for sentence in document.sentences:
            heads = ours.get((post, tuple(word.text for word in sentence.words)), [])
            same += sum(word.head == head for word, head in zip(sentence.words, heads, strict=False))
    return same / sum(document.num_words for document in documents)


def main():
    options = parser_with_data(__doc__)
    options.add_argument("--posts", type=int, default=800)
    arguments = options.parse_args()
    folder, texts = arguments.data / "stanza", real_posts(arguments.data, WARM_UP + arguments.posts)
    ours = Parser(folder)
    peer = stanza.Pipeline("en", dir=str(folder), processors=PROCESSORS, download_method=None)
    ours.parse(texts[:WARM_UP])
    peer.bulk_process(texts[:WARM_UP])
    with measured() as our_cost:
        trees = ours.parse(texts[WARM_UP:])
    with measured() as peer_cost:
        documents = peer.bulk_process(texts[WARM_UP:])

    words = sum(document.num_words for document in documents)
    print(f"{arguments.posts:,} posts, {words:,} words; {peer.device}, {torch.get_num_threads()} threads")
    for name, cost in (("mindsift", our_cost), ("bulk_process", peer_cost)):
        print(f"{name}: {cost.seconds:.1f} s, {words / cost.seconds:,.0f} words/s, {cost.peak_gib:.1f} GiB")
    ratio = peer_cost.seconds / our_cost.seconds
    print(f"{ratio:.2f} times as fast, with {same_heads(documents, trees):.2%} the same heads")


if __name__ == "__main__":
    main()
