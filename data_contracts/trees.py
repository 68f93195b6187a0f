"""Dependency trees of a corpus's posts."""

import pyarrow as pa

from mindsift.data_contracts.contract import TEXT, Column, Contract
from mindsift.data_contracts.posts import KIND, POST_ID, USER_ID

TREES = Contract(
    "trees",
    "One row a parsed sentence. A post without words, or that was not selected, has none.",
    (
        USER_ID,
        KIND,
        POST_ID,
        Column("sentence", pa.int32(), "The sentence's place in its post, from 0", minimum=0),
        Column("words", pa.list_(TEXT), "Its words, as Stanza splits them", minimum=1),
        Column("heads", pa.list_(pa.int16()), "Each word's head, counted from 1; 0 for the root", minimum=1),
        Column(
            "deprels", pa.list_(TEXT), "Each word's Universal Dependencies relation to its head", minimum=1
        ),
    ),
    key=("kind", "post_id", "sentence"),
    place="corpus",
    large=True,
)
