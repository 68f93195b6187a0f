"""Copy the members' posts into a corpus of its own, check it, and finish the funnel."""

from collections.abc import Sequence

from mindsift.data_contracts.cohort import CLAIMS, MEMBERS
from mindsift.data_contracts.contract import ContractError
from mindsift.data_contracts.corpus import CORPUS_POSTS, FUNNEL, USERS
from mindsift.models.claims.condition import Condition
from mindsift.sql import query
from mindsift.tasks.cohort.tag import TaggedPosts
from mindsift.tasks.corpora.corpus import PART_POSTS, Corpus, record_corpus, write_posts
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.database import Connection, add_view, connect, create_table, write_query
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import CorpusFacts, Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

_DIAGNOSED_STEP = 6
# The steps that count the cohort itself, and the labels that each covers.
_FINAL_STEPS = (
    (_DIAGNOSED_STEP, "diagnosed users", ["diagnosed"]),
    (9, "matched controls", ["control"]),
    (10, "cohort", ["diagnosed", "control"]),
)


def assemble_corpus(
    run: Run, name: str, posts: TaggedPosts, selection: Shard, members: Shard, condition: Condition
) -> Corpus:
    shard = run.here(assemble(posts, selection, members, condition.terms_pattern))
    verdicts = [Ref(Kind.VERDICTS, condition.name)] if posts.verdicts else []
    made_from = [*run.manifest.refs(Kind.SOURCE), *verdicts]
    return record_corpus(
        run,
        name,
        [shard],
        CorpusFacts(condition.name, list(condition.symptoms), terms=condition.terms_pattern),
        [*posts.tags, selection, members],
        made_from,
    )


@stage
def assemble(out: Output, posts: TaggedPosts, selection: Shard, members: Shard, terms_pattern: str) -> None:
    with connect(out.home, posts.parts) as connection:
        posts.add_views(connection)
        add_view(connection, "members", MEMBERS, members.files(MEMBERS))
        write_posts(out, connection.sql(query("cohort/corpus_posts")).to_arrow_reader(PART_POSTS))
        add_view(connection, "posts", CORPUS_POSTS, out.files(CORPUS_POSTS))
        create_table(connection, "users", "cohort/corpus_users")
        check_cohort(connection, terms_pattern, posts.subreddits)
        write_query(out, USERS, connection, "from users")
        funnel = list(selection.meta["funnel"])
        for position, step, labels in _FINAL_STEPS:
            counts = connection.execute("select count(*), sum(n_posts) from users where label in ?", [labels])
            [(users, total)] = counts.fetchall()
            funnel.append({"position": position, "step": step, "users": users, "posts": total or 0})
    out.write(FUNNEL, sorted(funnel, key=lambda row: row["position"]))
    out.write(CLAIMS, selection.read(CLAIMS))


def check_cohort(connection: Connection, terms_pattern: str, subreddits: Sequence[str]) -> None:
    """The rules that span the tables `users` and `posts`, which no one shard's contract can see."""
    parameters = {"terms": terms_pattern, "subreddits": list(subreddits)}
    if broken := [rule for (rule,) in connection.execute(query("checks/cohort"), parameters).fetchall()]:
        raise ContractError(f"the corpus broke its contract: {'; '.join(broken)}")


def summarise_cohort(run: Run, name: str, controls: int) -> Summary:
    [shard] = run.recorded(Kind.CORPUS, name)
    funnel = shard.read(FUNNEL, ["step", "users", "posts"]).to_pylist()
    users = {row["step"]: row["users"] for row in funnel}
    notes = []
    if emptied := next((row["step"] for row in funnel[:_DIAGNOSED_STEP] if not row["users"]), None):
        notes.append(f'The cohort is empty: no user passed the step "{emptied}".')
    elif (wanted := users["diagnosed users"] * controls) > users["matched controls"]:
        notes.append(
            f"Controls are short: {users['matched controls']:,} of the {wanted:,} wanted. "
            f"The table {name}.control_counts shows the shortfall."
        )
    return Summary(f"Funnel of {name}", funnel, notes)
