"""The users and posts of a corpus, built or imported."""

from dataclasses import replace

import pyarrow as pa

from mindsift.data_contracts.contract import INTEGER, NUMBER, TEXT, TIME, Column, Contract
from mindsift.data_contracts.posts import CREATED_AT, KIND, POST_ID, POST_TEXT, SUBREDDIT, USER_ID

LABEL = Column(
    "label", TEXT, "The user's class: diagnosed or control, or an imported table's own", optional=True
)
SPLIT = Column(
    "split", TEXT, "The part of the corpus that the user is in", values=("train", "validation", "test")
)

USERS = Contract(
    "users",
    "One row a user.",
    (
        USER_ID,
        LABEL,
        SPLIT,
        Column("n_posts", INTEGER, "The user's posts in this corpus", minimum=0),
        Column("diagnosed_at", TIME, "When a diagnosed user first reported it", optional=True),
        Column("matched_to", TEXT, "The diagnosed user whom a control was chosen for", optional=True),
        Column("distance", NUMBER, "Their Hellinger distance", optional=True, minimum=0, maximum=1),
        Column("ordinal", INTEGER, "The user's position in the corpus, the same under any key", minimum=0),
    ),
    key=("user_id",),
    place="corpus",
)

CORPUS_POSTS = Contract(
    "posts",
    "The corpus's own copy of its users' posts, by user and then in time order.",
    (
        USER_ID,
        KIND,
        POST_ID,
        SUBREDDIT,
        CREATED_AT,
        replace(POST_TEXT, optional=True),
        Column("chunk", INTEGER, "Which of eRisk's ten releases held the post", optional=True, minimum=1),
    ),
    key=("kind", "post_id"),
    place="corpus",
    large=True,
)

FUNNEL = Contract(
    "funnel",
    "How many users and posts were left after each step.",
    (
        Column("step", TEXT, "The step"),
        Column("users", INTEGER, "Users left", minimum=0),
        Column("posts", INTEGER, "Their posts", minimum=0),
        Column("position", INTEGER, "The step's place in the funnel", minimum=1),
    ),
    key=("step",),
    place="corpus",
)

# A user's own columns are stored as text, and published beside ours under their names and types.
_CELLS = Column("cells", pa.list_(TEXT), "One for each of the corpus's own columns")
USER_CELLS = Contract("user_cells", "What --users added to `users`.", (USER_ID, _CELLS), place="internal")
POST_CELLS = Contract(
    "post_cells",
    "What --keep added to `posts`.",
    (USER_ID, KIND, POST_ID, _CELLS),
    place="internal",
    large=True,
)

ALIASES = Contract(
    "aliases",
    "What else a donor is known by: their folder's name, hashed as a study's own id is.",
    (USER_ID, Column("alias", TEXT, "That hash")),
    place="internal",
)

CORPORA = Contract(
    "corpora",
    "One row a corpus.",
    (
        Column("corpus", TEXT, "Its name, and its schema's"),
        Column("condition", TEXT, "The condition that it was built or imported for"),
        Column("positive", TEXT, "The label that user models detect", optional=True),
    ),
    key=("corpus",),
)
