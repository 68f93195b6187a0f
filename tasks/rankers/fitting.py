"""The stages that embed the training sentences, measure a candidate on validation, and make the ranker."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mindsift.models.rankers import Matrix
from mindsift.models.rankers.recipe import Fit, Task
from mindsift.models.rankers.training_set import Mask, TrainingSet
from mindsift.tasks.encoders import open_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import Questionnaire
from mindsift.tasks.rankers.options import Candidate
from mindsift.tasks.rankers.sentences import read_training_set
from mindsift.tasks.ranking.spec import RankerSpec
from mindsift.tasks.trained import ENCODER, Card, ModelFolder
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.shards import Output, Shard

_EMBEDDINGS = "embeddings.npy"


@dataclass(frozen=True)
class Material:
    """What a candidate learns from. Only a recipe that uses them has embeddings."""

    questionnaire: Questionnaire
    sentences: Shard
    embeddings: Shard | None

    def read_embeddings(self, rows: Mask | slice = slice(None)) -> Matrix | None:
        return np.load(self.embeddings.folder / _EMBEDDINGS)[rows] if self.embeddings else None


@stage
def embed_training_set(out: Output, sentences: Shard, encoder: str | Path) -> None:
    np.save(out.folder / _EMBEDDINGS, open_encoder(str(encoder)).encode(read_training_set(sentences).texts))


@stage
def measure_candidate(out: Output, candidate: Candidate, material: Material, validation_share: float) -> None:
    data = read_training_set(material.sentences)
    held_out = data.validation_rows(validation_share, candidate.seed)
    validation = data.select(held_out)
    if not validation.relevant.any():
        raise InputError(
            "too few sentences are relevant to hold any out for validation; "
            "judge more, or train a single candidate with --validation 0"
        )
    fit = _fit(out, candidate, material, data, held_out)
    tuned = fit.tuned_encoder
    embeddings = tuned.encode(validation.texts) if tuned else material.read_embeddings(held_out)
    out.meta |= validation.measure(fit.ranker.score(validation.texts, embeddings))


@stage
def fit_ranker(out: Output, candidate: Candidate, material: Material) -> None:
    """Train on every sentence, those held out for the choice included."""
    fit = _fit(out, candidate, material, read_training_set(material.sentences), held_out=None)
    folder, encoder = ModelFolder.within(out.folder), candidate.encoder
    settings = candidate.settings() | {name: out.meta[name] for name in ("epochs", "sentences")}
    settings["encoder"] = encoder.name if isinstance(encoder, Path) else encoder
    if fit.reader_share:
        settings |= {"reader_share": fit.reader_share, "kind": out.meta["kind"]}
    if fit.tuned_encoder:
        fit.tuned_encoder.model.save(str(folder.path / ENCODER), create_model_card=False)
    card = Card(
        Kind.RANKER,
        candidate.recipe.name,
        settings,
        str(encoder) if encoder and not fit.tuned_encoder else None,
    )
    folder.write(card, fit.ranker.to_arrays(), material.questionnaire)


def _fit(
    out: Output, candidate: Candidate, material: Material, data: TrainingSet, held_out: Mask | None
) -> Fit:
    rows = np.ones(len(data), dtype=bool) if held_out is None else ~held_out
    rows = data.limit_negatives(rows, candidate.negative_share, candidate.seed)
    examples, embeddings = material.questionnaire.examples, material.read_embeddings()
    options = {key: candidate.settings()[key] for key in ("encoder", "hidden_layers", "epochs", "seed")}
    prior = None
    if "prior" in candidate.recipe.uses:
        start = RankerSpec.zero_shot(material.questionnaire, candidate.encoder)
        prior, out.meta["kind"] = start.first_pass().as_layer(), start.kind
    task = Task(
        data, rows, held_out, examples, embeddings, prior, out.checkpoints / "tuning", out.progress, **options
    )
    fit: Fit = candidate.recipe.load()(task)
    out.meta |= {"sentences": int(rows.sum()), "epochs": fit.epochs, "stopped_early": fit.stopped_early}
    return fit
