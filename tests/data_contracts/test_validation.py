from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindsift.data_contracts import all_contracts
from mindsift.data_contracts.contract import INTEGER, NUMBER, TEXT, Column, Contract, ContractError
from mindsift.data_contracts.corpus import USERS
from mindsift.data_contracts.results import METRICS
from mindsift.data_contracts.validation import validate
from mindsift.tasks.workspace.shards import conform

USER = {"user_id": "secret", "label": "control", "split": "test", "n_posts": 1, "ordinal": 0}


def test_a_sound_table_passes():
    assert validate(USERS, conform(USERS, [USER, USER | {"user_id": "other", "distance": 1.0}])) > 0


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"user_id": "secret", "split": "train"}, "(user_id) is unique"),
        ({"user_id": ""}, "user_id is never empty"),
        ({"split": "secret"}, "split is one of train, validation, test"),
        ({"n_posts": None}, "n_posts is never null"),
        ({"distance": 1.5}, "distance lies in [0, 1]"),
    ],
)
def test_a_broken_rule_is_named_without_its_cell(change, rule):
    with pytest.raises(ContractError) as error:
        validate(USERS, conform(USERS, [USER, USER | {"user_id": "other"} | change]))
    assert str(error.value) == f"the table corpus.users broke its contract: {rule}"


def test_a_compound_key_and_a_nan_are_caught():
    row = {"run": "a", "scope": "all", "metric": "ap", "value": 0.5}
    with pytest.raises(ContractError, match=r"\(run, scope, metric\) is unique; value is never null"):
        validate(METRICS, conform(METRICS, [row, row | {"value": float("nan")}]))


def verdict(contract, rows):
    try:
        return validate(contract, conform(contract, rows))
    except ContractError as error:
        return str(error)


EVERY_RULE = Contract(
    "sample",
    "",
    (
        Column("name", TEXT, ""),
        Column("kind", TEXT, "", values=("a", "c")),
        Column("count", INTEGER, "", minimum=0),
        Column("share", NUMBER, "", maximum=1),
        Column("note", NUMBER, "", optional=True, minimum=0),
    ),
)
ROWS = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["x", "long", "", None]),
        "kind": st.sampled_from(["a", "c", "b", None]),
        "count": st.sampled_from([0, 5, -1, None]),
        "share": st.sampled_from([0.5, 1.0, 2.0, float("nan"), None]),
        "note": st.sampled_from([None, 1.0, -1.0, float("nan")]),
    }
)


@settings(max_examples=30, deadline=None)
@given(st.lists(ROWS, min_size=1, max_size=4))
def test_a_large_table_gets_the_verdict_that_checking_every_cell_gives(rows):
    assert verdict(replace(EVERY_RULE, large=True), rows) == verdict(EVERY_RULE, rows)


def test_every_key_names_columns_of_its_table():
    for contract in all_contracts().values():
        assert set(contract.key) <= set(contract.schema.names), contract.label
