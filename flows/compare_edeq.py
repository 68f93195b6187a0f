"""Writings and their authors' answers to a cross-validated comparison of the EDE-Q recipes."""

from pathlib import Path

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.edeq.answer_files import read_answers
from mindsift.tasks.edeq.cross_validation import cross_validate, plan_folds, shuffle_answers
from mindsift.tasks.edeq.options import choose_ranker, choose_recipes
from mindsift.tasks.edeq.training import match_answers
from mindsift.tasks.edeq.writings import read_writings, score_writings
from mindsift.tasks.workspace.run import open_run


@flow(name="compare-edeq")
def compare_edeq(
    writings: list[str] | str,
    answers: str,
    name: str | None = None,
    recipe: list[str] | None = None,
    stages: str | None = None,
    shared_layers: int | None = None,
    folds: int = 5,
    repeats: int = 3,
    shuffle: bool = False,
    ranker: str = "similarity",
    questionnaire: str | None = None,
    encoder: str | None = None,
    seed: int = 0,
    home: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Compare the EDE-Q recipes by repeated cross-validation over subjects."""
    name = name or ("shuffled" if shuffle else "cv")
    recipes = choose_recipes(recipe or [], stages, shared_layers)
    sheets = read_answers(Path(answers))
    with open_run(home, scheduler) as run:
        run.claim_name("edeq-comparison", name)
        spec = choose_ranker(run.home, recipes, ranker, questionnaire, encoder)
        sentences = step(read_writings, run, writings)
        sheets = step(match_answers, sheets, Path(answers), sentences)
        plan = plan_folds(list(sheets), folds, repeats, seed)
        if shuffle:
            sheets = shuffle_answers(sheets, seed)
        scored = step(score_writings, run, sentences, spec)
        conclude(run, name, step(cross_validate, run, name, recipes, scored, sheets, plan, seed))
