"""The four rankers, trained on GoEmotions through the real flows and measured once on its test set.

full   every training sentence is judged for every item; then `tuned` screens the Reddit sentences
curve  `tuned` on ever more of those sentences, from none to all
erisk  only the tops of two similarity runs are judged, and the test sentences hide among Reddit ones
"""

import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.measuring import mindsift, parser_with_data, real_sentences
from benchmarks.ranking_recall import recall
from mindsift import Workspace
from mindsift.tasks.access import read_workspace
from mindsift.tasks.console import notify, show
from mindsift.tasks.ranking.compare import compare_runs, read_ranking
from mindsift.tasks.ranking.judgments import read_judgments
from mindsift.tasks.ranking.pool_formats import read_pool
from mindsift.tasks.ranking.statistics import describe_judgments
from mindsift.tasks.summary import Summary

RECIPES = ("tuned", "relai", "tfidf")
POOLED_ENCODERS = ("sentence-transformers/all-MiniLM-L6-v2", "sentence-transformers/paraphrase-MiniLM-L6-v2")
POOLED_DEPTH = 150
TRAINING_DISTRACTORS = 10_000


def write_distractors(data, home):
    """Reddit sentences for the training pool and for the test pool: disjoint, and none from GoEmotions."""
    comments = [
        text
        for name in ("train", "test")
        for block in read_pool(data / "goemotions" / f"{name}.trec", name)
        for text in block["text"].to_pylist()
    ]
    known = {
        " ".join(piece.split()) for text in comments for piece in [text, *re.split(r"(?<=[.!?])\s+", text)]
    }
    others = pd.Series([text for text in real_sentences(data) if text not in known]).sample(
        frac=1, random_state=0
    )
    files = home / "training_distractors.txt", home / "test_distractors.txt"
    for file, texts in zip(
        files, (others[:TRAINING_DISTRACTORS], others[TRAINING_DISTRACTORS:]), strict=True
    ):
        write_once(file, "\n".join(texts))
    return files


def judge_tops(emotions, home):
    """GoEmotions' labels for only the pairs that two other rankers put on top, as eRisk pools its runs."""
    tops = []
    for position, encoder in enumerate(POOLED_ENCODERS):
        name = f"pooled-{position}"
        Workspace(home).rank_symptoms(
            emotions / "train.trec",
            "similarity",
            questionnaire=emotions / "questionnaire.yaml",
            encoder=encoder,
            top=POOLED_DEPTH,
            name=name,
        )
        tops.append(read_ranking(read_workspace(home), name)[["item", "doc_id"]])
    judged = read_judgments(emotions / "train_qrels.csv").merge(pd.concat(tops).drop_duplicates())
    qrels = home / "pooled_qrels.csv"
    write_once(qrels, judged.to_csv(index=False))
    show(describe_judgments([qrels])[-1])
    return qrels


def write_once(path, text):
    """Writing it again would make a rerun compute everything anew."""
    if not path.exists():
        path.write_text(text, encoding="utf-8")


def compare(setting, emotions, home, training_pool, qrels, test_pools):
    study, questionnaire = Workspace(home), emotions / "questionnaire.yaml"
    rankers, seconds = {"similarity": "similarity"}, {"similarity": 0}
    for recipe in RECIPES:
        started = time.perf_counter()
        rankers[recipe] = study.train_ranker(
            training_pool, qrels, f"{setting}-{recipe}", questionnaire, recipe
        )
        seconds[recipe] = round(time.perf_counter() - started)
        notify(f"{recipe} took {seconds[recipe]} s")
    for label, pool in test_pools.items():
        runs = {recipe: f"{setting}-{recipe}-{label}" for recipe in rankers}
        for recipe, ranker in rankers.items():
            study.rank_symptoms(pool, ranker, questionnaire, name=runs[recipe])
        rows = []
        for recipe, run in runs.items():
            means = compare_runs(home, runs["tuned"], run, emotions / "test_qrels.tsv").means[:4]
            ap = means[0]
            row = {"ranker": recipe, **{mean["metric"]: mean["b"] for mean in means}}
            rows.append(
                row | {"tuned / this": ap["a"] / ap["b"], "p": ap["p"], "training s": seconds[recipe]}
            )
        show(Summary(f"{setting}: the test sentences {label}", rows))


def curve(emotions, home):
    study, questionnaire = Workspace(home), emotions / "questionnaire.yaml"
    judgments = read_judgments(emotions / "train_qrels.csv")
    shuffled = judgments["doc_id"].drop_duplicates().sample(frac=1, random_state=0)
    for size in (0, 50, 500, len(shuffled)):
        some, ranker = judgments[judgments["doc_id"].isin(shuffled[:size])], "zero-shot"
        if size:
            ranker = study.train_ranker(emotions / "train.trec", some, f"judged-{size}", questionnaire)
        run = study.rank_symptoms(
            emotions / "test.trec", ranker, questionnaire, qrels=emotions / "test_qrels.tsv"
        )
        means = study.sql(
            f"select metric, round(value, 3) from metrics where run = '{run}' and scope = 'all'"
        )
        print(f"{size:,} sentences judged:", *means.to_numpy().ravel(), flush=True)


def screen(ranker, pool, home):
    for name, flags in (("screened", ["--screen"]), ("exact", [])):
        arguments = ("--ranker", ranker, "--top", 10, "--name", name, "--home", home, *flags)
        print(f"{ranker}, {name}: {mindsift('rank-symptoms', pool, *arguments).seconds:.0f} s")
    print(recall(*(read_ranking(read_workspace(home), name) for name in ("screened", "exact")), 10))


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("setting", choices=("full", "curve", "erisk"))
    parser.add_argument("--home", type=Path, help="a workspace to keep; a rerun then reuses its work")
    arguments = parser.parse_args()
    emotions = arguments.data.resolve() / "goemotions"
    train, test = emotions / "train.trec", emotions / "test.trec"
    with TemporaryDirectory() as scratch:
        home = (arguments.home or Path(scratch)).resolve()
        if arguments.setting == "full":
            compare("full", emotions, home, [train], emotions / "train_qrels.csv", {"alone": [test]})
            screen("full-tuned", arguments.data / "reddit" / "sentences.txt.gz", home)
        elif arguments.setting == "curve":
            curve(emotions, home)
        else:
            qrels = judge_tops(emotions, home)
            for_training, for_test = write_distractors(arguments.data, home)
            # Alone too, or a ranker could gain just by telling GoEmotions from the rest of Reddit.
            compare(
                "erisk",
                emotions,
                home,
                [train, for_training],
                qrels,
                {"alone": [test], "hidden": [test, for_test]},
            )


if __name__ == "__main__":
    main()
