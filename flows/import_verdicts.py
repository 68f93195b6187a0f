from pathlib import Path
from typing import Annotated

from typer import Argument

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Corpus, Home


@command(Group.CORPORA)
def import_verdicts(
    file: Annotated[str, Argument(help="The sheet from export-claims, as the spreadsheet saved it.")],
    corpus: Corpus = "rsdd",
    home: Home = None,
) -> None:
    """Store people's verdicts on claims. They override the detector in every later build."""
    from mindsift.tasks.access import open_run
    from mindsift.tasks.claims import review
    from mindsift.tasks.console import show
    from mindsift.tasks.workspace.manifest import find_workspace

    with open_run(find_workspace(home)) as run:
        summary = review.import_verdicts(run, corpus, Path(file).expanduser())
        run.publish()
    show(summary)
