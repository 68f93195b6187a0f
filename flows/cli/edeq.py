"""Commands that fill in the EDE-Q from a subject's writings."""

from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from mindsift.flows.cli.options import Home, Scheduler, run_flow

app = Typer()

_RECIPES = "evidence, relai-0 to relai-4, all-0, all-6 or average."
Writings = Annotated[list[str], Argument(metavar="WRITINGS...", help="eRisk XML files, folders or globs.")]
Answers = Annotated[str, Option(metavar="FILE", help="True answers: a subject's id and 22 integers a line.")]
Stages = Annotated[
    str | None, Option(metavar="CRC", help="RELAI's three stages, each C (classification) or R (regression).")
]
SharedLayers = Annotated[int | None, Option(min=0, max=2, help="Hidden layers that RELAI's stages share.")]
Ranker = Annotated[str, Option(help="`similarity`, or a ranker trained on the EDE-Q's items.")]
Questionnaire = Annotated[
    str | None, Option(metavar="FILE", help="Your own examples for the items.", show_default="ede-q")
]
Encoder = Annotated[str | None, Option(help="A sentence encoder's name or folder.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="Fixes every random choice.")]


@app.command()
def train_edeq(
    writings: Writings,
    answers: Answers,
    name: Annotated[str, Option(help="The model's name.")],
    recipe: Annotated[str | None, Option(help=_RECIPES, show_default="evidence")] = None,
    stages: Stages = None,
    shared_layers: SharedLayers = None,
    ranker: Ranker = "similarity",
    questionnaire: Questionnaire = None,
    encoder: Encoder = None,
    seed: Seed = 0,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Train a model that fills in the EDE-Q from a subject's writings."""
    run_flow("train_edeq", locals())


@app.command()
def predict_edeq(
    writings: Writings,
    model: Annotated[str, Option(metavar="NAME", help="A model of this workspace, or a model's folder.")],
    out: Annotated[str, Option(metavar="FILE", help="Where to write the answers, in the task's format.")],
    name: Annotated[
        str | None, Option(help="The run's name in `answers`.", show_default="the model's")
    ] = None,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Fill in the EDE-Q for each subject."""
    run_flow("predict_edeq", locals())


@app.command()
def evaluate_edeq(
    file: Annotated[str, Argument(metavar="FILE", help="Predicted answers, in the task's format.")],
    answers: Answers,
    json: Annotated[bool, Option("--json", help="Print the metrics as JSON.")] = False,
    name: Annotated[str | None, Option(help="Also record them in `metrics`, under this run.")] = None,
    home: Home = None,
) -> None:
    """Score predicted EDE-Q answers against the true ones."""
    if name and json:
        raise BadParameter("--json only prints; leave it out to record the metrics with --name")
    if name:
        run_flow("evaluate_edeq", {"file": file, "answers": answers, "name": name, "home": home})
        return
    from mindsift.tasks.console import show
    from mindsift.tasks.edeq.evaluation import evaluate_answers, summarise_metrics

    metrics = evaluate_answers(Path(file), Path(answers))
    if json:
        print(dumps(metrics))
    else:
        show(summarise_metrics(file, metrics))


@app.command()
def compare_edeq(
    writings: Writings,
    answers: Answers,
    name: Annotated[
        str | None, Option(help="Runs in `metrics` are named NAME-RECIPE.", show_default="cv, or shuffled")
    ] = None,
    recipe: Annotated[list[str] | None, Option(help=f"Repeatable: {_RECIPES}", show_default="all")] = None,
    stages: Stages = None,
    shared_layers: SharedLayers = None,
    folds: Annotated[int, Option(min=2, help="Parts to split the subjects into.")] = 5,
    repeats: Annotated[int, Option(min=1, help="How many different splits.")] = 3,
    shuffle: Annotated[
        bool, Option("--shuffle", help="Deal the answers to other subjects, to see what chance gives.")
    ] = False,
    ranker: Ranker = "similarity",
    questionnaire: Questionnaire = None,
    encoder: Encoder = None,
    seed: Seed = 0,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Compare the EDE-Q recipes by repeated cross-validation over subjects."""
    run_flow("compare_edeq", locals())
