from pathlib import Path
from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Home, Overwrite, Scheduler, Writings


@flow(Group.EDEQ)
def predict_edeq(
    writings: Writings,
    model: Annotated[str, Option(metavar="NAME", help="A model of this workspace, or a model's folder.")],
    out: Annotated[str, Option(metavar="FILE", help="Where to write the answers, in the task's format.")],
    name: Annotated[str | None, Option(help="The run's name.", show_default="the model's")] = None,
    overwrite: Overwrite = False,
    home: Home = None,
    scheduler: Scheduler = None,
) -> str:
    """Fill in the EDE-Q for each subject."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.edeq.prediction import check_submission_path, predict_answers, ranker_of
    from mindsift.tasks.edeq.writings import read_writings, score_writings
    from mindsift.tasks.trained import ModelFolder
    from mindsift.tasks.workspace.manifest import Kind

    name = name or Path(model).name
    with open_run(home, scheduler) as run:
        submission = check_submission_path(run, out, overwrite)
        folder = ModelFolder.find(run, Kind.EDEQ_MODEL, model)
        run.claim_name(Kind.ANSWERS, name)
        ranker = ranker_of(folder)
        sentences = step(read_writings, run, writings)
        scored = step(score_writings, run, sentences, ranker)
        conclude(run, name, step(predict_answers, run, name, folder, scored, submission))
    return name
