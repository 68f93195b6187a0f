"""What becomes of a finished ranking: its tables, its run file and its summaries."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from mindsift.data_contracts.ranking import RANKINGS
from mindsift.data_contracts.results import METRICS
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import refuse_to_replace
from mindsift.tasks.ranking.evaluation import MEAN, evaluate, read_judgments_of, summarise_metrics
from mindsift.tasks.ranking.judgments import read_judgments
from mindsift.tasks.ranking.pool import Pool
from mindsift.tasks.ranking.rank import Scores
from mindsift.tasks.ranking.run_files import is_run_file, write_run
from mindsift.tasks.ranking.screening import SETTLED
from mindsift.tasks.ranking.spec import RankerSpec
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard, count_drops


def name_run(run: Run, name: str | None, spec: RankerSpec, corpus: str | None = None) -> str:
    default = re.sub(r"[^A-Za-z0-9_.-]+", "-", f"{corpus or ''}-{spec.name}-{spec.questionnaire.name}").strip(
        "_.-"
    )[:100]
    run.claim_name(Kind.RANKING, name or default)
    return name or default


def check_files(
    spec: RankerSpec, inputs: Sequence[Path], qrels: Path | None, out: Path | None, overwrite: bool = False
) -> None:
    """Refuse now what would otherwise fail after hours of encoding, or overwrite something."""
    if qrels:
        read_judgments_of(qrels, spec.questionnaire.item_ids, f"the questionnaire {spec.questionnaire.name}")
        if MEAN in spec.questionnaire.item_ids:
            raise InputError(f"{spec.questionnaire.name}: the item id {MEAN!r} is kept for the mean")
    if out:
        if out in [*inputs, qrels]:
            raise InputError(f"{out}: --out would overwrite one of the inputs")
        folder = next(parent for parent in out.parents if parent.exists())
        if out.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
            raise InputError(f"{out}: --out must name a file that can be written")
        if out.exists() and not overwrite and not is_run_file(out):
            refuse_to_replace(out, "something other than a ranking")


def record_embeddings(run: Run, name: str, shards: Sequence[Shard], made_from: Sequence[Ref] = ()) -> None:
    """Apart from the ranking, so that they outlive it and can be removed without it."""
    folders = {shard.folder for shard in shards}
    name = run.free_name(
        Kind.EMBEDDINGS, name, lambda entry: {run.home / at for at in entry.shards} <= folders
    )
    run.record(Kind.EMBEDDINGS, name, shards, made_from=made_from)


def record_ranking(
    run: Run, name: str, shards: Sequence[Shard], qrels: Path | None, made_from: Sequence[Ref] = ()
) -> list[Summary]:
    """Record the ranking, which is the first shard, with its metrics if there are judgments."""
    ranking, *behind = shards
    measured = [run.here(measure_ranking(ranking, qrels))] if qrels else []
    run.record(Kind.RANKING, name, [ranking, *measured], keep=behind, made_from=made_from)
    return [
        summarise_metrics(pd.DataFrame.from_dict(shard.meta["metrics"], "index"), shard.meta["notes"])
        for shard in measured
    ]


@stage
def measure_ranking(out: Output, ranking: Shard, qrels: Path) -> None:
    results = ranking.read(RANKINGS).to_pandas()
    metrics, notes = evaluate(results, read_judgments(qrels))
    rows = metrics.rename_axis("scope").reset_index().melt("scope", var_name="metric")
    out.write(METRICS, rows.assign(run=results["run"].iloc[0]).to_dict("records"))
    out.meta |= {"metrics": metrics.to_dict("index"), "notes": notes}


def export_ranking(ranking: Shard, out: Path) -> None:
    write_run(out, ranking.read(RANKINGS).to_pandas())


def summarise_ranking(name: str, spec: RankerSpec, pool: Pool, scores: Scores, screen: bool) -> Summary:
    row = {
        "ranker": spec.name,
        "questionnaire": spec.questionnaire.name,
        "items": len(spec.questionnaire.items),
        "sentences": pool.n_sentences,
        "scored": scores.n_scored,
    }
    notes = [f"Dropped {n:,} rows with {reason}." for reason, n in count_drops(pool.shards).items()]
    if cut := sum(shard.meta["cut"] for shard in scores.shards):
        notes.append(
            f"{cut:,} sentences have more tokens than the encoder reads, and were scored by their start."
        )
    if scores.n_stored:
        notes.append(f"Used the stored embeddings of {scores.n_stored:,} sentences.")
    if scores.last_gain is not None:
        notes.append("Screened: every score is the ranker's own, but a few good sentences may be missing.")
        if scores.last_gain > SETTLED:
            notes.append(
                f"The lists were still changing, by {scores.last_gain:.1%} a round, when the budget ran out. "
                "A larger --top raises the budget."
            )
    elif screen:
        notes.append("Screening would have saved little, so the ranking is exact.")
    notes.append(
        f"mindsift sql \"select title, copies, text from top_sentences where run = '{name}' and place <= 3\""
    )
    return Summary(f"Ranking {name}", [row], notes)
