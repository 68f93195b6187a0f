"""The parameters that several commands share."""

from typing import Annotated, Literal

from typer import Argument, Option

from mindsift.models.recipes import EDEQ_RECIPES

Home = Annotated[
    str | None, Option(metavar="DIR", help="The workspace.", show_default="MINDSIFT_HOME, or ./workspace")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="An existing Dask scheduler.", show_default="a local cluster")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace what is already there.")]
Yes = Annotated[bool, Option("--yes", help="Do not ask first.")]
Json = Annotated[bool, Option("--json", help="Print the results as JSON.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="Fixes every random choice of training.")]
Encoder = Annotated[
    str | None,
    Option(metavar="NAME", help="A sentence encoder's name or folder.", show_default="all-MiniLM-L6-v2"),
]

Dumps = Annotated[list[str], Argument(metavar="DUMPS...", help="Files, folders or globs.")]
Columns = Annotated[
    list[str] | None,
    Option("--column", metavar="ROLE=NAME", help="Which column is the text, the author, ... Repeatable."),
]
People = Annotated[str | None, Option(metavar="FILE", help="A table with a row a person.")]
Settle = Annotated[
    int, Option(metavar="SECONDS", min=0, help="Leave dumps changed this recently for a later run.")
]
Claims = Annotated[
    Literal["careful", "published"], Option(help="Whose rules and lists: ours, or RSDD's alone.")
]
Condition = Annotated[str, Option(help="A built-in condition or a YAML file.")]
Corpus = Annotated[str, Option(metavar="NAME", help="The corpus.")]

StanzaDir = Annotated[
    str | None,
    Option(metavar="DIR", help="A Stanza model folder.", show_default="the official English model"),
]
MaxPosts = Annotated[int, Option(min=1, help="The most posts read of each user.")]
MaxTokens = Annotated[int, Option(min=1, help="The most tokens read of each post.")]
Take = Annotated[
    Literal["earliest", "latest", "random"],
    Option(case_sensitive=False, help="Which posts, if a user has more."),
]
PostSeed = Annotated[int, Option(min=0, help="The seed of a random choice of posts.")]

Pool = Annotated[list[str], Argument(metavar="POOL...", help="Sentences: files, folders or globs.")]
Qrels = Annotated[str, Option(metavar="FILE", help="Relevance judgments, in an eRisk or TREC layout.")]

EDEQ_RECIPE_NAMES = f"{', '.join(EDEQ_RECIPES)}."
Writings = Annotated[list[str], Argument(metavar="WRITINGS...", help="eRisk XML files, folders or globs.")]
Answers = Annotated[str, Option(metavar="FILE", help="True answers: a subject's id and 22 integers a line.")]
Stages = Annotated[
    str | None, Option(metavar="CRC", help="RELAI's three stages, each C (classification) or R (regression).")
]
SharedLayers = Annotated[int | None, Option(min=0, max=2, help="Hidden layers that RELAI's stages share.")]
EdeqRanker = Annotated[str, Option(help="`similarity`, or a ranker trained on the EDE-Q's items.")]
EdeqItems = Annotated[
    str | None, Option(metavar="FILE", help="Your own examples for the items.", show_default="ede-q")
]
Measurement = Annotated[str, Argument(metavar="RUN", help="The name of a run of measure-symptoms.")]
