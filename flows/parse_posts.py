from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import (
    Corpus,
    Home,
    MaxPosts,
    MaxTokens,
    PostSeed,
    Scheduler,
    StanzaDir,
    Take,
)


@flow(Group.USERS)
def parse_posts(
    corpus: Corpus = "rsdd",
    stanza_dir: StanzaDir = None,
    everything: Annotated[bool, Option("--everything", help="Parse every post whole.")] = False,
    max_posts: MaxPosts = 1500,
    max_tokens: MaxTokens = 100,
    take: Take = "random",
    post_seed: PostSeed = 0,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Parse a corpus's posts into dependency trees."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.models.users.reading import Reading
    from mindsift.tasks.access import open_run
    from mindsift.tasks.corpora.corpus import open_corpus
    from mindsift.tasks.parsing.trees import parse_corpus

    reading = None if everything else Reading(max_posts, max_tokens, take, post_seed)
    with open_run(home, scheduler) as run:
        conclude(run, corpus, step(parse_corpus, run, open_corpus(run, corpus), stanza_dir, reading))
