"""Check each month of posts against the earlier ones: a dump may be missing, cut short or of another sort."""

from collections.abc import Iterable, Mapping
from typing import Any

from mindsift.data_contracts.posts import MONTH_CHECKS
from mindsift.sql import query
from mindsift.tasks.console import format_cell
from mindsift.tasks.workspace.database import Connection
from mindsift.tasks.workspace.shards import Output

# How far a month may lie from the usual: by this factor, or by this much more.
_FACTORS = {"posts": 2.0, "comments_to_submissions": 2.0}
_EXCESSES = {"share_dropped": 0.15, "missing_days": 1.0}


def check_months(out: Output, connection: Connection) -> None:
    from mindsift.data_contracts.validation import out_of_bounds

    months = connection.sql(query("dumps/month_measures")).df().assign(looks_wrong=False)
    for measure, rows in months.groupby("measure"):
        if factor := _FACTORS.get(measure):
            wrong = out_of_bounds((rows["value"] + 1) / (rows["usual"] + 1), 1 / factor, factor)
        else:
            wrong = out_of_bounds((rows["value"] - rows["usual"]).clip(lower=0), 0, _EXCESSES[measure])
        months.loc[rows.index[wrong], "looks_wrong"] = True
    out.write(MONTH_CHECKS, months)


def doubts(checks: Iterable[Mapping[str, Any]]) -> list[str]:
    """A sentence for each check that failed, the latest month first."""
    return [
        f"{row['month']:%Y-%m} looks wrong: {row['measure'].replace('_', ' ')} "
        f"{format_cell(round(row['value'], 2))}, where {format_cell(round(row['usual'], 2))} is usual."
        for row in sorted(checks, key=lambda row: row["month"], reverse=True)
        if row["looks_wrong"]
    ]
