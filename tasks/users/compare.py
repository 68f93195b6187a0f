"""Setting the runs that scored a corpus side by side: McNemar's test, and the summary that a flow shows."""

from collections.abc import Sequence
from itertools import combinations

import pyarrow.compute as pc

from mindsift.data_contracts.users import MCNEMAR, USER_SCORES
from mindsift.models.users.metrics import mcnemar
from mindsift.tasks.summary import Summary
from mindsift.tasks.users.score import ARGMAX
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

_SHOWN = {
    "users": "users",
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "f1_tuned": "tuned F1",
    "auc": "AUC",
    "ap": "AP",
    "erde_5": "ERDE-5",
    "erde_50": "ERDE-50",
    "f_latency": "F_latency",
}


def update_mcnemar(run: Run) -> None:
    """Bring every corpus's tests up to date with the scores that it now has."""
    for corpus in run.manifest.refs(Kind.CORPUS):
        scores = [ref for ref in run.manifest.refs(Kind.SCORES) if corpus in run.entry(*ref).made_from]
        if len(scores) > 1:
            shard = run.here(compare_pairs(corpus.name, [run.recorded(*ref)[0] for ref in scores]))
            run.record(Kind.MCNEMAR, corpus.name, [shard], made_from=scores)


@stage
def compare_pairs(out: Output, corpus: str, scored: Sequence[Shard]) -> None:
    tested = {
        shard.meta["run"]: shard.read(USER_SCORES)
        .filter((pc.field("split") == "test") & ~pc.field("seen") & pc.field("label").is_valid())
        .to_pandas()
        .set_index("user_id")
        for shard in scored
    }
    # An upgraded workspace's scores are all of diagnosed users.
    positives = {shard.meta["run"]: shard.meta.get("positive", "diagnosed") for shard in scored}
    rows = []
    for name, other in combinations(sorted(tested), 2):
        if not positives[name] or positives[name] != positives[other]:
            continue
        first, second = tested[name].align(tested[other], join="inner", axis=0)
        pairs = {
            "argmax": (first["score"] >= ARGMAX, second["score"] >= ARGMAX),
            "tuned": (first["predicted"], second["predicted"]),
        }
        for decision, pair in pairs.items():
            values = (
                corpus,
                name,
                other,
                decision,
                len(first),
                *mcnemar(first["label"] == positives[name], *pair),
            )
            rows.append(dict(zip(MCNEMAR.schema.names, values, strict=True)))
    out.write(MCNEMAR, rows)


def summarise(scored: Sequence[Shard]) -> Summary:
    results = [
        ({"run": shard.meta["run"], "scope": scope}, measures)
        for shard in scored
        for scope, measures in shard.meta["metrics"].items()
        if scope != "validation"
    ]
    shown = [metric for metric in _SHOWN if any(metric in measures for _, measures in results)]
    rows = [
        key
        | {_SHOWN[metric]: round(measures[metric][0], 3) if metric in measures else None for metric in shown}
        for key, measures in results
    ]
    notes = [
        "Precision, recall and F1 are at a score of 0.5. `metrics` has intervals, and `mcnemar` the tests."
    ] * bool(rows)
    for shard in scored:
        name = shard.meta["run"]
        notes += [f"{name} used the {kind} {used}." for kind, used in shard.meta["resources"].items()]
        if not shard.meta["is_native"]:
            notes.append(f"{name} was trained elsewhere, so users whom it has seen cannot be recognised.")
        if left_out := shard.meta["seen_test_users"]:
            notes.append(
                f"{name} was trained or tuned on {left_out:,} of the test users, who are not counted."
            )
        if (positive := shard.meta["positive"]) not in (None, shard.meta["detects"]):
            notes.append(
                f"{name} learnt to detect {shard.meta['detects']}, and is measured on {positive} here."
            )
        if not positive:
            notes.append(f"The corpus has no class to measure {name} on. Its scores are in `user_scores`.")
        elif "test" not in shard.meta["metrics"]:
            notes.append(f"{name} has no test metrics: the corpus has no test user that it has not seen.")
    return Summary(f"User models on {scored[0].meta['corpus']}", rows, notes)
