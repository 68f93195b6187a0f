"""A researcher's own check: a blind sheet of found sentences goes out, and comes back as precision."""

from pathlib import Path
from typing import Any

import pandas as pd
from scipy import stats

from mindsift.data_contracts.symptoms import EVERY_ITEM, SYMPTOM_CHECKS, SYMPTOM_ITEMS, SYMPTOM_SENTENCES
from mindsift.tasks.digests import digest
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import refuse_to_replace
from mindsift.tasks.spreadsheets import YES_OR_NO, write_sheet
from mindsift.tasks.summary import Summary
from mindsift.tasks.symptoms.groups import open_measurement
from mindsift.tasks.tables.reading import read_sheet
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output


def _findings(workspace: Contents, name: str) -> pd.DataFrame:
    """In a random order, by a code that tells nothing of the writer."""
    measurement, _, users = open_measurement(workspace, name)
    found = (
        measurement.read(SYMPTOM_SENTENCES)
        .to_pandas()
        .merge(measurement.read(SYMPTOM_ITEMS, ["item", "title"]).to_pandas())
    )
    keys = found[["kind", "post_id", "sentence", "title"]].itertuples(index=False)
    found = found.assign(
        code=[f"check {digest(*key)[:12]}" for key in keys], label=found["user_id"].map(users["label"])
    )
    return found.drop_duplicates("code").set_index("code").sort_index()


def export_checks(workspace: Contents, name: str, path: Path, size: int, overwrite: bool) -> Summary:
    if path.exists() and not overwrite:
        refuse_to_replace(path, "a judge's work")
    sample = (
        _findings(workspace, name)
        .groupby(["item", "label"], dropna=False)
        .head(size)
        .sort_values("title", kind="stable")
    )
    if sample.empty:
        raise InputError(f"{name}: no symptom was found, so there is nothing to check")
    write_sheet(
        path,
        ("code", "symptom", "sentence", "verdict"),
        sample[["title", "sentence"]].assign(verdict="").itertuples(),
    )
    note = (
        "Put yes under verdict if the writer has or had the symptom, else no. Then run check-symptoms. "
        "The file holds post text."
    )
    return Summary(f"Wrote {len(sample):,} sentences to {path}", notes=[note])


def import_checks(run: Run, name: str, path: Path) -> Summary:
    found, verdicts = _findings(run, name), dict[str, bool]()
    for number, row in read_sheet(path, ("code", "verdict")):
        code, verdict = row["code"].lower(), row["verdict"].lower()
        # No cell is quoted: a shifted one may hold post text.
        if verdict and verdict not in YES_OR_NO:
            raise InputError(f"{path}, row {number}: a verdict must be yes, no or blank")
        if verdict and verdicts.setdefault(code, YES_OR_NO[verdict]) != YES_OR_NO[verdict]:
            raise InputError(f"{path}, row {number}: an earlier row gives this sentence another verdict")
    found["is_right"] = found.index.map(verdicts).astype(float)
    if not (judged := int(found["is_right"].count())):
        raise InputError(f"{path}: it has no verdict on any sentence that {name} found")
    groups = [(None, found), *found.groupby("label")]
    rows = [
        {"run": name, "item": item, "label": label, **_precision(own)}
        for label, group in groups
        for item, own in [*group.groupby("item"), (EVERY_ITEM, group)]
        if own["is_right"].count()
    ]
    run.record(Kind.CHECKS, name, [run.here(store_checks(rows))], made_from=[Ref(Kind.MEASUREMENT, name)])
    notes = [f"{len(verdicts) - judged:,} verdicts are on sentences that {name} did not find."] * (
        len(verdicts) > judged
    )
    return Summary(f"Precision of {name}", [{key: row[key] for key in list(row)[1:]} for row in rows], notes)


def _precision(found: pd.DataFrame) -> dict[str, float]:
    """Each item and group was sampled alike, so each counts by how many sentences it stands for."""
    strata = found.groupby(["item", "label"], dropna=False)["is_right"]
    judged = found.assign(weight=strata.transform("size") / strata.transform("count")).dropna(
        subset="is_right"
    )
    share = (judged["is_right"] @ judged["weight"]) / judged["weight"].sum()
    worth = round(judged["weight"].sum() ** 2 / (judged["weight"] ** 2).sum())
    low, high = stats.binomtest(round(share * worth), worth).proportion_ci(method="wilson")
    return {
        "judged": len(judged),
        "precision": min(float(share), 1.0),
        "low": float(low),
        "high": float(high),
    }


@stage
def store_checks(out: Output, rows: list[dict[str, Any]]) -> None:
    out.write(SYMPTOM_CHECKS, rows)
