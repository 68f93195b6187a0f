"""Applying trained user models to a corpus, and measuring them on the users that they have not seen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.results import METRICS
from mindsift.data_contracts.users import CHUNK_DECISIONS, EVIDENCE, USER_SCORES
from mindsift.models.recipes import USER_RECIPES, Recipe
from mindsift.models.users.base import Setup, UserModel
from mindsift.models.users.metrics import bootstrap_metrics, early_detection_metrics, first_alarms
from mindsift.models.users.reading import Reading
from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.errors import InputError
from mindsift.tasks.trained import ModelFolder
from mindsift.tasks.users.seen import seen_users
from mindsift.tasks.users.splits import CorpusReader, TreeParts, labelled, last_chunk
from mindsift.tasks.users.train import map_models, ready_to_run, record_model
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

ARGMAX = 0.5
HELD_OUT = ("validation", "test")
EVERY_SPLIT = ("train", *HELD_OUT)

Measures = dict[str, Sequence[float]]  # a value, then its interval if it has one


def adopt_model(run: Run, name_or_folder: str) -> str:
    """The model's name in this workspace. One that was trained elsewhere is copied in first."""
    folder = ModelFolder.find(run, Kind.MODEL, name_or_folder)
    if name_or_folder in run.manifest.of(Kind.MODEL):
        return name_or_folder
    for name, entry in run.manifest.of(Kind.MODEL).items():
        if ModelFolder.within(run.home / entry.shards[0]).digest == folder.digest:
            return name
    run.claim_name(Kind.MODEL, folder.path.name)
    return record_model(run, folder.path.name, run.here(copy_model(folder)), [])


@stage
def copy_model(out: Output, folder: ModelFolder) -> None:
    folder.arrays(), folder.encoder, folder.recipe(USER_RECIPES)  # Each refuses a folder that cannot be used.
    folder.copy_to(ModelFolder.within(out.folder).path)


def trees_wanted(run: Run, name: str) -> Reading | None:
    folder = ModelFolder.within(run.recorded(Kind.MODEL, name)[0].folder)
    return _reading(folder) if "trees" in folder.recipe(USER_RECIPES).uses else None


def _reading(folder: ModelFolder) -> Reading:
    return Reading(**folder.card.settings["options"]["reading"])


def score_models(
    run: Run, corpus: Corpus, names: Sequence[str], splits: Sequence[str], trees: TreeParts = ()
) -> list[Shard]:
    models = [run.recorded(Kind.MODEL, name)[0] for name in names]
    recipes = [ModelFolder.within(model.folder).recipe(USER_RECIPES) for model in models]
    jobs = [
        score_corpus(corpus, name, model, recipe, splits, trees if "trees" in recipe.uses else ())
        for name, model, recipe in zip(names, models, recipes, strict=True)
    ]
    shards = map_models(run, recipes, jobs)
    for name, shard in zip(names, shards, strict=True):
        run.record(
            Kind.SCORES, f"{corpus.name}/{name}", [shard], made_from=[corpus.ref, Ref(Kind.MODEL, name)]
        )
    return shards


