"""Writings to predicted EDE-Q answers."""

from pathlib import Path

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.edeq.folder import ModelFolder
from mindsift.tasks.edeq.prediction import check_submission_path, predict_answers
from mindsift.tasks.edeq.writings import read_writings, score_writings
from mindsift.tasks.workspace.run import open_run


@flow(name="predict-edeq")
def predict_edeq(
    writings: list[str] | str,
    model: str,
    out: str,
    name: str | None = None,
    home: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Fill in the EDE-Q for each subject."""
    submission = check_submission_path(out)
    with open_run(home, scheduler) as run:
        folder = ModelFolder.find(run, model)
        name = name or Path(model).name
        run.claim_name("answers", name)
        ranker = folder.read_ranker(run.home)
        sentences = step(read_writings, run, writings)
        scored = step(score_writings, run, sentences, ranker)
        conclude(run, name, step(predict_answers, run, name, folder, scored, submission))
