"""Errors of every EDE-Q recipe on synthetic users among real text, with true and shuffled answers."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.measuring import parser_with_data, real_sentences
from mindsift.models.recipes import EDEQ_RECIPES
from mindsift.tasks.access import open_run
from mindsift.tasks.console import show
from mindsift.tasks.edeq.answer_files import read_answers
from mindsift.tasks.edeq.cross_validation import cross_validate, plan_folds, shuffle_answers
from mindsift.tasks.edeq.evaluation import evaluate_answers
from mindsift.tasks.edeq.options import choose_ranker
from mindsift.tasks.edeq.prediction import predict_answers
from mindsift.tasks.edeq.training import train_model
from mindsift.tasks.edeq.writings import read_writings, score_writings
from mindsift.tasks.synthetic.edeq import Population, write_collection
from mindsift.tasks.trained import ModelFolder
from mindsift.tasks.workspace.manifest import Kind

# The task's 18 test users are too few to tell recipes apart.
POPULATION = replace(Population(), test_users=72)


def measure(run, folder, with_cross_validation):
    """Yield the errors on the test users, a row for each recipe and kind of training answers."""
    ranker = choose_ranker(run, [EDEQ_RECIPES["evidence"]], "similarity", None, None)
    training, test = (
        score_writings(run, read_writings(run, [str(folder / split)]), ranker) for split in ("train", "test")
    )
    true = read_answers(folder / "train_answers.txt")
    for kind, sheets in {"true": true, "shuffled": shuffle_answers(true, seed=0)}.items():
        for name, recipe in EDEQ_RECIPES.items():
            trained, _ = train_model(run, name, recipe, training, sheets, ranker, seed=0)
            predict_answers(
                run, name, ModelFolder.find(run, Kind.EDEQ_MODEL, trained), test, folder / "predicted.txt"
            )
            errors = evaluate_answers(folder / "predicted.txt", folder / "test_answers.txt")
            yield {"answers": kind, "recipe": name} | errors
        if with_cross_validation:
            folds = plan_folds(list(sheets), folds=5, repeats=3, seed=0)
            show(
                cross_validate(
                    run, f"synthetic-{kind}", list(EDEQ_RECIPES.values()), training, sheets, folds, 0
                )
            )


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument(
        "--seeds", type=int, nargs="+", default=[0, 1, 2], help="the first is cross-validated"
    )
    options = parser.parse_args()
    background, rows = real_sentences(options.data), []
    for seed in options.seeds:
        with TemporaryDirectory() as scratch, open_run(Path(scratch, "workspace")) as run:
            write_collection(Path(scratch), POPULATION, seed=seed, background=background)
            rows += [row | {"seed": seed} for row in measure(run, Path(scratch), seed == options.seeds[0])]
    table = pd.DataFrame(rows)
    means = table.groupby(["answers", "recipe"], sort=False).mean().drop(columns="seed")
    by_seed = table.pivot(index=["answers", "recipe"], columns="seed", values="mae")
    print("\nSynthetic test users: the mean over seeds, then each seed's MAE")
    print(means.join(by_seed).round(3).to_string())
    mae = means.loc["true", "mae"]
    for peer in (mae.filter(like="relai").idxmin(), "average"):
        print(f"evidence's MAE is {1 - mae['evidence'] / mae[peer]:.1%} below that of {peer}")


if __name__ == "__main__":
    main()
