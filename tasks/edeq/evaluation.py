"""Scoring a submission file against the true answers."""

from pathlib import Path

import numpy as np

from mindsift.data_contracts.results import METRICS
from mindsift.models.edeq.metrics import edeq_metrics
from mindsift.tasks.console import notify
from mindsift.tasks.edeq.answer_files import name_subjects, read_answers, spelled_as
from mindsift.tasks.errors import InputError
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output


def evaluate_answers(submission: Path, answers: Path) -> dict[str, float]:
    truth = read_answers(answers)
    predicted = spelled_as(read_answers(submission), truth)
    if missing := [subject for subject in truth if subject not in predicted]:
        raise InputError(
            f"{submission}: no line for {name_subjects(missing)}, whose answers are in {answers}"
        )
    if extra := [subject for subject in predicted if subject not in truth]:
        notify(f"Not scored, for having no answers in {answers}: {name_subjects(extra)}")
    return edeq_metrics(np.array(list(truth.values())), np.array([predicted[subject] for subject in truth]))


def summarise_metrics(name: str, metrics: dict[str, float]) -> Summary:
    return Summary(f"EDE-Q errors of {name}", [metrics])


def record_metrics(run: Run, name: str, metrics: dict[str, float]) -> None:
    shard = run.here(store_edeq_metrics(name, metrics))
    run.record(Kind.EDEQ_METRICS, name, [shard], made_from=[Ref(Kind.ANSWERS, name)])


@stage
def store_edeq_metrics(out: Output, name: str, metrics: dict[str, float]) -> None:
    rows = [{"run": name, "scope": "all", "metric": key, "value": value} for key, value in metrics.items()]
    out.write(METRICS, rows)
