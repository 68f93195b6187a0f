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
def compare_edeq(
    writings: Writings,
    answers: Answers,
    name: Annotated[str | None, Option(help="Runs are NAME-RECIPE.", show_default="cv, or shuffled")] = None,
    recipe: Annotated[
        list[str] | None, Option(help=f"Repeatable: {EDEQ_RECIPE_NAMES}", show_default="all")
    ] = None,
    stages: Stages = None,
    shared_layers: SharedLayers = None,
    folds: Annotated[int, Option(min=2, help="Parts to split the subjects into.")] = 5,
    repeats: Annotated[int, Option(min=1, help="How many different splits.")] = 3,
    shuffle: Annotated[
        bool, Option("--shuffle", help="Deal out the answers, to see what chance gives.")
    ] = False,
    ranker: EdeqRanker = "similarity",
    questionnaire: EdeqItems = None,
    encoder: Encoder = None,
    seed: Seed = 0,
    home: Home = None,
    scheduler: Scheduler = None,
) -> str:
    """Compare the EDE-Q recipes by cross-validation."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.edeq.answer_files import read_answers
    from mindsift.tasks.edeq.cross_validation import cross_validate, plan_folds, shuffle_answers
    from mindsift.tasks.edeq.options import choose_ranker, choose_recipes
    from mindsift.tasks.edeq.training import match_answers
    from mindsift.tasks.edeq.writings import read_writings, score_writings
    from mindsift.tasks.workspace.manifest import Kind

    name, answer_file = name or ("shuffled" if shuffle else "cv"), Path(answers).expanduser()
    recipes = choose_recipes(recipe or [], stages, shared_layers)
    sheets = read_answers(answer_file)
    with open_run(home, scheduler) as run:
        run.claim_name(Kind.EDEQ_COMPARISON, name)
        spec = choose_ranker(run, recipes, ranker, questionnaire, encoder)
        sentences = step(read_writings, run, writings)
        sheets = step(match_answers, sheets, answer_file, sentences)
        plan = plan_folds(list(sheets), folds, repeats, seed)
        if shuffle:
            sheets = shuffle_answers(sheets, seed)
        scored = step(score_writings, run, sentences, spec)
        conclude(run, name, step(cross_validate, run, name, recipes, scored, sheets, plan, seed))
    return name
