"""The RSDD release or eRisk 2017 to a corpus."""

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.claims.conditions import Claims, load_condition
from mindsift.tasks.corpora.datasheet import describe_corpus
from mindsift.tasks.corpora.importing import import_users, summarise_import
from mindsift.tasks.workspace.run import open_run


@flow(name="import-corpus")
def import_corpus(
    path: str,
    name: str,
    drop_terms: bool = False,
    claims: Claims = "careful",
    condition: str = "depression",
    home: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Import the RSDD release or eRisk 2017, with its own ids and splits."""
    lists = load_condition(condition, claims)
    with open_run(home, scheduler) as run:
        corpus = step(import_users, run, path, name, lists, drop_terms)
        datasheet = step(describe_corpus, run, corpus, lists)
        conclude(run, name, *datasheet, summarise_import(run, corpus))
