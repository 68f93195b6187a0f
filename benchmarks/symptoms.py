"""measure-symptoms beside a count of listed words: against labels, against real PHQ-9 totals, and for
speed.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from scipy.stats import pearsonr

import mindsift
from benchmarks import measuring
from benchmarks.symptom_data import read_labelled, targets
from mindsift.tasks.questionnaires import load_questionnaire

# What a researcher would list for each item of the PHQ-9.
WORDS = [
    "interest|enjoy|pleasure|motivat|numb|apath|bored",
    "depress|sad|hope|miserable|unhappy|empty|despair",
    "sleep|slept|insomnia|awake|nightmare",
    "tired|exhaust|fatigue|energy|drained|letharg",
    "appetite|eat|hungry|hunger|binge",
    "fail|worthless|useless|hate myself|burden|loser|disappoint|fault|pathetic",
    "concentrat|focus|attention|distract|fog",
    "restless|agitat|fidget|sluggish|slow|pacing",
    "suicid|kill myself|die|dead|end it|self.harm|cutting",
]


def word_counts(texts):
    return np.column_stack([pc.count_substring_regex(texts, rf"(?i)\b({words})") for words in WORDS])


def agreement(data):
    rows = read_labelled(data).query("part == 'test'")
    present = targets(rows, [item.symptoms for item in load_questionnaire("phq-9").items])[1]
    ours = mindsift.score_sentences(rows["text"])["presence"].to_numpy().reshape(present.shape) >= 0.5
    for name, found in (("zero-shot", ours), ("word list", word_counts(rows["text"].tolist()) > 0)):
        print(
            f"{name}: precision {present[found].mean():.2f}, recall {found[present].mean():.2f} on "
            f"{len(rows):,} sentences"
        )


def totals(data, scratch):
    study, answers = mindsift.Workspace(scratch / "phq9"), data / "phq9/answers.csv"
    study.import_corpus(answers, name="people", users=answers)
    study.measure_symptoms("people")
    rows = study.sql(
        "from symptom_rates join people.users using (user_id) join people.posts using (user_id) "
        "where item = 'all'"
    )
    for name, scores in (
        ("zero-shot", rows["score"]),
        ("word list", word_counts(rows["text"].tolist()).sum(axis=1)),
    ):
        result = pearsonr(scores, rows["phq9"])
        print(
            f"{name}: r {result.statistic:.3f} "
            f"({result.confidence_interval().low:.2f}–{result.confidence_interval().high:.2f})"
        )


def speed(data, scratch, sample):
    sentences = measuring.real_sentences(data)
    posts, study = (
        pd.DataFrame({"text": sentences, "author": np.arange(len(sentences)) // 100}),
        mindsift.Workspace(scratch / "speed"),
    )
    study.import_corpus(posts, name="whole")
    cost = measuring.mindsift("measure-symptoms", "--corpus", "whole", "--home", study.home)
    print(
        f"measure-symptoms: {len(posts) / cost.seconds:,.0f} sentences a second, {cost.seconds:.0f} "
        f"s, {cost.peak_gib:.1f} GiB"
    )
    print(study.sql("select sum(columns(* exclude (run, user_id))) from symptom_audits").to_string())
    started = time.perf_counter()
    word_counts(sentences)
    print(f"word list: {len(posts) / (time.perf_counter() - started):,.0f} sentences a second")
    study.import_corpus(posts.sample(sample, random_state=1), name="sample")
    cost = measuring.mindsift("measure-symptoms", "--corpus", "sample", "--read-all", "--home", study.home)
    found = study.sql("select distinct run, post_id, position, item from symptom_sentences")
    gated, everything = (
        {*rows.drop(columns="run").itertuples(index=False)}
        for _, rows in found.sort_values("run", ascending=False).groupby("run", sort=False)
    )
    print(
        f"--read-all: {sample / cost.seconds:,.0f} a second; the gated run has "
        f"{len(gated & everything) / len(everything):.1%} of its {len(everything):,} findings"
    )


def main():
    parser = measuring.parser_with_data(__doc__)
    parser.add_argument(
        "--sample", type=int, default=30_000, help="sentences to read in full, for the gate's recall"
    )
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        agreement(options.data)
        totals(options.data, Path(scratch))
        speed(options.data, Path(scratch), options.sample)


if __name__ == "__main__":
    main()
