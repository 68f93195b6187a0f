"""The commands that train user models and apply them."""

from typing import Annotated, Any

from typer import Option, Typer
from typer.core import TyperCommand

from mindsift.flows.cli.options import Home, Scheduler, run_flow
from mindsift.flows.cli.parsing import MaxPosts, MaxTokens, PostSeed, StanzaDir, Take
from mindsift.tasks.users import DEFAULT_MODEL, MODELS

app = Typer()


class SeveralModels(TyperCommand):
    """Reads `--model a b` as `--model a --model b`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelled_out: list[str] = []
        for word in args:
            if spelled_out[-2:-1] == ["--model"] and not word.startswith("-"):
                spelled_out.append("--model")
            spelled_out.append(word)
        return super().parse_args(ctx, spelled_out)


@app.command(cls=SeveralModels)
def train_users(
    corpus: Annotated[str, Option(help="The corpus to train on.")] = "rsdd",
    model: Annotated[
        list[str] | None,
        Option(metavar="NAME...", help=f"all, or any of {', '.join(MODELS)}.", show_default=DEFAULT_MODEL),
    ] = None,
    epochs: Annotated[int, Option(help="The most epochs of a neural model.")] = 40,
    seed: Annotated[int, Option(help="The seed of training.")] = 0,
    trials: Annotated[int, Option(help="How many of each model's four grid points to try.")] = 4,
    hyperparameter: Annotated[
        list[str] | None,
        Option(
            "--set", metavar="NAME=VALUE", help="Fix a hyperparameter of the models that have it; repeatable."
        ),
    ] = None,
    max_posts: MaxPosts = 1500,
    max_tokens: MaxTokens = 100,
    take: Take = "random",
    post_seed: PostSeed = 0,
    encoder: Annotated[
        str | None,
        Option(
            metavar="NAME|DIR", help="The encoder of screened and bert-lstm.", show_default="all-MiniLM-L6-v2"
        ),
    ] = None,
    liwc: Annotated[str | None, Option(metavar="FILE", help="Your LIWC dictionary.")] = None,
    emotion_lexicon: Annotated[
        str | None, Option(metavar="FILE", help="Your NRC emotion lexicon.", show_default="VADER's words")
    ] = None,
    stanza_dir: StanzaDir = None,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Train user models on a corpus, and measure them on its test users. A run is named CORPUS-MODEL."""
    run_flow("train_users", locals())


@app.command()
def score_users(
    corpus: Annotated[str, Option(metavar="NAME", help="The corpus to score.")],
    run: Annotated[str, Option("--run", metavar="RUN", help="The trained model, such as rsdd-screened.")],
    stanza_dir: StanzaDir = None,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Score a corpus's users with a trained model. Users that it was trained or tuned on are in no test."""
    run_flow("score_users", locals())
