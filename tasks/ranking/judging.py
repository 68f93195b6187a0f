"""Judgments for a questionnaire that has none: a blind sheet out, and judges' copies of it back in."""

import hashlib
from collections.abc import Sequence
from itertools import batched
from pathlib import Path

import pandas as pd

from mindsift.models.rankers.comparison import fleiss_kappa
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import content_suffix, find_files, refuse_to_replace, replacing
from mindsift.tasks.ranking.compare import read_ranking
from mindsift.tasks.ranking.judgments import read_judgments
from mindsift.tasks.spreadsheets import SHEET_ROWS, YES_OR_NO, write_sheet
from mindsift.tasks.summary import Summary
from mindsift.tasks.tables.reading import TABLE_SUFFIXES, read_sheet
from mindsift.tasks.workspace.contents import Contents

HEADER = ("pair", "topic", "text", "relevant", "copies")
_AND, _IDS_A_ROW = " ¦ ", 200
_PAIR = ["item", "doc_id"]


def export_sentences(
    workspace: Contents,
    runs: Sequence[str],
    path: Path,
    depth: int,
    skip: Path | None = None,
    overwrite: bool = False,
) -> Summary:
    """Write the union of the runs' tops, with nothing that tells which run found a sentence, or how high."""
    if path.exists() and not overwrite:
        refuse_to_replace(path, "a judge's work")
    rankings = pd.concat([read_ranking(workspace, name) for name in runs])
    if (rankings.groupby("item")["title"].nunique() > 1).any():
        raise InputError(f"{', '.join(runs)}: these runs rank different questionnaires")
    pairs = rankings[rankings["rank"] <= depth].drop_duplicates(_PAIR).set_index(_PAIR)
    if skip:
        pairs = pairs[~pairs.index.isin(pd.MultiIndex.from_frame(read_judgments(skip)[_PAIR]))]
        if pairs.empty:
            raise InputError(f"{skip}: it already judges the top {depth} of these runs; raise --depth")
    # Copies of a text share a row, and its answer.
    position = {item: n for n, item in enumerate(rankings["item"].unique())}
    copies = pairs.reset_index().groupby(["item", "title", "text"])["doc_id"].agg(sorted)
    rows = sorted(
        (
            position[item],
            hashlib.sha256(f"{item} {ids[0]}".encode()).digest(),
            f"pair {item} {_AND.join(ids)}",
            title,
            text,
        )
        for (item, title, text), every in copies.items()
        for ids in batched(every, _IDS_A_ROW, strict=False)
    )
    if len(rows) > SHEET_ROWS:
        raise InputError(f"{path}: {len(rows):,} sentences will not fit in a spreadsheet; lower --depth")
    write_sheet(path, HEADER, ((*row[2:], "", row[2].count(_AND) + 1) for row in rows))
    notes = [
        "Give each judge a copy. Under `relevant`, yes means on the topic and about the writer's own state.",
        "Then run import-judgments. The file holds post text.",
    ]
    return Summary(f"Wrote {len(rows):,} sentences to {path}", notes=notes)


def import_judgments(patterns: Sequence[str | Path], folder: Path, overwrite: bool = False) -> Summary:
    """Write majority.csv and consensus.csv. A pair is decided by the judges who answered it."""
    sheets = find_files(patterns, _is_sheet, "judged sheet")
    answers = pd.concat([_read_answers(sheet) for sheet in sheets])
    votes = answers.groupby(_PAIR, sort=False)["relevant"].agg(yes="sum", judges="size")
    rules = {"majority": 2 * votes["yes"] > votes["judges"], "consensus": votes["yes"] == votes["judges"]}
    files = {folder / f"{rule}.csv": relevant.astype(int).rename("rel") for rule, relevant in rules.items()}
    texts = {path: cells.rename_axis(["query", "docid"]).to_csv().encode() for path, cells in files.items()}
    for path, text in texts.items():
        if path.exists() and not overwrite and path.read_bytes() != text:
            refuse_to_replace(path, "other judgments")
    for path, text in texts.items():
        with replacing(path) as temporary:
            temporary.write_bytes(text)
    rows = [
        {"file": str(path), "pairs": len(cells), "relevant": int(cells.sum())}
        for path, cells in files.items()
    ]
    shared = votes[votes["judges"] > 1]
    notes = []
    if len(shared):
        unanimous = ((shared["yes"] == 0) | (shared["yes"] == shared["judges"])).mean()
        notes.append(
            f"{len(shared):,} pairs had several judges, unanimous on {unanimous:.0%}; "
            f"Fleiss' kappa is {fleiss_kappa(shared['yes'], shared['judges']):.2f}."
        )
    return Summary(f"Sheets merged: {len(sheets)}", rows, notes)


def _is_sheet(path: Path) -> bool:
    return content_suffix(path) in TABLE_SUFFIXES and path.stem not in (
        "majority",
        "consensus",
    )


def _read_answers(path: Path) -> pd.DataFrame:
    answers: dict[tuple[str, str], bool] = {}
    for number, row in read_sheet(path, ("pair", "relevant")):
        if not (answer := row["relevant"].lower()):
            continue
        # No cell is quoted: a shifted one may hold post text.
        if answer not in YES_OR_NO:
            raise InputError(f"{path}, row {number}: relevant must be yes, no or blank")
        match row["pair"].split(maxsplit=2):
            case [word, item, doc_ids] if word.lower() == "pair":
                if any(
                    answers.setdefault((item, each), YES_OR_NO[answer]) != YES_OR_NO[answer]
                    for each in doc_ids.split(_AND)
                ):
                    raise InputError(f"{path}, row {number}: an earlier row gives this pair another answer")
            case _:
                raise InputError(f"{path}, row {number}: the pair cell should read like `pair 3 s_12_4`")
    if not answers:
        raise InputError(f"{path}: the relevant column is blank; put yes or no in it")
    return pd.DataFrame([(*pair, answer) for pair, answer in answers.items()], columns=[*_PAIR, "relevant"])
