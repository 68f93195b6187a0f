"""The stages that embed the training sentences, measure a candidate on validation, and make the ranker.

They import torch and scikit-learn late, so that a rerun with nothing to do stays quick.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mindsift.models.rankers import Matrix
from mindsift.models.rankers.training_set import Mask, TrainingSet
from mindsift.tasks.encoders import open_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import Questionnaire
from mindsift.tasks.rankers.folder import RankerFolder
from mindsift.tasks.rankers.options import Candidate
from mindsift.tasks.rankers.sentences import read_training_set
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.shards import Output, Shard

if TYPE_CHECKING:
    from mindsift.models.encoder import Encoder
    from mindsift.models.rankers.trained import TrainedRanker

_EMBEDDINGS = "embeddings.npy"


@dataclass(frozen=True)
class Material:
    """What a candidate learns from. A tfidf one has no embeddings."""

    questionnaire: Questionnaire
    sentences: Shard
    embeddings: Shard | None

    def read_embeddings(self) -> Matrix:
        assert self.embeddings
        return np.asarray(np.load(self.embeddings.folder / _EMBEDDINGS))


@dataclass(frozen=True)
class _Fit:
    ranker: TrainedRanker
    epochs: int | None = None
    tuned_encoder: Encoder | None = None


@stage(version=1)
def embed_training_set(out: Output, sentences: Shard, encoder: str | Path) -> None:
    np.save(out.folder / _EMBEDDINGS, open_encoder(str(encoder)).encode(read_training_set(sentences).texts))


@stage(version=1)
def measure_candidate(out: Output, candidate: Candidate, material: Material, validation_share: float) -> None:
    data = read_training_set(material.sentences)
    held_out = data.validation_rows(validation_share, candidate.seed)
    validation = data.select(held_out)
    if not validation.relevant.any():
        raise InputError(
            "too few sentences are relevant to hold any out for validation; "
            "judge more, or train a single candidate with --validation 0"
        )
    rows = data.limit_negatives(~held_out, candidate.negative_share, candidate.seed)
    fit = _fit(candidate, material, data, rows, held_out)
    embeddings = None
    if fit.tuned_encoder:
        embeddings = fit.tuned_encoder.encode(validation.texts)
    elif material.embeddings:
        embeddings = material.read_embeddings()[held_out]
    metrics = validation.measure(fit.ranker.score(validation.texts, embeddings))
    out.meta |= {"sentences": int(rows.sum()), "epochs": fit.epochs, **metrics}


@stage(version=1)
def fit_ranker(out: Output, candidate: Candidate, material: Material) -> None:
    """Train on every sentence, those held out for the choice included."""
    data = read_training_set(material.sentences)
    rows = data.limit_negatives(np.ones(len(data), dtype=bool), candidate.negative_share, candidate.seed)
    fit = _fit(candidate, material, data, rows, held_out=None)
    folder = RankerFolder.within(out.folder)
    training = asdict(candidate) | {"epochs": fit.epochs, "sentences": int(rows.sum())}
    encoder = fit.tuned_encoder
    if isinstance(candidate.encoder, Path):
        # Another machine will not have that folder.
        encoder = encoder or open_encoder(str(candidate.encoder))
        training["encoder"] = candidate.encoder.name
    if encoder:
        encoder.model.save(str(folder.encoder_path), create_model_card=False)
    folder.write(fit.ranker, material.questionnaire, training)


def _fit(
    candidate: Candidate, material: Material, data: TrainingSet, rows: Mask, held_out: Mask | None
) -> _Fit:
    from mindsift.models.rankers.trained import TrainedRanker

    if candidate.recipe == "tfidf":
        from mindsift.models.rankers.tfidf import fit_tfidf

        return _Fit(TrainedRanker(data.items, lexical=fit_tfidf(data.select(rows), candidate.seed)))

    assert candidate.encoder
    if candidate.recipe == "relai":
        from mindsift.models.rankers.relai import FeedForward

        assert candidate.hidden_layers
        network = FeedForward(
            material.read_embeddings(), data.relevant, candidate.hidden_layers, candidate.seed
        )
        layers, epochs = network.fit(rows, held_out, candidate.epochs)
        return _Fit(TrainedRanker(data.items, str(candidate.encoder), layers), epochs)

    from mindsift.models.rankers.tuned import Tuning

    encoder, examples = open_encoder(str(candidate.encoder)), material.questionnaire.examples
    tuning = Tuning(data.select(rows), examples, encoder, candidate.epochs, candidate.seed)
    ranker, tuned_encoder = tuning.run()
    return _Fit(ranker, tuning.epochs, tuned_encoder)
