from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Claims, Condition, Home, Overwrite, Scheduler


@flow(Group.CORPORA)
def import_corpus(
    path: Annotated[str, Argument(help="A folder with the RSDD release's files, or with eRisk 2017's.")],
    name: Annotated[str, Option("--name", metavar="NAME", help="What to call the corpus.")],
    drop_terms: Annotated[bool, Option("--drop-terms", help="Leave out posts with a listed term.")] = False,
    claims: Claims = "careful",
    condition: Condition = "depression",
    overwrite: Overwrite = False,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Import the RSDD release or eRisk 2017."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.claims.conditions import load_condition
    from mindsift.tasks.corpora.datasheet import describe_corpus
    from mindsift.tasks.corpora.importing import import_users, summarise_import

    lists = load_condition(condition, claims)
    with open_run(home, scheduler) as run:
        corpus = step(import_users, run, path, name, lists, drop_terms, overwrite)
        datasheet = step(describe_corpus, run, corpus, lists)
        conclude(run, name, *datasheet, summarise_import(run, corpus))
