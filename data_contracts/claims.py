"""What people decided about diagnosis claims."""

from mindsift.data_contracts.contract import FLAG, TEXT, Column, Contract
from mindsift.data_contracts.posts import KIND, POST_ID, USER_ID

VERDICTS = Contract(
    "verdicts",
    "People's verdicts on claims. They override the detector in every later build for that condition.",
    (
        Column("condition", TEXT, "The condition that the post was judged for"),
        USER_ID,
        KIND,
        POST_ID,
        Column("accepted", FLAG, "Whether the post reports its author's own diagnosis"),
    ),
    key=("condition", "kind", "post_id"),
)
