"""The command that parses a corpus, and the options by which it agrees with training on what is read."""

from typing import Annotated

from typer import Option, Typer

from mindsift.flows.cli.options import Home, Scheduler, run_flow

app = Typer()

StanzaDir = Annotated[
    str | None,
    Option(metavar="DIR", help="A Stanza model folder.", show_default="the official English model"),
]
MaxPosts = Annotated[int, Option(help="The most posts read of each user.")]
MaxTokens = Annotated[int, Option(help="The most tokens read of each post.")]
Take = Annotated[str, Option(metavar="earliest|latest|random", help="Which posts, of a user who has more.")]
PostSeed = Annotated[int, Option(help="The seed of a random choice of posts.")]


@app.command()
def parse_posts(
    corpus: Annotated[str, Option(help="The corpus to parse.")] = "rsdd",
    stanza_dir: StanzaDir = None,
    everything: Annotated[
        bool, Option("--everything", help="Ignore the caps: parse every post whole.")
    ] = False,
    max_posts: MaxPosts = 1500,
    max_tokens: MaxTokens = 100,
    take: Take = "random",
    post_seed: PostSeed = 0,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Parse a corpus's posts into dependency trees with Stanza."""
    run_flow("parse_posts", locals())
