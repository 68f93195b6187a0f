"""What a measurement found, and what its gate cost each group."""

import pandas as pd
from scipy import stats

from mindsift.data_contracts.symptoms import SYMPTOM_AUDITS, SYMPTOM_ITEMS, SYMPTOM_RATES
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.shards import Shard

EVERYONE = "everyone"
BY_DESIGN = "* These overlap the terms by which the groups were selected, so they may differ by design."


def titles_of(measurement: Shard) -> dict[str, str]:
    rows = measurement.read(SYMPTOM_ITEMS).to_pylist()
    return {row["item"]: row["title"] + " *" * row["by_design"] for row in rows}


def summarise_measurement(name: str, measurement: Shard, labels: pd.Series) -> list[Summary]:
    """`labels` has each user_id's group."""
    rates, titles = measurement.read(SYMPTOM_RATES).to_pandas(), titles_of(measurement)
    groups = rates["user_id"].map(labels).fillna(EVERYONE if labels.isna().all() else "no label")
    groups = groups if groups.nunique() <= 6 else groups.map(lambda _: EVERYONE)
    shares = (rates["posts_with"] > 0).groupby([rates["item"], groups]).mean().unstack().round(3)
    rows = [{"item": item, "title": title, **shares.loc[item]} for item, title in titles.items()]
    notes = [BY_DESIGN] * any(title.endswith("*") for title in titles.values())
    notes.append(
        f"People who write more describe more. To compare groups fairly: mindsift compare-groups {name}"
    )
    return [
        Summary(f"The share of people who describe each symptom, in {name}", rows, notes),
        *audit(measurement, labels),
    ]


def audit(measurement: Shard, groups: pd.Series) -> list[Summary]:
    """Nothing if every sentence was read."""
    counts = measurement.read(SYMPTOM_AUDITS).to_pandas()
    if not counts["skipped"].any():
        return []
    totals = counts.groupby(counts["user_id"].map(groups).fillna(EVERYONE).rename("group")).sum(
        numeric_only=True
    )
    rows = [{"group": group, **recall_of(row)} for group, row in totals.iterrows()]
    note = "Recall is the estimated share of what reading everything would find. --read-all skips nothing."
    return [Summary("The gate's audit", rows, [note])]


def recall_of(counts: pd.Series) -> dict[str, float | None]:
    found, skipped, audited, missed = (
        int(counts[name]) for name in ("found", "skipped", "audited", "missed")
    )
    row: dict[str, float | None] = {
        "sentences": int(counts["sentences"]),
        "skipped": skipped,
        "audited": audited,
        "found": found,
    }
    if not (audited and found + missed):
        return row | dict.fromkeys(("recall", "low", "high"))
    least, most = stats.binomtest(missed, audited).proportion_ci()
    shares = {"recall": missed / audited, "low": most, "high": least}
    return row | {
        name: round(found / max(found + share * skipped, 1e-9), 3) for name, share in shares.items()
    }
