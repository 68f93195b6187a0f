from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import (
    Corpus,
    Encoder,
    Home,
    MaxPosts,
    MaxTokens,
    PostSeed,
    Scheduler,
    Seed,
    StanzaDir,
    Take,
)
from mindsift.models.recipes import USER_RECIPES


@flow(Group.USERS)
def train_users(
    corpus: Corpus = "rsdd",
    model: Annotated[
        list[str] | None,
        Option(metavar="NAME...", help=f"all, or any of {', '.join(USER_RECIPES)}.", show_default="screened"),
    ] = None,
    name: Annotated[
        str | None,
        Option(
            metavar="RUN",
            help="The model's name; with several, each is RUN-MODEL.",
            show_default="CORPUS-MODEL",
        ),
    ] = None,
    epochs: Annotated[int, Option(min=1, help="The most epochs of a neural model.")] = 40,
    seed: Seed = 0,
    trials: Annotated[int, Option(min=1, max=4, help="How many of each model's grid points to try.")] = 4,
    hyperparameter: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Fix a hyperparameter. Repeatable.")
    ] = None,
    max_posts: MaxPosts = 1500,
    max_tokens: MaxTokens = 100,
    take: Take = "random",
    post_seed: PostSeed = 0,
    encoder: Encoder = None,
    liwc: Annotated[str | None, Option(metavar="FILE", help="Your LIWC dictionary.")] = None,
    emotion_lexicon: Annotated[
        str | None, Option(metavar="FILE", help="Your NRC emotion lexicon.", show_default="VADER's words")
    ] = None,
    stanza_dir: StanzaDir = None,
    home: Home = None,
    scheduler: Scheduler = None,
) -> list[str]:
    """Train user models, and measure them on the test users."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.models.users.reading import Reading
    from mindsift.tasks.access import open_run
    from mindsift.tasks.corpora.corpus import open_corpus
    from mindsift.tasks.parsing.trees import ensure_trees
    from mindsift.tasks.users.choices import choose_hyperparameters, choose_models, choose_setup
    from mindsift.tasks.users.compare import summarise, update_mcnemar
    from mindsift.tasks.users.score import HELD_OUT, score_models
    from mindsift.tasks.users.train import check_training, train_models

    recipes = choose_models(model)
    fixed = choose_hyperparameters(recipes, hyperparameter)
    reading = Reading(max_posts, max_tokens, take, post_seed)
    setup = choose_setup(reading, seed, epochs, encoder, liwc, emotion_lexicon)
    with open_run(home, scheduler) as run:
        opened = open_corpus(run, corpus)
        names = step(check_training, run, opened, recipes, name)
        needs_trees = any("trees" in recipe.uses for recipe in recipes)
        trees = step(ensure_trees, run, opened, reading, stanza_dir) if needs_trees else ()
        names = step(train_models, run, opened, fixed, names, setup, trials, trees)
        scores = step(score_models, run, opened, names, HELD_OUT, trees)
        step(update_mcnemar, run)
        conclude(run, names, summarise(scores))
    return names
