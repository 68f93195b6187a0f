"""The tables on the way from posts to a matched cohort."""

from dataclasses import replace

import pyarrow as pa

from mindsift.data_contracts.contract import FLAG, INTEGER, TEXT, TIME, Column, Contract
from mindsift.data_contracts.corpus import LABEL, USERS
from mindsift.data_contracts.posts import CREATED_AT, DUMP, KIND, POST_ID, ROW, USER_ID

_ACCEPTED = Column("accepted", FLAG, "Whether the post counts as its author's report of their own diagnosis")
_REASON = Column("reason", TEXT, "Why it was accepted or set aside; `review` if a person decided")
_PROFILE = Column("profile", pa.int32(), "The user's position among the selected users", minimum=0)

CLAIMS = Contract(
    "claims",
    "One row a post that names a diagnosis and the condition.",
    (USER_ID, KIND, POST_ID, _ACCEPTED, _REASON, CREATED_AT),
    key=("kind", "post_id"),
    place="corpus",
)

TAGS = Contract(
    "tags",
    "The dump rows that hold a mental-health term, with the detector's verdict if they may be claims.",
    (DUMP, ROW, replace(_ACCEPTED, optional=True), replace(_REASON, optional=True)),
    place="internal",
)

SELECTED_USERS = Contract(
    "selected_users",
    "The diagnosed users in order of diagnosis, then the candidate controls by post count.",
    (
        _PROFILE,
        USER_ID,
        LABEL,
        Column("n_posts", INTEGER, "Posts left once mental-health posts are removed", minimum=1),
        Column("first_at", TIME, "The first of those"),
        Column("last_at", TIME, "The last of those"),
        Column("seniority", INTEGER, "The rank of the user's first post, which settles ties"),
        Column("diagnosed_at", TIME, "The time of the diagnosis post", optional=True),
        Column("diagnosis_post", TEXT, "Its `kind:id`", optional=True),
    ),
    place="internal",
    large=True,
)

SUBREDDIT_COUNTS = Contract(
    "subreddit_counts",
    "How often each selected user posted in each subreddit.",
    (
        _PROFILE,
        Column("subreddit", pa.int32(), "A number that stands for the subreddit", minimum=0),
        Column("n", pa.int32(), "Posts", minimum=1),
    ),
    place="internal",
    large=True,
)

MEMBERS = Contract(
    "members",
    "The users of a cohort, before their posts are copied.",
    (*USERS.columns, Column("cut_at", TIME, "Posts from this time on are left out", optional=True)),
    key=("user_id",),
    place="internal",
)
