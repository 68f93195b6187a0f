"""From the options `--ranker`, `--questionnaire` and `--encoder` to a ranker that any worker can load."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from mindsift.models.rankers import Ranker
from mindsift.models.rankers.similarity import SimilarityRanker
from mindsift.tasks.digests import content_digest, digest
from mindsift.tasks.encoders import encoder_fingerprint, encoder_source, open_encoder, resolve_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import DEFAULT_QUESTIONNAIRE, Questionnaire, load_questionnaire
from mindsift.tasks.rankers.folder import SIMILARITY as SIMILARITY
from mindsift.tasks.rankers.folder import RankerFolder


@dataclass(frozen=True)
class RankerSpec:
    """Small and picklable. The fingerprint follows content, not where a folder lies."""

    name: str
    questionnaire: Questionnaire
    encoder_source: str | Path | None
    fingerprint: str
    folder: RankerFolder | None = None

    @property
    def encoder(self) -> str | None:
        return str(self.encoder_source) if self.encoder_source else None

    def load(self) -> Ranker:
        """The ranker itself, built once in each process."""
        return _load(self)


def resolve_ranker(
    home: Path, ranker: str = SIMILARITY, questionnaire: str | None = None, encoder: str | None = None
) -> RankerSpec:
    """Find `similarity`, a ranker trained in this workspace, or the folder of one trained elsewhere."""
    if ranker == SIMILARITY:
        return _similarity_spec(
            load_questionnaire(questionnaire or DEFAULT_QUESTIONNAIRE), resolve_encoder(encoder)
        )
    folder = RankerFolder.find(home, ranker)
    trained_for, own_encoder = folder.read_questionnaire(), folder.read_encoder()
    if questionnaire and _topics(load_questionnaire(questionnaire)) != _topics(trained_for):
        raise InputError(
            f"{folder.path}: trained for the questionnaire {trained_for.name}, not {questionnaire}"
        )
    if encoder and resolve_encoder(encoder) != own_encoder:
        raise InputError(f"{folder.path}: a trained ranker brings its own encoder; leave out --encoder")
    fingerprint = digest(
        content_digest(folder.files()), encoder_fingerprint(own_encoder) if own_encoder else ""
    )
    source = encoder_source(own_encoder) if own_encoder else None
    return RankerSpec(Path(ranker).absolute().name, trained_for, source, fingerprint, folder)


def _similarity_spec(questionnaire: Questionnaire, encoder: str) -> RankerSpec:
    fingerprint = digest(questionnaire.to_yaml(), encoder_fingerprint(encoder))
    return RankerSpec(SIMILARITY, questionnaire, encoder_source(encoder), fingerprint)


@lru_cache(maxsize=2)
def _load(spec: RankerSpec) -> Ranker:
    if spec.folder:
        return spec.folder.read_ranker()
    assert spec.encoder
    model = open_encoder(spec.encoder)
    return SimilarityRanker.from_examples(
        spec.questionnaire.examples, spec.encoder, lambda texts: model.encode(texts, exact=True)
    )


def _topics(questionnaire: Questionnaire) -> dict[str, str]:
    return {item.id: item.title for item in questionnaire.items}
