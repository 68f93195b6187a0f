from typing import Annotated

from typer import Argument, Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Claims, Condition, Home, Scheduler, Settle, StanzaDir


@flow(Group.CORPORA)
def build_rsdd(
    dumps: Annotated[list[str] | None, Argument(metavar="[DUMPS...]", help="Dumps to ingest first.")] = None,
    name: Annotated[str, Option(help="The corpus's name, and its schema's.")] = "rsdd",
    min_posts: Annotated[int, Option(min=1, help="The fewest posts that a user may have.")] = 100,
    controls: Annotated[int, Option(min=0, help="Controls for each diagnosed user.")] = 12,
    since: Annotated[str | None, Option(metavar="DATE", help="The first year, month or day, in UTC.")] = None,
    until: Annotated[str | None, Option(metavar="DATE", help="The last, included.")] = None,
    claims: Claims = "careful",
    condition: Condition = "depression",
    match_period: Annotated[bool, Option("--match-period", help="Match on the active period too.")] = False,
    before_diagnosis: Annotated[
        int | None,
        Option(metavar="DAYS", min=0, max=36_500, help="Cut posts this long before the diagnosis."),
    ] = None,
    parse: Annotated[bool, Option("--parse", help="Parse the corpus with Stanza too.")] = False,
    stanza_dir: StanzaDir = None,
    settle: Settle = 0,
    home: Home = None,
    scheduler: Scheduler = None,
) -> None:
    """Build a matched cohort from every ingested dump."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.claims.conditions import load_condition
    from mindsift.tasks.cohort.assemble import assemble_corpus, summarise_cohort
    from mindsift.tasks.cohort.match import match_users
    from mindsift.tasks.cohort.rules import Rules, parse_period
    from mindsift.tasks.cohort.select import select_users
    from mindsift.tasks.cohort.tag import tag_posts
    from mindsift.tasks.corpora.corpus import check_corpus_name
    from mindsift.tasks.corpora.datasheet import describe_corpus
    from mindsift.tasks.dumps.ingest import ingest_dumps
    from mindsift.tasks.dumps.summary import summarise_dumps
    from mindsift.tasks.parsing.model_folder import find_english_model
    from mindsift.tasks.parsing.trees import parse_corpus

    rules = Rules(min_posts, controls, parse_period(since, until), match_period, before_diagnosis)
    lists = load_condition(condition, claims)
    if parse:
        find_english_model(stanza_dir)
    with open_run(home, scheduler) as run:
        check_corpus_name(run, name, imported=False)
        step(ingest_dumps, run, dumps or [], settle)
        posts = step(tag_posts, run, lists, rules.period)
        selection = step(select_users, run, posts, rules)
        members = step(match_users, run, selection, rules)
        corpus = step(assemble_corpus, run, name, posts, selection, members, lists)
        datasheet = step(describe_corpus, run, corpus, lists, controls)
        trees = []
        if parse:
            # Parsing can take days, and the cohort is of use meanwhile.
            step(run.publish)
            trees.append(step(parse_corpus, run, corpus, stanza_dir))
        conclude(run, name, summarise_dumps(run), summarise_cohort(run, name, controls), *datasheet, *trees)
