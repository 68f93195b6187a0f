"""From the options `--ranker`, `--questionnaire` and `--encoder` to a ranker that any worker can load."""

from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

from mindsift.models import zero_shot
from mindsift.models.rankers import Ranker
from mindsift.models.rankers.similarity import SimilarityRanker
from mindsift.models.recipes import DEFAULT_ENCODER
from mindsift.models.zero_shot.first_pass import FirstPass, KnownItems, NewItems
from mindsift.tasks.digests import folder_digest
from mindsift.tasks.encoders import encoder_source, open_encoder, resolve_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import (
    DEFAULT_QUESTIONNAIRE,
    Questionnaire,
    load_questionnaire,
    usual_examples,
)
from mindsift.tasks.trained import ModelFolder
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.manifest import Kind, Ref

SIMILARITY, ZERO_SHOT = "similarity", "zero-shot"


@dataclass(frozen=True)
class RankerSpec:
    """Small and picklable. Without a folder, it is `zero-shot` if it has a reader, and else `similarity`."""

    name: str = field(compare=False)
    questionnaire: Questionnaire
    encoder_source: str | Path | None
    folder: ModelFolder | None = None
    digest: str = ""  # of the files that hold its weights, which may change while a process lives
    # How far the reader's opinion counts, from 0 to 1, and which kind of first pass it is blended with.
    reader_share: float = 0
    kind: str = ""

    @classmethod
    def zero_shot(cls, questionnaire: Questionnaire, encoder: str | Path | None = None) -> RankerSpec:
        """The tuned encoder serves if every item is made of symptoms that it knows."""
        known = zero_shot.known_symptoms()
        for item in questionnaire.items:
            if unknown := [name for name in item.symptoms if name not in known]:
                raise InputError(
                    f"{questionnaire.name}: item {item.id} names the unknown symptom {unknown[0]}; "
                    f"choose from {', '.join(known)}"
                )
        is_known = all(item.symptoms for item in questionnaire.items) and encoder in (
            None,
            zero_shot.SYMPTOM_ENCODER,
        )
        source = zero_shot.SYMPTOM_ENCODER if is_known else encoder or DEFAULT_ENCODER
        return cls(
            ZERO_SHOT,
            questionnaire,
            source,
            None,
            folder_digest(zero_shot.FITTED),
            1,
            "known" if is_known else "new",
        )

    @classmethod
    def trained(cls, name: str, folder: ModelFolder) -> RankerSpec:
        source = encoder_source(folder.encoder) if folder.encoder else None
        share, kind = (
            folder.card.settings.get(key, default) for key, default in (("reader_share", 0), ("kind", ""))
        )
        return cls(name, folder.questionnaire(), source, folder, folder.digest, share, kind)

    @property
    def encoder(self) -> str | None:
        return str(self.encoder_source) if self.encoder_source else None

    def made_from(self, workspace: Contents) -> list[Ref]:
        return self.folder.ref_in(workspace) if self.folder else []

    def load(self) -> Ranker:
        """The ranker itself, built once in each process."""
        return _load(self)

    def first_pass(self) -> FirstPass:
        ranker = self.load()
        assert isinstance(ranker, KnownItems | NewItems)
        return ranker


def resolve_ranker(
    workspace: Contents,
    ranker: str = SIMILARITY,
    questionnaire: str | None = None,
    encoder: str | None = None,
) -> RankerSpec:
    """Find a built-in ranker, one trained in this workspace, or the folder of one trained elsewhere."""
    if ranker in (SIMILARITY, ZERO_SHOT) and ranker not in workspace.manifest.of(Kind.RANKER):
        asked = load_questionnaire(questionnaire or DEFAULT_QUESTIONNAIRE)
        if ranker == ZERO_SHOT:
            return RankerSpec.zero_shot(asked, encoder and encoder_source(resolve_encoder(encoder)))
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
    items, encode = spec.questionnaire.items, partial(open_encoder(spec.encoder).encode, exact=True)
    if spec.kind == "known":
        return KnownItems.of({item.id: item.symptoms for item in items})
    if spec.kind == "new":
        return NewItems.of(_topics(spec.questionnaire), spec.questionnaire.examples, encode, usual_examples)
    return SimilarityRanker.from_examples(spec.questionnaire.examples, encode)


def _topics(questionnaire: Questionnaire) -> dict[str, str]:
    return {item.id: item.title for item in questionnaire.items}
