"""A file of predicted EDE-Q answers to its rows in `metrics`."""

from pathlib import Path

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.edeq.evaluation import evaluate_answers, record_metrics, summarise_metrics
from mindsift.tasks.workspace.run import open_run


@flow(name="evaluate-edeq")
def evaluate_edeq(file: str, answers: str, name: str | None = None, home: str | None = None) -> None:
    """Score predicted EDE-Q answers against the true ones."""
    name = name or Path(file).stem
    metrics = step(evaluate_answers, Path(file), Path(answers))
    with open_run(home) as run:
        run.claim_name("answers", name)
        step(record_metrics, run, name, metrics)
        conclude(run, name, summarise_metrics(name, metrics))
