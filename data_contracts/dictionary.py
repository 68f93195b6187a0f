"""The data dictionary, docs/tables.md, written from the contracts."""

from mindsift.data_contracts import all_contracts
from mindsift.data_contracts.contract import Column, Contract

_INTRODUCTION = """\
# Tables

Generated from data_contracts/ by `make dictionary`. DuckDB holds the same descriptions as comments:
`select table_name, column_name, comment from duckdb_columns()`. Each corpus is a schema, and `rsdd` stands
for any. The `staging` schema only feeds the views.
"""
_TYPES = {"string": "text", "int64": "integer", "double": "number", "bool": "flag", "timestamp[us]": "time"}


def data_dictionary() -> str:
    published = [contract for contract in all_contracts().values() if contract.place in ("main", "corpus")]
    published.sort(key=lambda contract: (contract.place == "corpus", contract.name))
    return "\n".join([_INTRODUCTION, *map(_section, published)])


def _section(contract: Contract) -> str:
    name = f"rsdd.{contract.name}" if contract.place == "corpus" else contract.name
    facts = [contract.meaning]
    if contract.key:
        facts.append(f"Key: {', '.join(contract.key)}.")
    if contract.large:
        facts.append("A view of Parquet files.")
    rows = [f"| {column.name} | {_kind(column)} | {column.meaning} |" for column in contract.columns]
    return "\n".join(
        [
            f"## {name}",
            "",
            " ".join(facts),
            "",
            "| Column | Type | Meaning |",
            "| --- | --- | --- |",
            *rows,
            "",
        ]
    )


def _kind(column: Column) -> str:
    kind = ", ".join(f"`{value}`" for value in column.values) or _TYPES.get(
        str(column.type), str(column.type)
    )
    return f"{kind}, or null" if column.optional else kind


if __name__ == "__main__":
    print(data_dictionary(), end="")
