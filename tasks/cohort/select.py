"""Select the diagnosed users and the candidate controls. The rules are in sql/cohort/."""

from mindsift.data_contracts.cohort import CLAIMS, SELECTED_USERS, SUBREDDIT_COUNTS
from mindsift.sql import query
from mindsift.tasks.cohort.rules import Rules
from mindsift.tasks.cohort.tag import TaggedPosts
from mindsift.tasks.workspace.database import connect, create_table, write_query
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard


def select_users(run: Run, posts: TaggedPosts, rules: Rules) -> Shard:
    return run.here(select(posts, rules.min_posts))


@stage
def select(out: Output, posts: TaggedPosts, min_posts: int) -> None:
    with connect(out.home, posts.parts) as connection:
        posts.add_views(connection)
        create_table(connection, "claims", "cohort/claims")
        create_table(connection, "activity", "cohort/activity", min_posts=min_posts)
        create_table(connection, "selected_users", "cohort/selected_users")
        write_query(out, CLAIMS, connection, "from claims")
        write_query(out, SELECTED_USERS, connection, "from selected_users")
        write_query(out, SUBREDDIT_COUNTS, connection, query("cohort/subreddit_counts"))
        funnel = connection.sql(query("cohort/funnel"), params={"min_posts": min_posts})
        out.meta["funnel"] = funnel.to_arrow_table().to_pylist()
