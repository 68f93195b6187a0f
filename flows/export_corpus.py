"""A corpus to the RSDD release layout."""

from pathlib import Path

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.corpora.corpus import open_corpus
from mindsift.tasks.corpora.exporting import export_users
from mindsift.tasks.workspace.run import open_run


@flow(name="export-corpus")
def export_corpus(name: str, folder: str, overwrite: bool = False, home: str | None = None) -> None:
    """Write a corpus in the RSDD release layout, without post ids."""
    with open_run(home) as run:
        summary = step(export_users, open_corpus(run, name), Path(folder).expanduser(), overwrite)
        conclude(run, name, summary)
