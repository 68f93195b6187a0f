"""Fitting a recipe to subjects whose answers are known."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mindsift.models.edeq.history import History
from mindsift.models.recipes import EDEQ_RECIPES, Recipe
from mindsift.tasks.console import notify
from mindsift.tasks.edeq.answer_files import AnswerSheets, name_subjects, spelled_as
from mindsift.tasks.edeq.writings import Writings
from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.spec import RankerSpec
from mindsift.tasks.summary import Summary
from mindsift.tasks.trained import RANKER, Card, ModelFolder, name_trained
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

_TOPICS = "topics.npy"


def match_answers(sheets: AnswerSheets, path: Path, writings: Writings) -> AnswerSheets:
    """The answers in order of subject. Everyone who has answers must have writings."""
    sheets = spelled_as(sheets, writings.counts)
    if silent := [subject for subject in sheets if not writings.counts.get(subject)]:
        raise InputError(f"{path}: there are answers but no writings for {name_subjects(silent)}")
    if unanswered := [subject for subject in writings.counts if subject not in sheets]:
        notify(f"Left out, for having no answers in {path}: {name_subjects(unanswered)}")
    return dict(sorted(sheets.items()))


def train_model(
    run: Run,
    name: str,
    recipe: Recipe,
    writings: Writings,
    sheets: AnswerSheets,
    ranker: RankerSpec | None,
    seed: int,
) -> tuple[str, Summary]:
    topics = run.here(find_writing_topics(writings, list(sheets), seed)) if "topics" in recipe.uses else None
    model = run.here(fit_edeq(recipe, writings, sheets, topics, ranker, seed))
    name = name_trained(run, name, model)
    keep = [*writings.shards, *filter(None, [topics])]
    run.record(Kind.EDEQ_MODEL, name, [model], keep=keep, made_from=ranker.made_from(run) if ranker else [])
    n_writings = sum(writings.counts[subject] for subject in sheets)
    row = {"recipe": recipe.name, "subjects": len(sheets), "writings": n_writings}
    if topics:
        row["topics"] = topics.meta["topics"]
    return name, Summary(f"EDE-Q model {name}", [row], [f"Saved in {ModelFolder.within(model.folder).path}"])


def fit_recipe(
    recipe: Recipe, histories: Sequence[History], sheets: Sequence[list[int]], topics: Shard | None, seed: int
) -> Any:
    """A dataclass of arrays and plain values, with `predict`. `topics` are those of these same histories."""
    given = (
        {"topics": np.load(topics.folder / _TOPICS), "seed": seed}
        if topics and "topics" in recipe.uses
        else {}
    )
    return recipe.load().fit(histories, np.array(sheets), **given, **recipe.settings)


@stage
def find_writing_topics(out: Output, writings: Writings, subjects: list[str], seed: int) -> None:
    """Answers play no part here, so every RELAI recipe on these subjects shares the result."""
    from mindsift.models.edeq.topics import find_topics

    centres = find_topics(writings.histories(subjects), seed)
    np.save(out.folder / _TOPICS, centres)
    out.meta["topics"] = len(centres) - 1


@stage
def fit_edeq(
    out: Output,
    recipe: Recipe,
    writings: Writings,
    sheets: AnswerSheets,
    topics: Shard | None,
    ranker: RankerSpec | None,
    seed: int,
) -> None:
    fields = vars(fit_recipe(recipe, writings.histories(list(sheets)), list(sheets.values()), topics, seed))
    arrays = {name: value for name, value in fields.items() if isinstance(value, np.ndarray)}
    listed_as = recipe.name if recipe.name in EDEQ_RECIPES else "relai-0"
    card = Card(Kind.EDEQ_MODEL, listed_as, {name: fields[name] for name in fields.keys() - arrays.keys()})
    folder = ModelFolder.within(out.folder)
    # Its weights mean nothing on another ranker's scores, so the ranker goes with it.
    if ranker and ranker.folder:
        ranker.folder.copy_to(folder.path / RANKER)
    elif ranker:
        card.encoder = ranker.encoder
    folder.write(card, arrays, ranker.questionnaire if ranker else None)
    unused = sum(count for subject, count in writings.counts.items() if subject not in sheets)
    out.drop("edeq", "subject_without_answers", unused)
