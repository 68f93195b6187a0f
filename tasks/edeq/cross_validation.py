"""Repeated cross-validation over subjects. Only the embeddings, which learn nothing, are shared by folds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mindsift.data_contracts.results import METRICS
from mindsift.models.edeq.metrics import metric_intervals
from mindsift.models.edeq.scale import ITEMS
from mindsift.models.recipes import EDEQ_RECIPES, Recipe
from mindsift.tasks.edeq.answer_files import AnswerSheets
from mindsift.tasks.edeq.training import find_writing_topics, fit_recipe
from mindsift.tasks.edeq.writings import Writings
from mindsift.tasks.errors import InputError
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

SCOPE = "cross-validation"
AVERAGE = EDEQ_RECIPES["average"]


@dataclass(frozen=True)
class Fold:
    repeat: int
    training: list[str]
    held_out: list[str]


def plan_folds(subjects: list[str], folds: int, repeats: int, seed: int) -> list[Fold]:
    from sklearn.model_selection import RepeatedKFold

    if not 2 <= folds <= len(subjects) or repeats < 1:
        raise InputError(
            f"--folds must be from 2 to the number of subjects, {len(subjects)}, and --repeats at least 1"
        )
    splits = RepeatedKFold(n_splits=folds, n_repeats=repeats, random_state=seed).split(subjects)
    return [
        Fold(number // folds, [subjects[row] for row in training], [subjects[row] for row in held_out])
        for number, (training, held_out) in enumerate(splits)
    ]


def shuffle_answers(sheets: AnswerSheets, seed: int) -> AnswerSheets:
    """Deal the answer sheets to other subjects, so that no writing says anything about them."""
    # A stream of its own: the folds are drawn from the same seed.
    donors = np.random.default_rng([seed, 1]).permutation(list(sheets))
    return {subject: sheets[donor] for subject, donor in zip(sheets, donors, strict=True)}


def cross_validate(
    run: Run,
    name: str,
    recipes: Sequence[Recipe],
    writings: Writings,
    sheets: AnswerSheets,
    folds: Sequence[Fold],
    seed: int,
) -> Summary:
    """Record each recipe's metrics as the run NAME-RECIPE. `average` always takes part, as the yardstick."""
    recipes = list(dict.fromkeys([*recipes, AVERAGE]))
    needs_topics = any("topics" in recipe.uses for recipe in recipes)
    topics = run.map([find_writing_topics(writings, fold.training, seed) for fold in folds if needs_topics])
    jobs = [
        answer_fold(recipes, writings, sheets, fold, topics[number] if topics else None, seed)
        for number, fold in enumerate(folds)
    ]
    answered = run.map(jobs)
    scored = run.here(score_folds(name, recipes, sheets, folds, answered, seed))
    run.record(Kind.EDEQ_COMPARISON, name, [scored], keep=[*writings.shards, *topics, *answered])
    return _summarise(name, scored)


@stage
def answer_fold(
    out: Output,
    recipes: Sequence[Recipe],
    writings: Writings,
    sheets: AnswerSheets,
    fold: Fold,
    topics: Shard | None,
    seed: int,
) -> None:
    histories = writings.histories([*fold.training, *fold.held_out])
    training, held_out = histories[: len(fold.training)], histories[len(fold.training) :]
    answers = [sheets[subject] for subject in fold.training]
    for recipe in recipes:
        model = fit_recipe(recipe, training, answers, topics, seed)
        out.meta[recipe.name] = model.predict(held_out).tolist()


@stage
def score_folds(
    out: Output,
    name: str,
    recipes: Sequence[Recipe],
    sheets: AnswerSheets,
    folds: Sequence[Fold],
    answered: Sequence[Shard],
    seed: int,
) -> None:
    places = {subject: place for place, subject in enumerate(sheets)}
    shape = (folds[-1].repeat + 1, len(sheets), len(ITEMS))
    predicted = {recipe: np.zeros(shape, np.int64) for recipe in recipes}
    for fold, shard in zip(folds, answered, strict=True):
        for recipe in recipes:
            predicted[recipe][fold.repeat, [places[subject] for subject in fold.held_out]] = shard.meta[
                recipe.name
            ]
    truth = np.array(list(sheets.values()))
    rows = [
        {"run": f"{name}-{recipe.name}", "scope": SCOPE, "metric": metric, **interval._asdict()}
        for recipe in recipes
        for metric, interval in metric_intervals(truth, predicted[recipe], predicted[AVERAGE], seed).items()
    ]
    out.write(METRICS, rows)


def _summarise(name: str, scored: Shard) -> Summary:
    table: dict[str, dict[str, object]] = {}
    for row in scored.read(METRICS).to_pylist():
        cells = table.setdefault(row["run"], {"recipe": row["run"].removeprefix(f"{name}-")})
        if row["metric"] in ("mae", "mae_minus_average"):
            cells[row["metric"]] = "{value:.2f} ({low:.2f} to {high:.2f})".format(**row)
        elif row["metric"] != "mae_macro_present":
            cells[row["metric"]] = f"{row['value']:.2f}"
    note = f"Lower is better. Every metric has its 95% interval in `metrics`, under the scope {SCOPE}."
    return Summary(f"EDE-Q cross-validation {name}", list(table.values()), [note])
