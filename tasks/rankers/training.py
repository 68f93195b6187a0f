"""The steps of train-ranker: search the grid, train its winner, and record both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from mindsift.data_contracts.rankers import RANKER_GRID, RANKER_JUDGMENTS
from mindsift.data_contracts.results import METRICS
from mindsift.models.rankers.comparison import mean_z_scores
from mindsift.models.ranking_metrics import MEASURES
from mindsift.tasks.rankers.fitting import Material, embed_training_set, fit_ranker, measure_candidate
from mindsift.tasks.rankers.options import Candidate, TrainingPlan
from mindsift.tasks.ranking.pool import Pool
from mindsift.tasks.summary import Summary
from mindsift.tasks.trained import ModelFolder, name_trained
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

Row = dict[str, Any]


@dataclass(frozen=True)
class Choice:
    candidate: Candidate
    material: Material
    grid: Sequence[Row]  # rows of `ranker_grid`; none if nothing was held out
    shards: Sequence[Shard]


def search_grid(run: Run, plan: TrainingPlan, sentences: Shard) -> Choice:
    encoders = dict.fromkeys(each.encoder for each in plan.candidates if each.encoder)
    frozen = list(encoders) if "embeddings" in plan.recipe.uses else []
    embedded = run.map([embed_training_set(sentences, encoder) for encoder in frozen], gpu=True)
    embeddings: Mapping[object, Shard] = dict(zip(frozen, embedded, strict=True))
    cells = [
        (each, Material(plan.questionnaire, sentences, embeddings.get(each.encoder)))
        for each in plan.candidates
    ]
    if not plan.validation:
        return Choice(*cells[0], grid=[], shards=embedded)

    measured = run.map(
        [measure_candidate(*cell, plan.validation) for cell in cells], gpu="gpu" in plan.recipe.uses
    )
    mean_z = mean_z_scores(pd.DataFrame([shard.meta for shard in measured])[list(MEASURES)])
    best = int(mean_z.argmax())
    grid = [
        candidate.settings()
        | shard.meta
        | {"cell": position + 1, "mean_z": mean_z[position], "chosen": position == best}
        for position, (candidate, shard) in enumerate(zip(plan.candidates, measured, strict=True))
    ]
    winner, material = cells[best]
    if measured[best].meta["stopped_early"]:
        winner = replace(winner, epochs=measured[best].meta["epochs"])
    return Choice(winner, material, grid, [*embedded, *measured])


def train_chosen(run: Run, choice: Choice) -> Shard:
    return run.map(
        [fit_ranker(choice.candidate, choice.material)], gpu="gpu" in choice.candidate.recipe.uses
    )[0]


def record_ranker(
    run: Run, plan: TrainingPlan, pool: Pool, choice: Choice, ranker: Shard
) -> tuple[str, Summary]:
    name = name_trained(run, plan.name, ranker)
    sentences = choice.material.sentences
    counts = zip(plan.questionnaire.items, sentences.meta["judged"], sentences.meta["relevant"], strict=True)
    items = [
        {"run": name, "item": item.id, "title": item.title, "judged": judged, "relevant": relevant}
        for item, judged, relevant in counts
    ]
    tables = run.here(tabulate_training(items, [row | {"run": name} for row in choice.grid]))
    run.record(Kind.RANKER, name, [ranker, tables], keep=[*pool.shards, sentences, *choice.shards])

    notes = [*sentences.meta["notes"], *_describe(plan, choice, items)]
    notes.append(
        f"Use it with rank-symptoms --ranker {name}, or copy {ModelFolder.within(ranker.folder).path}"
    )
    shown = [key for key in RANKER_GRID.schema.names[3:] if any(row[key] is not None for row in choice.grid)]
    title = f"Trained {name} ({plan.recipe.name}) on {sentences.meta['judged_sentences']:,} judged sentences"
    return name, Summary(title, [{key: row[key] for key in shown} for row in choice.grid], notes)


@stage
def tabulate_training(out: Output, items: Sequence[Row], grid: Sequence[Row]) -> None:
    out.write(RANKER_JUDGMENTS, items)
    out.write(RANKER_GRID, grid)
    out.write(
        METRICS,
        [
            {"run": row["run"], "scope": "validation", "metric": metric, "value": row[metric]}
            for row in grid
            for metric in MEASURES
            if row["chosen"]
        ],
    )


def _describe(plan: TrainingPlan, choice: Choice, items: Sequence[Row]) -> list[str]:
    notes = []
    if choice.grid:
        notes.append(
            f"Measured on {plan.validation:.0%} of them; the chosen candidate was then trained on all."
        )
    else:
        notes.append("Nothing was held out. --validation 0.2 also measures the recipe, by training twice.")
    if empty := ", ".join(row["item"] for row in items if not row["relevant"]):
        outcome = (
            "rank by their examples" if "examples" in plan.recipe.uses else "cannot be ranked by this recipe"
        )
        notes.append(f"Items with no relevant sentence {outcome}: {empty}")
    return notes
