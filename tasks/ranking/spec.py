"""From the options `--ranker`, `--questionnaire` and `--encoder` to a ranker that any worker can load."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from mindsift.models.rankers import Ranker
from mindsift.models.rankers.similarity import SimilarityRanker
from mindsift.tasks.encoders import encoder_source, open_encoder, resolve_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import DEFAULT_QUESTIONNAIRE, Questionnaire, load_questionnaire
from mindsift.tasks.trained import ModelFolder
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.manifest import Kind, Ref

SIMILARITY = "similarity"


@dataclass(frozen=True)
class RankerSpec:
    """Small and picklable. Without a folder, it is `similarity`."""

    name: str = field(compare=False)
    questionnaire: Questionnaire
    encoder_source: str | Path | None
    folder: ModelFolder | None = None
    digest: str = ""  # of that folder, whose files may change while a process lives

    @classmethod
    def trained(cls, name: str, folder: ModelFolder) -> RankerSpec:
        source = encoder_source(folder.encoder) if folder.encoder else None
        return cls(name, folder.questionnaire(), source, folder, folder.digest)

    @property
    def encoder(self) -> str | None:
        return str(self.encoder_source) if self.encoder_source else None

    def made_from(self, workspace: Contents) -> list[Ref]:
        return self.folder.ref_in(workspace) if self.folder else []

    def load(self) -> Ranker:
        """The ranker itself, built once in each process."""
        return _load(self)


def resolve_ranker(
    workspace: Contents,
    ranker: str = SIMILARITY,
    questionnaire: str | None = None,
    encoder: str | None = None,
) -> RankerSpec:
    """Find `similarity`, a ranker trained in this workspace, or the folder of one trained elsewhere."""
    if ranker == SIMILARITY:
        asked = load_questionnaire(questionnaire or DEFAULT_QUESTIONNAIRE)
        return RankerSpec(SIMILARITY, asked, encoder_source(resolve_encoder(encoder)))
    spec = RankerSpec.trained(Path(ranker).absolute().name, ModelFolder.find(workspace, Kind.RANKER, ranker))
    if questionnaire and _topics(load_questionnaire(questionnaire)) != _topics(spec.questionnaire):
        raise InputError(
            f"{ranker}: trained for the questionnaire {spec.questionnaire.name}, not {questionnaire}"
        )
    if encoder and resolve_encoder(encoder) != spec.encoder:
        raise InputError(f"{ranker}: a trained ranker brings its own encoder; leave out --encoder")
    return spec


@lru_cache(maxsize=2)
def _load(spec: RankerSpec) -> Ranker:
    if spec.folder:
        from mindsift.models.rankers.trained import TrainedRanker  # scikit-learn is slow to import.

        return TrainedRanker.from_arrays(spec.questionnaire.item_ids, spec.folder.arrays())
    assert spec.encoder
    model = open_encoder(spec.encoder)
    return SimilarityRanker.from_examples(
        spec.questionnaire.examples, lambda texts: model.encode(texts, exact=True)
    )


def _topics(questionnaire: Questionnaire) -> dict[str, str]:
    return {item.id: item.title for item in questionnaire.items}
