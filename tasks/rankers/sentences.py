"""Pick a ranker's training sentences out of a pool, without holding the pool in memory."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from mindsift.data_contracts.rankers import TRAINING_SENTENCES
from mindsift.data_contracts.ranking import SENTENCES
from mindsift.models.rankers.training_set import UNJUDGED, TrainingSet, background_size
from mindsift.sql import query
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import Questionnaire
from mindsift.tasks.rankers.options import TrainingPlan
from mindsift.tasks.ranking.judgments import read_judgments
from mindsift.tasks.ranking.pool import Pool
from mindsift.tasks.workspace.database import add_view, connect
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

# A few judged sentences may have been deleted from a collection. More than this is the wrong pool.
_MISSING_LIMIT = 0.05


def read_training_judgments(qrels: Path, questionnaire: Questionnaire) -> pd.DataFrame:
    judgments = read_judgments(qrels)
    if unknown := [item for item in judgments["item"].unique() if item not in questionnaire.item_ids]:
        raise InputError(
            f"{qrels}: it judges items that the questionnaire {questionnaire.name} lacks ({_some(unknown)}); "
            "pass the right --questionnaire"
        )
    return judgments


def gather_sentences(run: Run, pool: Pool, plan: TrainingPlan) -> Shard:
    return run.here(
        select_sentences(
            pool.parts, plan.qrels, plan.questionnaire, "background" in plan.recipe.uses, plan.seed
        )
    )


@stage
def select_sentences(
    out: Output,
    parts: list[Path],
    qrels: Path,
    questionnaire: Questionnaire,
    with_background: bool,
    seed: int,
) -> None:
    judgments = read_training_judgments(qrels, questionnaire)
    judged = judgments[["doc_id"]].drop_duplicates()
    parameters = {"seed": seed, "sample_size": background_size(len(judged)) if with_background else 0}
    with connect(out.home) as connection:
        add_view(connection, "pool", SENTENCES, parts)
        connection.register("judged", judged)
        sentences = connection.execute(query("rankers/training_sentences"), parameters).df()

    missing = sorted(set(judged["doc_id"]) - set(sentences["doc_id"]))
    problem = f"{qrels}: the pool lacks {len(missing):,} of {len(judged):,} judged doc_ids ({_some(missing)})"
    if len(missing) > _MISSING_LIMIT * len(judged):
        raise InputError(f"{problem}; pass the pool that was judged, with all its files")
    out.drop(qrels, "judged sentence not in the pool", len(missing))

    data = TrainingSet.from_judgments(questionnaire.item_ids, sentences, judgments)
    if not data.relevant.any():
        raise InputError(f"{problem}, every relevant one among them")
    out.write(TRAINING_SENTENCES, {"text": data.texts, "labels": list(data.labels)})
    out.meta |= {
        "items": data.items,
        "judged": (data.labels != UNJUDGED).sum(axis=0).tolist(),
        "relevant": data.relevant.sum(axis=0).tolist(),
        "judged_sentences": int(data.judged_rows.sum()),
        "notes": [f"{problem}; those were left out."] if missing else [],
    }


def read_training_set(sentences: Shard) -> TrainingSet:
    table = sentences.read(TRAINING_SENTENCES)
    return TrainingSet(
        sentences.meta["items"], table["text"].to_pylist(), np.stack(table["labels"].to_numpy())
    )


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:6]) + (", …" if len(names) > 6 else "")
