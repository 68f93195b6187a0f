from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Claims, Columns, Condition, Home, Overwrite, People, Scheduler


@flow(Group.CORPORA)
def import_corpus(
    path: Annotated[
        str, Argument(help="A table of posts, or a folder: of tables, the RSDD release or eRisk 2017.")
    ],
    name: Annotated[str, Option("--name", metavar="NAME", help="What to call the corpus.")],
    drop_terms: Annotated[bool, Option("--drop-terms", help="Leave out posts with a listed term.")] = False,
    claims: Claims = "careful",
    condition: Condition = "depression",
    column: Columns = None,
    users: People = None,
    positive: Annotated[
        str | None, Option(metavar="LABEL", help="The class for user models to detect.")
    ] = None,
    keep: Annotated[
        list[str] | None, Option(metavar="NAME...", help="Other columns of the posts to keep.")
    ] = None,
    overwrite: Overwrite = False,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Import your own posts, the RSDD release or eRisk 2017."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.claims.conditions import load_condition
    from mindsift.tasks.corpora.datasheet import describe_corpus
    from mindsift.tasks.corpora.importing import TableOptions, import_users, summarise_import

    lists = load_condition(condition, claims)
    with open_run(home, scheduler) as run:
        corpus = step(
            import_users,
            run,
            path,
            name,
            lists,
            drop_terms,
            overwrite,
            TableOptions(column, users, positive, keep),
        )
        datasheet = step(describe_corpus, run, corpus, lists)
        conclude(run, name, *datasheet, summarise_import(run, corpus))
