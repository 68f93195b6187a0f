"""A corpus's posts to dependency trees."""

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.corpora.corpus import open_corpus
from mindsift.tasks.parsing.trees import parse_corpus
from mindsift.tasks.users.choices import choose_reading
from mindsift.tasks.workspace.run import open_run


@flow(name="parse-posts")
def parse_posts(
    corpus: str = "rsdd",
    stanza_dir: str | None = None,
    everything: bool = False,
    max_posts: int = 1500,
    max_tokens: int = 100,
    take: str = "random",
    post_seed: int = 0,
    home: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Parse a corpus's posts into dependency trees with Stanza."""
    reading = None if everything else choose_reading(max_posts, max_tokens, take, post_seed)
    with open_run(home, scheduler) as run:
        summary = step(parse_corpus, run, open_corpus(run, corpus), stanza_dir, reading)
        conclude(run, corpus, summary)
