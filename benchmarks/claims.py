"""Precision, recall and speed of the careful detector beside RSDD's published patterns.

The cases are invented and model-labelled. `--cases FILE` measures on your own: a header, then a line a
post with `yes` or `no`, a tab, and its text, in which `\\n` is a line break.
"""

import random
import time
from pathlib import Path

from scipy.stats import binomtest

from benchmarks.measuring import parser_with_data, real_sentences
from mindsift.models.claims.detect import judge
from mindsift.tasks.claims.conditions import load_condition

CASES = Path(__file__).parent / "claim_cases"
DETECTORS = ("careful", "published")


def read_cases(path):
    rows = [line.split("\t", 1) for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    return [text.replace("\\n", "\n") for _, text in rows], [claim == "yes" for claim, _ in rows]


def accepted(texts, claims):
    verdicts = judge(texts, load_condition("depression", claims))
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


def report_speed(name, texts):
    for claims in DETECTORS:
        accepted(texts[:1], claims)
        started = time.process_time()
        accepted(texts, claims)
        seconds = time.process_time() - started
        print(f"{name:44} {claims:10} {seconds:6.2f} s  {len(texts) / seconds:10,.1f} posts a second a core")


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--cases", type=Path, nargs="+", default=sorted(CASES.glob("*.tsv")))
    arguments = parser.parse_args()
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
