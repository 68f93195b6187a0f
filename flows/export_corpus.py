from pathlib import Path
from typing import Annotated

from typer import Argument

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Home, Overwrite


@flow(Group.CORPORA)
def export_corpus(
    name: Annotated[str, Argument(help="The corpus.")],
    folder: Annotated[str, Argument(help="Where to write training.gz, validation.gz and testing.gz.")],
    overwrite: Overwrite = False,
    home: Home = None,
) -> None:
    """Write a corpus in the RSDD release layout."""
    from mindsift.flows.engine.runtime import present, step
    from mindsift.tasks.access import read_workspace
    from mindsift.tasks.corpora.corpus import open_corpus
    from mindsift.tasks.corpora.exporting import export_users

    workspace = read_workspace(home)
    summary = step(export_users, open_corpus(workspace, name), Path(folder).expanduser(), overwrite)
    present(summary, workspace.manifest.synthetic)
