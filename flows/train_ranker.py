from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Columns, Home, Pool, Qrels, Scheduler, Seed
from mindsift.models.recipes import RANKER_RECIPES


@flow(Group.RANKING)
def train_ranker(
    pool: Pool,
    qrels: Qrels,
    name: Annotated[str, Option(help="The ranker's name, for rank-symptoms --ranker.")],
    questionnaire: Annotated[str, Option(help="A built-in questionnaire or a YAML file.")] = "bdi-ii",
    recipe: Annotated[str, Option(help=f"One of {', '.join(RANKER_RECIPES)}.")] = "tuned",
    encoder: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="An encoder to try. Repeatable.", show_default="by recipe"),
    ] = None,
    hidden_layers: Annotated[
        list[int] | None,
        Option(metavar="N", min=1, help="A relai depth. Repeatable.", show_default="1, 2, 3"),
    ] = None,
    negative_share: Annotated[
        list[float] | None,
        Option(metavar="SHARE", min=0, max=1, help="The most that may be relevant to no item. Repeatable."),
    ] = None,
    epochs: Annotated[int | None, Option(min=1, help="Passes.", show_default="by the data")] = None,
    validation: Annotated[
        float | None,
        Option(min=0, max=0.9, help="The share held out to choose by.", show_default="0.4; 0 for one tuned"),
    ] = None,
    seed: Seed = 0,
    column: Columns = None,
    home: Home = None,
    scheduler: Scheduler = None,
) -> str:
    """Train a symptom ranker on judged sentences."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.rankers.options import plan_training
    from mindsift.tasks.rankers.sentences import gather_sentences, read_training_judgments
    from mindsift.tasks.rankers.training import record_ranker, search_grid, train_chosen
    from mindsift.tasks.ranking.pool import find_pool, split_pool
    from mindsift.tasks.ranking.pool_formats import POOL_ROLES
    from mindsift.tasks.workspace.manifest import Kind

    plan = plan_training(
        name, qrels, questionnaire, recipe, encoder, hidden_layers, negative_share, epochs, validation, seed
    )
    roles = POOL_ROLES.choosing(column)
    files = find_pool(pool, roles)
    # The wrong judgments should fail before millions of sentences are read.
    step(read_training_judgments, plan.qrels, plan.questionnaire)
    with open_run(home, scheduler) as run:
        run.claim_name(Kind.RANKER, name)
        whole_pool = step(split_pool, run, files, roles, whole_texts=True)
        sentences = step(gather_sentences, run, whole_pool, plan)
        choice = step(search_grid, run, plan, sentences)
        ranker = step(train_chosen, run, choice)
        name, summary = step(record_ranker, run, plan, whole_pool, choice, ranker)
        conclude(run, name, summary)
    return name
