"""Check a table against its contract with Great Expectations."""

# ruff: noqa: E402  (its analytics and logging start when it is imported)

import logging
import os
from collections.abc import Iterator, Sequence
from functools import cache
from threading import Lock
from typing import Any

os.environ["GX_ANALYTICS_ENABLED"] = "false"
logging.getLogger("great_expectations").propagate = False
logging.getLogger("great_expectations").addHandler(logging.NullHandler())

import great_expectations as gx
import great_expectations.expectations as gxe
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.contract import TEXT, Column, Contract, ContractError

# Any richer format quotes the offending cells.
_RESULT_FORMAT = {"result_format": "BOOLEAN_ONLY"}
_one_at_a_time = Lock()


def validate(contract: Contract, table: pa.Table) -> int:
    """Return how many expectations the table met, or raise ContractError naming those that it broke."""
    if not table.num_rows:
        return 0
    measures = {column.name: _measure(column, table[column.name]) for column in contract.columns}
    if contract.large:
        measures = _deciding_cells(contract, measures)
    elif contract.key:
        codes = [pc.rank(table[name], tiebreaker="dense") for name in contract.key]
        measures |= {f"key {name}": code for name, code in zip(contract.key, codes, strict=True)}
    frame = pa.table(measures).to_pandas()
    with _one_at_a_time:
        batch = _batches().get_batch({"dataframe": frame})
        results = batch.validate(_suite(contract), result_format=_RESULT_FORMAT).results
    broken = sorted(result.expectation_config.meta["rule"] for result in results if not result.success)
    if broken:
        raise ContractError(f"the table {contract.label} broke its contract: {'; '.join(broken)}")
    return len(results)


def out_of_bounds(values: Sequence[float], low: float, high: float) -> list[int]:
    """The positions of the values that break the expectation of lying between the two."""
    expectation = gxe.ExpectColumnValuesToBeBetween(column="value", min_value=low, max_value=high)
    with _one_at_a_time:
        batch = _batches().get_batch({"dataframe": pa.table({"value": values}).to_pandas()})
        return list(batch.validate(expectation, result_format="COMPLETE").result["unexpected_index_list"])


def _measure(column: Column, cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """What the expectations see of a column. Text stands in by its length, so none of it can leak."""
    if column.values:
        return cells
    if column.type == TEXT or pa.types.is_binary(column.type):
        return pc.binary_length(cells)
    if pa.types.is_nested(column.type):
        return pc.list_value_length(cells)
    return cells.cast(pa.float32()) if pa.types.is_float16(column.type) else cells


def _deciding_cells(contract: Contract, measures: dict[str, pa.ChunkedArray]) -> dict[str, pa.Array]:
    """A few cells of each column that break a rule if any cell does: its extremes or values, and a gap."""
    deciding = {}
    for column in contract.columns:
        cells = measures[column.name]
        if column.values:
            kept = pc.unique(cells).to_pylist()
        else:
            kept = list(pc.min_max(cells).as_py().values())
            has_gap = pc.any(pc.is_null(cells, nan_is_null=True)).as_py()
            kept += [None] * has_gap
        deciding[column.name] = kept
    rows = max(map(len, deciding.values()))
    return {
        name: pa.array(kept + kept[:1] * (rows - len(kept)), measures[name].type)
        for name, kept in deciding.items()
    }


def _expectations(contract: Contract) -> Iterator[Any]:
    for column in contract.columns:
        name = column.name
        if not column.optional:
            yield gxe.ExpectColumnValuesToNotBeNull(column=name, meta={"rule": f"{name} is never null"})
        if column.values:
            rule = f"{name} is one of {', '.join(column.values)}"
            yield gxe.ExpectColumnValuesToBeInSet(column=name, value_set=column.values, meta={"rule": rule})
        elif column.type == TEXT and not column.optional:
            yield gxe.ExpectColumnMinToBeBetween(
                column=name, min_value=1, meta={"rule": f"{name} is never empty"}
            )
        if column.minimum is not None or column.maximum is not None:
            low, high = column.minimum, column.maximum
            rule = f"{name} lies in [{'-inf' if low is None else low}, {'inf' if high is None else high}]"
            yield gxe.ExpectColumnValuesToBeBetween(
                column=name, min_value=low, max_value=high, meta={"rule": rule}
            )
    if contract.key and not contract.large:
        key = [f"key {name}" for name in contract.key]
        meta = {"rule": f"({', '.join(contract.key)}) is unique"}
        if len(key) == 1:
            yield gxe.ExpectColumnValuesToBeUnique(column=key[0], meta=meta)
        else:
            yield gxe.ExpectCompoundColumnsToBeUnique(column_list=key, meta=meta)


@cache
def _suite(contract: Contract) -> Any:
    return gx.ExpectationSuite(name=contract.label, expectations=list(_expectations(contract)))


@cache
def _batches() -> Any:
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    asset = context.data_sources.add_pandas("shards").add_dataframe_asset("shard")
    return asset.add_batch_definition_whole_dataframe("whole")
