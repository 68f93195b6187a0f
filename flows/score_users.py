from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Corpus, Home, Scheduler, StanzaDir


@flow(Group.USERS)
def score_users(
    corpus: Corpus,
    run: Annotated[str, Option("--run", metavar="RUN", help="A trained model's name, or its folder.")],
    stanza_dir: StanzaDir = None,
    home: Home = None,
    scheduler: Scheduler = None,
) -> str:
    """Score a corpus's users with a trained model. Users that it was trained or tuned on are in no test."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.corpora.corpus import open_corpus
    from mindsift.tasks.parsing.trees import ensure_trees
    from mindsift.tasks.users.compare import summarise, update_mcnemar
    from mindsift.tasks.users.score import EVERY_SPLIT, adopt_model, score_models, trees_wanted

    with open_run(home, scheduler) as this_run:
        opened, name = open_corpus(this_run, corpus), step(adopt_model, this_run, run)
        reading = trees_wanted(this_run, name)
        trees = step(ensure_trees, this_run, opened, reading, stanza_dir) if reading else ()
        scores = step(score_models, this_run, opened, [name], EVERY_SPLIT, trees)
        step(update_mcnemar, this_run)
        conclude(this_run, name, summarise(scores))
    return name
