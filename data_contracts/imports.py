"""What passes between the stages of an import."""

from mindsift.data_contracts.contract import INTEGER, TEXT, Column, Contract
from mindsift.data_contracts.corpus import LABEL, SPLIT
from mindsift.data_contracts.posts import USER_ID

IMPORTED_USERS = Contract(
    "imported_users",
    "The labelled users of one imported file or folder, in its order.",
    (
        USER_ID,
        LABEL,
        SPLIT,
        Column("n_posts", INTEGER, "The user's kept posts", minimum=0),
        Column("origin", TEXT, "The file, and the line if it holds many users"),
    ),
    place="internal",
)
