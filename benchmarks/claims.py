"""Precision, recall and speed of the careful detector beside RSDD's published patterns.

All labels are model-labelled. The real posts may not be passed on, so `claim_cases/real.tsv` holds their
hashes, and their text comes from `support_posts/diagnosis_mentions.parquet` under `--data`. The other cases
are invented. `--cases FILE` measures on your own: a header, then a line a post with `yes` or `no`, a tab, and
its text, in which `\\n` is a line break.
"""

import csv
import hashlib
import random
import time
from pathlib import Path

import pyarrow.parquet as pq
from scipy.stats import binomtest

from benchmarks.measuring import parser_with_data, real_sentences
from mindsift.models.claims.detect import judge
from mindsift.tasks.claims.conditions import BUILT_IN, load_condition

CASES = Path(__file__).parent / "claim_cases"
REAL = CASES / "real.tsv"
DETECTORS = ("careful", "published")


def read_cases(path):
    rows = [line.split("\t", 1) for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    return [text.replace("\\n", "\n") for _, text in rows], [claim == "yes" for claim, _ in rows]


def post_hash(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def split_of(post):
    """By the post, so that one labelled for several conditions stays on one side."""
    return "development" if int(post, 16) % 3 else "test"


def read_real_labels():
    with REAL.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def accepted(texts, claims, condition="depression"):
    verdicts = judge(texts, load_condition(condition, claims))
    return [bool(verdict and verdict.accepted) for verdict in verdicts]


def among_real_sentences(texts, sentences, characters):
    """Each case as a paragraph of a long post, between others' sentences that mention no diagnosis."""
    generator = random.Random(0)
    neutral = [sentence for sentence in sentences if "diagnos" not in sentence.lower()]

    def paragraph():
        chosen = []
        while sum(map(len, chosen)) < characters / 2:
            chosen.append(generator.choice(neutral))
        return " ".join(chosen)

    return [f"{paragraph()}\n\n{text}\n\n{paragraph()}" for text in texts]


def share(hits, total):
    low, high = binomtest(hits, max(total, 1)).proportion_ci(method="wilson")
    return f"{hits / max(total, 1):.3f} ({hits}/{total}; {low:.2f} to {high:.2f})"


def report_accuracy(name, texts, labels):
    for claims in DETECTORS:
        flags = accepted(texts, claims)
        hits = sum(flag and label for flag, label in zip(flags, labels, strict=True))
        print(f"{name:28} {claims:10} precision {share(hits, sum(flags))}  recall {share(hits, sum(labels))}")


def real_row(name, labels, flags):
    cells = [name, f"{sum(labels)} of {len(labels)}"]
    for claims in DETECTORS:
        hits = sum(flag and label for flag, label in zip(flags[claims], labels, strict=True))
        cells += [share(hits, sum(flags[claims])), share(hits, sum(labels))]
    return f"| {' | '.join(cells)} |"


def report_real(path):
    texts = {post_hash(text): text for text in pq.read_table(path, columns=["text"])["text"].to_pylist()}
    columns = [f"`{claims}` {measure}" for claims in DETECTORS for measure in ("precision", "recall")]
    for split in ("test", "development"):
        print(f"Real posts, {split}\n\n| Condition | Claims | {' | '.join(columns)} |\n{'| --- ' * 6}|")
        in_split = [row for row in read_real_labels() if split_of(row["post"]) == split]
        all_labels, all_flags = [], {claims: [] for claims in DETECTORS}
        for condition in BUILT_IN:
            rows = [row for row in in_split if row["condition"] == condition]
            posts, labels = [texts[row["post"]] for row in rows], [row["claim"] == "yes" for row in rows]
            flags = {claims: accepted(posts, claims, condition) for claims in DETECTORS}
            print(real_row(condition, labels, flags))
            all_labels += labels
            for claims in DETECTORS:
                all_flags[claims] += flags[claims]
        print(real_row("All", all_labels, all_flags), end="\n\n")


def report_speed(name, texts):
    for claims in DETECTORS:
        accepted(texts[:1], claims)
        started = time.process_time()
        accepted(texts, claims)
        seconds = time.process_time() - started
        print(f"{name:44} {claims:10} {seconds:6.2f} s  {len(texts) / seconds:10,.1f} posts a second a core")


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--cases", type=Path, nargs="+", default=sorted(set(CASES.glob("*.tsv")) - {REAL}))
    arguments = parser.parse_args()
    if (posts := arguments.data / "support_posts" / "diagnosis_mentions.parquet").is_file():
        report_real(posts)
    else:
        print(f"No figures for real posts: {posts} is missing\n")
    sentences = real_sentences(arguments.data)
    for path in arguments.cases:
        texts, labels = read_cases(path)
        report_accuracy(path.stem, texts, labels)
        report_accuracy(f"{path.stem}, in long posts", among_real_sentences(texts, sentences, 1500), labels)

    texts, _ = read_cases(CASES / "development.tsv")
    report_speed("candidates of 1,500 characters", among_real_sentences(texts * 4, sentences, 1500))
    # No mention is accepted, so that every one must be read.
    mention = "My friend says she was diagnosed with depression, and I was not. "
    for characters in (43_000, 430_000):
        report_speed(
            f"one post of {characters:,} characters, all mentions", [mention * (characters // len(mention))]
        )


if __name__ == "__main__":
    main()