@stage
def score_corpus(
    out: Output,
    corpus: Corpus,
    name: str,
    model: Shard,
    recipe: Recipe,
    splits: Sequence[str],
    trees: TreeParts,
) -> None:
    folder = ModelFolder.within(model.folder)
    settings = folder.card.settings
    reader, threshold = CorpusReader(corpus, _reading(folder), trees), settings["threshold"]
    members = corpus.users().filter(pc.field("split").isin(splits))
    detects = settings.get("positive", "diagnosed")
    if corpus.positive not in (None, detects) and detects in members["label"].to_pylist():
        corpus = replace(corpus, positive=detects)  # Or every measure would be upside down.
    if not len(members):
        raise InputError(f"corpus {corpus.name}: it has no users to score")
    # A model from another workspace comes without what recognises its users.
    is_native = "parts" in model.meta
    seen = seen_users(model, corpus, settings["corpus"]) if is_native else set()
    members = members.append_column("seen", [[user in seen for user in members["user_id"].to_pylist()]])
    out.meta |= {
        "run": name,
        "corpus": corpus.name,
        "resources": settings["resources"],
        "is_native": is_native,
        "positive": corpus.positive,
        "detects": detects,
    }
    setup = Setup(reader.reading, settings["options"]["seed"], encoder=folder.encoder)
    loaded = recipe.load()(ready_to_run(setup, recipe, out.folder), settings["hyperparameters"])
    loaded.load(folder.path)
    users = reader.users(members)
    scores = loaded.score(users)
    members = members.append_column("score", [scores]).append_column("predicted", [scores >= threshold])
    out.write(USER_SCORES, _keyed(out, members))
    if (evidence := loaded.evidence(users)) is not None:
        authors = members["user_id"].take(evidence["user"])
        out.write(EVIDENCE, _keyed(out, evidence.append_column("user_id", authors)))

    at_home = is_native and corpus.name == settings["corpus"]
    members = labelled(members) if corpus.positive else members[:0]
    members = members.append_column("is_positive", [corpus.is_positive(members)])
    scopes = {scope: _measure(rows, threshold) for scope, rows in _scopes(members, at_home).items()}
    tested = members.filter((pc.field("split") == "test") & ~pc.field("seen"))
    if len(tested) and (chunks := last_chunk(corpus)):
        scopes["test"] |= _decide_early(out, loaded, reader, tested, chunks, threshold)
    out.meta |= {
        "metrics": scopes,
        "seen_test_users": len(members.filter(pc.field("split") == "test")) - len(tested),
    }
    rows = [
        {"run": name, "scope": scope if at_home else f"{corpus.name}/{scope}", "metric": metric}
        | dict(zip(("value", "low", "high"), values, strict=False))
        for scope, measures in scopes.items()
        for metric, values in measures.items()
    ]
    out.write(METRICS, rows)


def _keyed(out: Output, table: pa.Table) -> pa.Table:
    for column in ("run", "corpus"):
        table = table.append_column(column, pa.repeat(out.meta[column], len(table)))
    return table


def _scopes(members: pa.Table, at_home: bool) -> dict[str, pa.Table]:
    """Only `validation` may hold users that the model has seen. `all` is left out where it equals `test`."""
    unseen = members.filter(~pc.field("seen"))
    scopes = {"test": unseen.filter(pc.field("split") == "test")}
    if len(unseen) > len(scopes["test"]):
        scopes["all"] = unseen
    if at_home:
        scopes["validation"] = members.filter(pc.field("split") == "validation")
    return {scope: rows for scope, rows in scopes.items() if len(rows)}


def _measure(members: pa.Table, threshold: float) -> Measures:
    labels, scores = members["is_positive"].to_numpy(), members["score"].to_numpy()
    tuned = bootstrap_metrics(labels, scores, threshold)
    return {
        **bootstrap_metrics(labels, scores, ARGMAX),
        **{f"{metric}_tuned": tuned[metric] for metric in ("precision", "recall", "f1")},
        "users": [len(labels)],
        "diagnosed_users": [int(labels.sum())],
    }


def _decide_early(
    out: Output, model: UserModel, reader: CorpusReader, members: pa.Table, chunks: int, threshold: float
) -> Measures:
    """Score again after each chunk, on what had been released by then."""
    scores, writings = np.zeros((len(members), chunks)), np.zeros((len(members), chunks), np.int64)
    for chunk in range(chunks):
        users = reader.users(members, until_chunk=chunk + 1)
        scores[:, chunk] = model.score(users)
        writings[:, chunk] = np.concatenate([batch.counts for batch in users.batches(every_post=True)])
    # No alarm is raised about someone who has written nothing yet.
    grounded = np.where(writings > 0, scores, -1)
    undecided = np.where(np.arange(chunks) == chunks - 1, "control", "wait")
    decisions = np.where(np.maximum.accumulate(grounded, axis=1) >= threshold, "diagnosed", undecided)
    table: dict[str, Any] = {
        "user_id": members["user_id"].take(np.repeat(np.arange(len(members)), chunks)),
        "chunk": np.tile(np.arange(1, chunks + 1), len(members)),
        "writings": writings.ravel(),
        "score": scores.ravel(),
        "decision": decisions.ravel(),
    }
    out.write(CHUNK_DECISIONS, _keyed(out, pa.table(table)))
    metrics = early_detection_metrics(
        members["is_positive"].to_numpy(), *first_alarms(grounded, writings, threshold)
    )
    return {metric: [value] for metric, value in metrics.items()}
