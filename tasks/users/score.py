"""Applying trained user models to a corpus, and measuring them on the users that they have not seen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.results import METRICS
from mindsift.data_contracts.users import CHUNK_DECISIONS, EVIDENCE, USER_SCORES
from mindsift.models.users.base import Setup, UserModel
from mindsift.models.users.metrics import bootstrap_metrics, early_detection_metrics, first_alarms
from mindsift.models.users.reading import Reading
from mindsift.models.users.registry import model_class
from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.encoders import encoder_fingerprint
from mindsift.tasks.errors import InputError
from mindsift.tasks.users.seen import seen_users
from mindsift.tasks.users.splits import CorpusReader, TreeParts, is_diagnosed, last_chunk
from mindsift.tasks.users.train import TREE_MODEL, best_device, explained_failures, map_models
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

ARGMAX = 0.5
HELD_OUT = ("validation", "test")
EVERY_SPLIT = ("train", *HELD_OUT)

Measures = dict[str, Sequence[float]]  # a value, then its interval if it has one


def open_model(run: Run, name: str) -> Shard:
    (model,) = run.recorded(f"model/{name}")
    encoder = model.meta["resources"].get("encoder")
    if encoder and encoder_fingerprint(encoder) != model.meta["encoder_fingerprint"]:
        raise InputError(f"{encoder}: this encoder has changed or moved since {name} was trained on it")
    return model


def reading_of(model: Shard) -> Reading:
    return Reading(**model.meta["options"]["reading"])


def score_models(
    run: Run, corpus: Corpus, models: Sequence[Shard], splits: Sequence[str], trees: TreeParts = ()
) -> list[Shard]:
    """Score those splits, and record the results as `corpus/NAME/scores/RUN`, to go if the corpus changes."""
    jobs = [
        score_corpus(corpus, model, splits, trees if model.meta["model"] == TREE_MODEL else ())
        for model in models
    ]
    shards = map_models(run, [model.meta["model"] for model in models], jobs)
    for model, shard in zip(models, shards, strict=True):
        name = model.meta["run"]
        for other in run.manifest.under("corpus/"):
            entry = run.manifest.entries[f"corpus/{other}"]
            if other.endswith(f"/scores/{name}") and entry.meta["model"] != model.folder.name:
                run.remove(f"corpus/{other}")  # The model that gave these has been trained again.
        run.record(f"corpus/{corpus.name}/scores/{name}", [shard], meta={"model": model.folder.name})
    return shards


def load_model(model: Shard, out: Output) -> UserModel:
    options = model.meta["options"]
    setup = Setup(reading_of(model), options["seed"], encoder=options["encoder"])
    setup = replace(setup, device=best_device(), scratch=out.folder)
    loaded = model_class(model.meta["model"])(setup, model.meta["hyperparameters"])
    loaded.load(model.folder)
    return loaded


@stage(version=1)
def score_corpus(out: Output, corpus: Corpus, model: Shard, splits: Sequence[str], trees: TreeParts) -> None:
    name, threshold = model.meta["run"], model.meta["threshold"]
    reader = CorpusReader(corpus, reading_of(model), trees)
    members = corpus.users().filter(pc.field("split").isin(splits))
    if not len(members):
        raise InputError(f"corpus {corpus.name}: it has no users to score")
    seen = seen_users(model, corpus)
    members = members.append_column("seen", [[user in seen for user in members["user_id"].to_pylist()]])
    out.meta |= {"run": name, "corpus": corpus.name, "resources": model.meta["resources"]}
    with explained_failures(name):
        loaded, users = load_model(model, out), reader.users(members)
        scores = loaded.score(users)
        members = members.append_column("score", [scores]).append_column("predicted", [scores >= threshold])
        out.write(USER_SCORES, _keyed(out, members))
        if (evidence := loaded.evidence(users)) is not None:
            authors = members["user_id"].take(evidence["user"])
            out.write(EVIDENCE, _keyed(out, evidence.append_column("user_id", authors)))

        at_home = corpus.name == model.meta["corpus"]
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
    labels, scores = is_diagnosed(members), members["score"].to_numpy()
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
    metrics = early_detection_metrics(is_diagnosed(members), *first_alarms(grounded, writings, threshold))
    return {metric: [value] for metric, value in metrics.items()}
