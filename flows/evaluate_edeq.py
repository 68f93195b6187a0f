from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Answers, Home, Json
from mindsift.tasks.errors import InputError
from mindsift.tasks.summary import Summary


@flow(Group.EDEQ, when=lambda given: bool(given["name"]))
def evaluate_edeq(
    file: Annotated[str, Argument(metavar="FILE", help="Predicted answers, in the task's format.")],
    answers: Answers,
    json: Json = False,
    name: Annotated[str | None, Option(help="Also record them in `metrics`, under this run.")] = None,
    home: Home = None,
) -> Summary:
    """Score predicted EDE-Q answers against the true ones."""
    from mindsift.tasks.access import open_run
    from mindsift.tasks.console import show
    from mindsift.tasks.edeq import evaluation
    from mindsift.tasks.workspace.manifest import Kind

    metrics = evaluation.evaluate_answers(Path(file).expanduser(), Path(answers).expanduser())
    summary = evaluation.summarise_metrics(name or file, metrics)
    if not name:
        return show(summary, metrics if json else None)
    if json:
        raise InputError("--json only prints; leave it out to record the metrics with --name")
    from mindsift.flows.engine.runtime import conclude, step

    with open_run(home) as run:
        run.claim_name(Kind.ANSWERS, name)
        step(evaluation.record_metrics, run, name, metrics)
        conclude(run, name, summary)
    return summary
