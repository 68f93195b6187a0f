"""Every user model on each data set, over several seeds, as Markdown tables.

Each result is added to the results file as it arrives, and is not computed again. The search, the threshold
and the metrics are those of `train-users`.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

import pandas as pd

from benchmarks.measuring import parser_with_data
from benchmarks.user_data import DATA_SETS, GENERATED, load_splits, parse_all
from mindsift.models.recipes import USER_RECIPES
from mindsift.models.users.base import GRID_SIZE, Setup
from mindsift.models.users.metrics import classification_metrics
from mindsift.models.users.search import search
from mindsift.tasks.questionnaires import DEFAULT_QUESTIONNAIRE, load_questionnaire

COLUMNS = {"precision": "P", "recall": "R", "f1": "F1", "f1_tuned": "Tuned F1", "auc": "AUC", "ap": "AP"}
cached_splits = cache(load_splits)


def measure(options, data_set: str, name: str, seeds: list[int]) -> None:
    splits = cached_splits(data_set, options.data, options.trees)
    examples = load_questionnaire(DEFAULT_QUESTIONNAIRE).examples.values()
    symptoms = tuple(text for texts in examples for text in texts)
    for seed in seeds:
        started = perf_counter()
        setup = Setup(seed=seed, device=options.device, encoder=options.encoder, symptoms=symptoms)
        model, chosen, trials = search(
            USER_RECIPES[name].load(), setup, splits["train"], splits["validation"], {}, options.trials
        )
        labels, scores = splits["test"].labels, model.score(splits["test"])
        result = {"data_set": data_set, "model": name, "seed": seed, "trials": len(trials)}
        result |= classification_metrics(labels, scores)
        result |= {
            "f1_tuned": classification_metrics(labels, scores, chosen.threshold)["f1"],
            "validation_ap": chosen.validation_ap,
            "epochs": [len(trial.epochs) for trial in trials],
            "seconds": round(perf_counter() - started, 1),
        }
        with options.results.open("a") as file:
            print(json.dumps(result), file=file)


def read_results(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def with_spread(values: pd.Series) -> str:
    return f"{values.mean():.3f}" + (f" ± {values.std():.3f}" if len(values) > 1 else "")


def print_tables(results: list[dict]) -> None:
    for data_set, rows in pd.DataFrame(results).groupby("data_set"):
        print(
            f"\n{data_set}\n\n| Model | Seeds | {' | '.join(COLUMNS.values())} |",
            "|" + " --- |" * 8,
            sep="\n",
        )
        for name, seeds in sorted(rows.groupby("model"), key=lambda group: -group[1]["ap"].mean()):
            cells = [f"{seeds[metric].mean():.2f}" for metric in ("precision", "recall", "f1")]
            cells += [with_spread(seeds[metric]) for metric in ("f1_tuned", "auc", "ap")]
            print(f"| {name} | {len(seeds)} | {' | '.join(cells)} |")


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--results", type=Path, default=Path("user-results.jsonl"))
    parser.add_argument(
        "--trees", type=Path, default=Path("user-trees.parquet"), help="made if it is missing"
    )
    parser.add_argument("--data-set", nargs="+", choices=DATA_SETS, default=DATA_SETS)
    parser.add_argument("--model", nargs="+", choices=USER_RECIPES, default=list(USER_RECIPES))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--trials", type=int, default=GRID_SIZE)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--encoder")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    if "tree-lstm" in options.model and not options.trees.exists():
        parse_all(options.data, options.trees)
    done = {(row["data_set"], row["model"], row["seed"]) for row in read_results(options.results)}
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
        futures = [
            pool.submit(measure, options, data_set, name, batch)
            for data_set in options.data_set
            for name in options.model
            if (seeds := [seed for seed in range(options.seeds) if (data_set, name, seed) not in done])
            # On generated users, a model's seeds share its features.
            for batch in ([seeds] if data_set in GENERATED else [[seed] for seed in seeds])
        ]
    print_tables(read_results(options.results))
    for future in futures:
        future.result()


if __name__ == "__main__":
    main()
