"""A corpus's datasheet: the tables in which a confound or a leak would show."""

from mindsift.data_contracts.contract import FLAG, INTEGER, NUMBER, TEXT, TIME, Column, Contract
from mindsift.data_contracts.corpus import LABEL, SPLIT

_USERS = Column("users", INTEGER, "Users", minimum=0)
_POSTS = Column("posts", INTEGER, "Their posts", minimum=0)
_QUANTILE = Column("quantile", NUMBER, "0 is the least, 0.5 the median and 1 the most", minimum=0, maximum=1)

MATCH_DISTANCES = Contract(
    "match_distances",
    "The spread of the Hellinger distances between controls and their diagnosed users.",
    (_QUANTILE, Column("distance", NUMBER, "The distance at that quantile", minimum=0, maximum=1)),
    key=("quantile",),
    place="corpus",
)

CONTROL_COUNTS = Contract(
    "control_counts",
    "How many diagnosed users got each number of controls. Empty for an imported corpus.",
    (
        Column("controls", INTEGER, "Controls found", minimum=0),
        Column("shortfall", INTEGER, "Controls wanted and not found", minimum=0),
        Column("diagnosed_users", INTEGER, "Diagnosed users with that many", minimum=1),
    ),
    key=("controls",),
    place="corpus",
)

MONTHS = Contract(
    "months",
    "Every month from the corpus's first post to its last. An empty one suggests a missing dump.",
    (
        Column("month", TIME, "The month's first moment"),
        Column("comments", INTEGER, "Comments in it", minimum=0),
        Column("submissions", INTEGER, "Submissions in it", minimum=0),
        Column("empty", FLAG, "Whether it has no data at all"),
    ),
    key=("month",),
    place="corpus",
)

CLASS_BALANCE = Contract(
    "class_balance",
    "The spread of each class's post counts and time spans. The classes should look alike.",
    (
        LABEL,
        _QUANTILE,
        Column("posts", NUMBER, "Posts a user", minimum=0),
        Column("span_days", NUMBER, "Days from a user's first post to their last", optional=True, minimum=0),
        Column("first_post", TIME, "The time of a user's first post", optional=True),
        Column("last_post", TIME, "The time of their last", optional=True),
    ),
    key=("label", "quantile"),
    place="corpus",
)

SPLIT_SIZES = Contract(
    "split_sizes",
    "The size of each class in each split.",
    (SPLIT, LABEL, _USERS, _POSTS, Column("tokens", INTEGER, "Runs of text between white space", minimum=0)),
    key=("split", "label"),
    place="corpus",
)

TERM_RATES = Contract(
    "term_rates",
    "How many of each class's posts hold a listed mental-health term: none, in a built corpus.",
    (
        LABEL,
        _POSTS,
        Column("term_posts", INTEGER, "Those with a term", minimum=0),
        Column("rate", NUMBER, "Their share", minimum=0, maximum=1),
    ),
    key=("label",),
    place="corpus",
)

TELLING_WORDS = Contract(
    "telling_words",
    "The 50 words most typical of each class, from up to about 100,000 posts of each.",
    (
        LABEL,
        Column("word", TEXT, "In lower case, and used by at least three users"),
        Column("z", NUMBER, "The log odds ratio of a post's holding it, over its standard error", minimum=0),
        Column(
            "diagnosed_rate", NUMBER, "The share of the positive class's posts with it", minimum=0, maximum=1
        ),
        Column("control_rate", NUMBER, "The share of the others' posts", minimum=0, maximum=1),
    ),
    key=("word",),
    place="corpus",
)
