"""`zero-shot` beside `similarity` on the test sentences of the support posts, and on GoEmotions.

A sentence was labelled if it was in either ranker's top 40 for an item. AP is among those pairs.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy.stats import bootstrap
from sklearn.metrics import average_precision_score, precision_recall_curve

import mindsift
from benchmarks import measuring
from benchmarks.symptom_data import read_labelled, support_sentences, targets
from mindsift.tasks.questionnaires import load_questionnaire

RANKERS, POOLED = ("similarity", "zero-shot"), 40


def rank_test_sentences(data, scratch):
    sentences = support_sentences(data).query("part == 'test'")
    sentences["text"].rename_axis("doc_id").to_csv(pool := scratch / "pool.csv")
    for ranker in RANKERS:
        cost = measuring.mindsift(
            "rank-symptoms", pool, "--ranker", ranker, "--name", ranker, "--home", scratch / "home"
        )
        print(f"{ranker}: {len(sentences):,} sentences in {cost.seconds:.0f} s, {cost.peak_gib:.1f} GiB")
    return mindsift.Workspace(scratch / "home").sql("select run, item, doc_id, rank from rankings")


def with_interval(values):
    low, high = bootstrap((values,), np.mean, rng=0, method="percentile").confidence_interval
    return f"{np.mean(values):.2f} ({low:.2f}–{high:.2f})"


def judged_pairs(data, rankings):
    items, labelled = load_questionnaire("bdi-ii").items, read_labelled(data).query("part == 'test'")
    pairs = rankings.pivot(index=["item", "doc_id"], columns="run", values="rank").fillna(1001)
    pairs = pairs[pairs.min(axis=1) <= POOLED].reset_index()
    print(f"{len(pairs):,} pairs, {(~pairs['doc_id'].isin(labelled.index)).sum()} of them unlabelled")
    pairs = pairs[pairs["doc_id"].isin(labelled.index)]
    cells = labelled.index.get_indexer(pairs["doc_id"]), pairs["item"].astype(int) - 1
    relevant, present = (each[cells] for each in targets(labelled, [item.symptoms for item in items]))
    titles = pairs["item"].map({item.id: item.title for item in items})
    return pairs.assign(
        title=titles, relevant=relevant, present=present, text=labelled["text"].to_numpy()[cells[0]]
    )


def measure_rankings(pairs):
    def measures(rows):
        tops = {f"{name} P@10": rows["relevant"][rows[name] <= 10].sum() / 10 for name in RANKERS}
        means = {f"{name} AP": average_precision_score(rows["relevant"], -rows[name]) for name in RANKERS}
        return pd.Series({"relevant": rows["relevant"].sum()} | tops | means)

    table = (
        pairs.sort_values("item", key=lambda ids: ids.astype(int))
        .groupby("title", sort=False)
        .apply(measures)
    )
    print(table.round(2).to_csv(sep="|"), table.drop(columns="relevant").apply(with_interval), sep="\n")


def measure_presence(pairs):
    texts = pairs.drop_duplicates("doc_id").set_index("doc_id")["text"]
    scored = (
        mindsift.score_sentences(texts, "bdi-ii").reset_index()[["doc_id", "item", "presence"]].merge(pairs)
    )
    precision, recall, _ = precision_recall_curve(scored["present"], scored["presence"])
    found = scored["presence"] >= 0.5
    print(
        f"presence: precision {precision[recall >= 0.75].max():.3f} at recall 0.75; "
        f"{scored['present'].mean():.2f} are present"
    )
    print(
        f"  at 0.5: precision {with_interval(scored['present'][found])}, recall "
        f"{with_interval(found[scored['present']])}"
    )
    print(
        scored.groupby(pd.cut(scored["presence"], np.linspace(0, 1, 6)))[["presence", "present"]]
        .mean()
        .round(2)
    )


def measure_emotions(data, scratch):
    study, folder = mindsift.Workspace(scratch / "emotions"), data / "goemotions"
    study.rank_symptoms(
        folder / "test.trec", questionnaire=folder / "questionnaire.yaml", qrels=folder / "test_qrels.tsv"
    )
    print(
        "GoEmotions AP",
        with_interval(study.sql("from metrics where metric = 'ap' and scope <> 'all'")["value"]),
    )


def main():
    data = measuring.parser_with_data(__doc__).parse_args().data
    with TemporaryDirectory() as scratch:
        pairs = judged_pairs(data, rank_test_sentences(data, Path(scratch)))
        measure_rankings(pairs)
        measure_presence(pairs)
        measure_emotions(data, Path(scratch))


if __name__ == "__main__":
    main()
