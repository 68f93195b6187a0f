"""Writings and their authors' answers to a model that fills in the EDE-Q."""

from pathlib import Path

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.edeq.answer_files import read_answers
from mindsift.tasks.edeq.options import choose_ranker, choose_recipe
from mindsift.tasks.edeq.training import match_answers, train_model
from mindsift.tasks.edeq.writings import read_writings, score_writings
from mindsift.tasks.workspace.run import open_run


@flow(name="train-edeq")
def train_edeq(
    writings: list[str] | str,
    answers: str,
    name: str,
    recipe: str | None = None,
    stages: str | None = None,
    shared_layers: int | None = None,
    ranker: str = "similarity",
    questionnaire: str | None = None,
    encoder: str | None = None,
    seed: int = 0,
    home: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Train a model that fills in the EDE-Q from a subject's writings."""
    chosen = choose_recipe(recipe, stages, shared_layers)
    sheets = read_answers(Path(answers))
    with open_run(home, scheduler) as run:
        run.claim_name("answers", name)  # Its predictions will take this name by default.
        spec = choose_ranker(run.home, [chosen], ranker, questionnaire, encoder)
        sentences = step(read_writings, run, writings)
        sheets = step(match_answers, sheets, Path(answers), sentences)
        scored = step(score_writings, run, sentences, spec)
        conclude(run, name, step(train_model, run, name, chosen, scored, sheets, spec, seed))
