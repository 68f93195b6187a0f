"""Measure a ranking against judgments."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from mindsift.models.ranking_metrics import ranking_metrics
from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.judgments import read_judgments
from mindsift.tasks.ranking.run_files import as_field
from mindsift.tasks.summary import Summary

MEAN = "all"


def read_judgments_of(path: Path, items: Collection[str], owner: str) -> pd.DataFrame:
    """The judgments, which must be about at least one of the items of `owner`."""
    judgments = read_judgments(path)
    if not set(map(as_field, judgments["item"].unique())) & set(map(as_field, items)):
        raise InputError(
            f"{path}: it judges items such as {judgments['item'].iloc[0]!r}, "
            f"but {owner} has only items such as {next(iter(items))!r}"
        )
    return judgments


def evaluate(ranking: pd.DataFrame, judgments: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The metrics of each judged item, then their mean; and what may explain a low one."""
    ids = {as_field(item): item for item in ranking["item"].unique()}
    # Ids are compared as a run file spells them, so that it scores like the run it came from.
    ranking, judgments = (
        pairs.assign(item=pairs["item"].map(as_field), doc_id=pairs["doc_id"].map(as_field))
        for pairs in (ranking, judgments)
    )
    metrics = ranking_metrics(ranking, judgments)
    notes = []
    if missing := [item for item in metrics.index if item not in ids]:
        notes.append(f"These items have judgments but no results, and score 0: {', '.join(missing)}.")
    if unjudged := [item for field, item in ids.items() if field not in metrics.index]:
        notes.append(f"These items have no judgments, and are left out: {', '.join(unjudged)}.")
    if set(ranking["doc_id"].tolist()).isdisjoint(judgments["doc_id"].tolist()):
        notes.append("No ranked sentence is judged. Are these the judgments of this pool?")
    in_order = [*(item for item in ids if item in metrics.index), *missing]
    return pd.concat([metrics.loc[in_order].rename(index=ids), metrics.mean().to_frame(MEAN).T]), notes


def summarise_metrics(metrics: pd.DataFrame, notes: list[str]) -> Summary:
    return Summary("Metrics", metrics.rename_axis("item").reset_index().to_dict("records"), notes)
