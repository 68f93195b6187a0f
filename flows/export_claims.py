from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Corpus, Home, Overwrite


@command(Group.CORPORA)
def export_claims(
    file: Annotated[str, Argument(help="The CSV file to write.")],
    corpus: Corpus = "rsdd",
    accepted_only: Annotated[bool, Option("--accepted-only", help="Leave out rejected candidates.")] = False,
    overwrite: Overwrite = False,
    home: Home = None,
) -> None:
    """Write a corpus's claims as a sheet for people to check."""
    from mindsift.tasks.access import read_workspace
    from mindsift.tasks.claims import review
    from mindsift.tasks.console import show
    from mindsift.tasks.files import refuse_to_replace

    if (path := Path(file).expanduser()).exists() and not overwrite:
        refuse_to_replace(path, "verdicts")
    show(review.export_claims(read_workspace(home), corpus, path, accepted_only))
