from pathlib import Path
from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import (
    EDEQ_RECIPE_NAMES,
    Answers,
    EdeqItems,
    EdeqRanker,
    Encoder,
    Home,
    Scheduler,
    Seed,
    SharedLayers,
    Stages,
    Writings,
)


@flow(Group.EDEQ)
def train_edeq(
    writings: Writings,
    answers: Answers,
    name: Annotated[str, Option(help="The model's name.")],
    recipe: Annotated[str | None, Option(help=EDEQ_RECIPE_NAMES, show_default="evidence")] = None,
    stages: Stages = None,
    shared_layers: SharedLayers = None,
    ranker: EdeqRanker = "similarity",
    questionnaire: EdeqItems = None,
    encoder: Encoder = None,
    seed: Seed = 0,
    home: Home = None,
    scheduler: Scheduler = None,
) -> str:
    """Train a model that fills in the EDE-Q from writings."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.edeq.answer_files import read_answers
    from mindsift.tasks.edeq.options import choose_ranker, choose_recipe
    from mindsift.tasks.edeq.training import match_answers, train_model
    from mindsift.tasks.edeq.writings import read_writings, score_writings
    from mindsift.tasks.workspace.manifest import Kind

    chosen, answer_file = choose_recipe(recipe, stages, shared_layers), Path(answers).expanduser()
    sheets = read_answers(answer_file)
    with open_run(home, scheduler) as run:
        run.claim_name(Kind.ANSWERS, name)  # Its predictions will take this name by default.
        spec = choose_ranker(run, [chosen], ranker, questionnaire, encoder)
        sentences = step(read_writings, run, writings)
        sheets = step(match_answers, sheets, answer_file, sentences)
        scored = step(score_writings, run, sentences, spec)
        name, summary = step(train_model, run, name, chosen, scored, sheets, spec, seed)
        conclude(run, name, summary)
    return name
