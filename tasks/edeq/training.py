"""Fitting a recipe to subjects whose answers are known."""

from pathlib import Path

import numpy as np

from mindsift.models.edeq.recipes import Recipe, fit_recipe
from mindsift.models.rankers import Matrix
from mindsift.tasks.console import Summary, notify
from mindsift.tasks.edeq.answer_files import AnswerSheets, name_subjects, spelled_as
from mindsift.tasks.edeq.folder import ModelFolder
from mindsift.tasks.edeq.writings import Writings
from mindsift.tasks.errors import InputError
from mindsift.tasks.rankers.spec import RankerSpec
from mindsift.tasks.workspace.jobs import stage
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
) -> Summary:
    topics = run.here(find_writing_topics(writings, list(sheets), seed)) if recipe.stages else None
    model = run.here(fit_edeq(recipe, writings, sheets, topics, ranker, seed))
    run.record(f"edeq/{name}", [model], keep=[*writings.shards, *filter(None, [topics])])
    n_writings = sum(writings.counts[subject] for subject in sheets)
    row = {"recipe": recipe.name, "subjects": len(sheets), "writings": n_writings}
    if topics:
        row["topics"] = topics.meta["topics"]
    return Summary(f"EDE-Q model {name}", [row], [f"Saved in {model.folder}"])


def load_topics(shard: Shard | None) -> Matrix | None:
    return np.load(shard.folder / _TOPICS) if shard else None


@stage(version=1)
def find_writing_topics(out: Output, writings: Writings, subjects: list[str], seed: int) -> None:
    """Answers play no part here, so every RELAI recipe on these subjects shares the result."""
    from mindsift.models.edeq.topics import find_topics

    centres = find_topics(writings.histories(subjects), seed)
    np.save(out.folder / _TOPICS, centres)
    out.meta["topics"] = len(centres) - 1


@stage(version=1)
def fit_edeq(
    out: Output,
    recipe: Recipe,
    writings: Writings,
    sheets: AnswerSheets,
    topics: Shard | None,
    ranker: RankerSpec | None,
    seed: int,
) -> None:
    histories, answers = writings.histories(list(sheets)), np.array(list(sheets.values()))
    model = fit_recipe(recipe, histories, answers, load_topics(topics), seed)
    ModelFolder(out.folder).write(recipe, model, ranker, out.home)
    unused = sum(count for subject, count in writings.counts.items() if subject not in sheets)
    out.drop("edeq", "subject_without_answers", unused)
