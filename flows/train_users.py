"""A corpus to trained user models, their scores and their comparison."""

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.corpora.corpus import open_corpus
from mindsift.tasks.parsing.trees import ensure_trees
from mindsift.tasks.users.choices import (
    Options,
    choose_encoder,
    choose_file,
    choose_hyperparameters,
    choose_models,
    choose_reading,
)
from mindsift.tasks.users.compare import compare_runs, summarise
from mindsift.tasks.users.score import HELD_OUT, score_models
from mindsift.tasks.users.train import TREE_MODEL, check_training, train_models
from mindsift.tasks.workspace.run import open_run


@flow(name="train-users")
def train_users(
    corpus: str = "rsdd",
    model: list[str] | str | None = None,
    epochs: int = 40,
    seed: int = 0,
    trials: int = 4,
    hyperparameter: list[str] | str | None = None,
    max_posts: int = 1500,
    max_tokens: int = 100,
    take: str = "random",
    post_seed: int = 0,
    encoder: str | None = None,
    liwc: str | None = None,
    emotion_lexicon: str | None = None,
    stanza_dir: str | None = None,
    home: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Train user models on a corpus, and measure them on its test users."""
    names = choose_models(model)
    fixed = choose_hyperparameters(names, hyperparameter)
    reading = choose_reading(max_posts, max_tokens, take, post_seed)
    resources = choose_encoder(encoder), choose_file(liwc), choose_file(emotion_lexicon)
    options = Options(reading, seed, epochs, trials, *resources)
    with open_run(home, scheduler) as run:
        opened = open_corpus(run, corpus)
        step(check_training, run, opened, names, options)
        trees = step(ensure_trees, run, opened, reading, stanza_dir) if TREE_MODEL in names else ()
        models = step(train_models, run, opened, fixed, options, trees)
        scores = step(score_models, run, opened, models, HELD_OUT, trees)
        step(compare_runs, run)
        conclude(run, [trained.meta["run"] for trained in models], summarise(scores))
