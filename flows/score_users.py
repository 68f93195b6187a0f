"""A trained user model applied to a corpus."""

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.corpora.corpus import open_corpus
from mindsift.tasks.parsing.trees import ensure_trees
from mindsift.tasks.users.compare import compare_runs, summarise
from mindsift.tasks.users.score import EVERY_SPLIT, open_model, reading_of, score_models
from mindsift.tasks.users.train import TREE_MODEL
from mindsift.tasks.workspace.run import open_run


@flow(name="score-users")
def score_users(
    corpus: str,
    run: str,
    stanza_dir: str | None = None,
    home: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Score a corpus's users with a trained model. Users that it was trained or tuned on are in no test."""
    with open_run(home, scheduler) as this_run:
        opened, model = open_corpus(this_run, corpus), open_model(this_run, run)
        needs_trees = model.meta["model"] == TREE_MODEL
        trees = step(ensure_trees, this_run, opened, reading_of(model), stanza_dir) if needs_trees else ()
        scores = step(score_models, this_run, opened, [model], EVERY_SPLIT, trees)
        step(compare_runs, this_run)
        conclude(this_run, run, summarise(scores))
