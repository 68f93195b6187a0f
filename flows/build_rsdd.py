"""Reddit dumps to an RSDD-style matched cohort."""

from prefect import flow

from mindsift.flows.runtime import conclude, step
from mindsift.tasks.claims.conditions import Claims, load_condition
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
from mindsift.tasks.workspace.run import open_run


@flow(name="build-rsdd")
def build_rsdd(
    dumps: list[str] | None = None,
    name: str = "rsdd",
    min_posts: int = 100,
    controls: int = 12,
    since: str | None = None,
    until: str | None = None,
    claims: Claims = "careful",
    condition: str = "depression",
    match_period: bool = False,
    before_diagnosis: int | None = None,
    parse: bool = False,
    stanza_dir: str | None = None,
    settle: int = 0,
    home: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Build a cohort of diagnosed users and matched controls from every ingested dump."""
    rules = Rules(min_posts, controls, parse_period(since, until), match_period, before_diagnosis)
    lists = load_condition(condition, claims)
    if parse:
        find_english_model(stanza_dir)
    with open_run(home, scheduler) as run:
        check_corpus_name(run, name, imported=False)
        step(ingest_dumps, run, dumps or [], settle)
        posts = step(tag_posts, run, lists, claims, rules.period)
        selection = step(select_users, run, posts, rules)
        members = step(match_users, run, selection, rules)
        corpus = step(assemble_corpus, run, name, posts, selection, members, lists, claims)
        datasheet = step(describe_corpus, run, corpus, lists, controls)
        trees = []
        if parse:
            # Parsing can take days, and the cohort is of use meanwhile.
            step(run.publish)
            trees.append(step(parse_corpus, run, corpus, stanza_dir))
        conclude(run, name, summarise_dumps(run), summarise_cohort(run, name, controls), *datasheet, *trees)
