"""Judged sentences to a ranker."""

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.rankers.options import plan_training
from mindsift.tasks.rankers.sentences import gather_sentences, read_training_judgments
from mindsift.tasks.rankers.training import record_ranker, search_grid, train_chosen
from mindsift.tasks.ranking.pool import find_pool, split_pool
from mindsift.tasks.workspace.run import open_run


@flow(name="train-ranker")
def train_ranker(
    pool: list[str],
    qrels: str,
    name: str,
    questionnaire: str = "bdi-ii",
    recipe: str = "tuned",
    encoder: list[str] | None = None,
    hidden_layers: list[int] | None = None,
    negative_share: list[float] | None = None,
    epochs: int | None = None,
    validation: float | None = None,
    seed: int = 0,
    home: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Train a symptom ranker on judged sentences."""
    plan = plan_training(
        name, qrels, questionnaire, recipe, encoder, hidden_layers, negative_share, epochs, validation, seed
    )
    files = find_pool(pool)
    # The wrong judgments should fail before millions of sentences are read.
    step(read_training_judgments, plan.qrels, plan.questionnaire)
    with open_run(home, scheduler) as run:
        run.claim_name("ranker", name)
        whole_pool = step(split_pool, run, files)
        sentences = step(gather_sentences, run, whole_pool, plan)
        choice = step(search_grid, run, plan, sentences)
        ranker = step(train_chosen, run, choice)
        conclude(run, name, step(record_ranker, run, plan, whole_pool, choice, ranker))
