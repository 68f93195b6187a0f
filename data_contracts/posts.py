"""Posts as they come out of the dumps."""

import pyarrow as pa

from mindsift.data_contracts.contract import FLAG, INTEGER, NUMBER, TEXT, TIME, Column, Contract

KIND = Column("kind", TEXT, "What sort of post it is", values=("comment", "submission"))
POST_ID = Column("post_id", TEXT, "The post's id, unique within its kind")
USER_ID = Column("user_id", TEXT, "A keyed hash of the author's name, or an imported corpus's own id")
SUBREDDIT = Column(
    "subreddit", TEXT, "In lower case. A profile's is `u_` and its owner's user_id", optional=True
)
CREATED_AT = Column("created_at", TIME, "When it was posted, in UTC", optional=True)
POST_TEXT = Column("text", TEXT, "The body, or the title and the body, with mentions of users masked")
DUMP = Column("dump", INTEGER, "Identifies the dump that the row came from")
ROW = Column("row", INTEGER, "The row's position among that dump's kept rows")

POSTS = Contract(
    "posts",
    "Every post of every ingested dump, once.",
    (KIND, POST_ID, USER_ID, SUBREDDIT, CREATED_AT, POST_TEXT),
    key=("kind", "post_id"),
    large=True,
    derived=True,
)

DUMP_ROWS = Contract(
    "dump_rows",
    "The kept rows of each dump, duplicates included.",
    (
        *POSTS.columns,
        DUMP,
        ROW,
        Column("tiebreak", pa.uint16(), "Orders copies that differ only in their author; encrypted"),
    ),
    place="staging",
    large=True,
)

DUPLICATES = Contract(
    "duplicates",
    "The rows that lost to another copy of their post, or whose post was deleted later.",
    (DUMP, ROW),
    place="staging",
    large=True,
)

OWN_IDS = Contract(
    "own_ids",
    "Other ids for the rows of exports whose given id several posts share.",
    (DUMP, ROW, POST_ID),
    place="staging",
    large=True,
)

SOURCES = Contract(
    "sources",
    "The ingested dumps. Each stays until `drop-source`, even if its file is deleted.",
    (
        Column("source", TEXT, "The dump's path, with a user_id for a name, and numbered if it was reused"),
        DUMP,
        Column("bytes", INTEGER, "Its size", minimum=0),
        Column("modified_at", TIME, "Its modification time, in UTC"),
        Column("rows_in", INTEGER, "Its non-blank lines", minimum=0),
        Column("rows_kept", INTEGER, "Those kept, before duplicates are removed", minimum=0),
    ),
    key=("source",),
)

MALFORMED_LINES = Contract(
    "malformed_lines",
    "Where the lines that could not be read are: the first 10,000 of each dump.",
    (Column("source", TEXT, "The dump's path"), Column("line", INTEGER, "The line's number", minimum=1)),
    key=("source", "line"),
)

DELETED_LATER = Contract(
    "deleted_later",
    "The posts that a dump marks as deleted since. No copy of them is kept in `posts`.",
    (KIND, POST_ID),
    place="staging",
    large=True,
)

MONTH_CHECKS = Contract(
    "month_checks",
    "Each month of posts against the earlier ones, if there are two and they usually have 300 posts.",
    (
        Column("month", TIME, "The month's first moment"),
        Column(
            "measure",
            TEXT,
            "What was compared",
            values=("posts", "share_dropped", "comments_to_submissions", "missing_days"),
        ),
        Column("value", NUMBER, "The month's", minimum=0),
        Column("usual", NUMBER, "The median of up to twelve earlier months", minimum=0),
        Column("looks_wrong", FLAG, "Whether the two are too far apart"),
    ),
    key=("month", "measure"),
)
