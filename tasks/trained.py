"""A trained model of any kind on disk: JSON, YAML and safetensors, so loading it runs no code from it."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from uuid import uuid4
from zipfile import BadZipFile

import msgspec
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from mindsift.models.recipes import Recipe
from mindsift.tasks import format_1_models as old
from mindsift.tasks.console import notify
from mindsift.tasks.digests import folder_digest
from mindsift.tasks.encoders import open_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import Questionnaire, load_questionnaire
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.manifest import Kind, Ref
from mindsift.tasks.workspace.shards import Shard

if TYPE_CHECKING:
    from mindsift.tasks.workspace.run import Run

CARD, WEIGHTS, QUESTIONNAIRE = "model.json", "weights.safetensors", "questionnaire.yaml"
ENCODER, RANKER = "encoder", "ranker"  # folders, for those that cannot be downloaded by name
TRAINED = (Kind.MODEL, Kind.RANKER, Kind.EDEQ_MODEL)
_FORMAT = 2


class Card(msgspec.Struct):
    kind: Kind
    recipe: str
    settings: dict[str, Any]
    encoder: str | None = None
    format: int = _FORMAT


@dataclass(frozen=True)
class ModelFolder:
    """It holds all that the model needs, and nothing that recognises who it was trained on."""

    path: Path

    @classmethod
    def within(cls, shard_folder: Path) -> Self:
        return cls(shard_folder / "model")

    @classmethod
    def find(cls, workspace: Contents, kind: Kind, name_or_folder: str) -> Self:
        """A model of this workspace, or else the folder of one trained elsewhere."""
        path = Path(name_or_folder).expanduser()
        if name_or_folder in workspace.manifest.of(kind) or not path.is_dir():
            if (later := f"{name_or_folder}-2") in workspace.manifest.of(kind):
                notify(f"Using the first {kind} {name_or_folder}; the one trained after it is {later}")
            return cls.within(workspace.recorded(kind, name_or_folder)[0].folder)
        if (folder := cls(_in_todays_form(workspace, path.resolve()))).card.kind != kind:
            raise InputError(f"{path}: this is the folder of a {folder.card.kind}, not of a {kind}")
        return folder

    def ref_in(self, workspace: Contents) -> list[Ref]:
        """The workspace's name for it, if it has one."""
        entries = workspace.manifest.of(self.card.kind).items()
        own = (name for name, entry in entries if workspace.home / entry.shards[0] == self.path.parent)
        return [Ref(self.card.kind, name) for name in own]

    def write(
        self,
        card: Card,
        arrays: Mapping[str, NDArray[Any]] | None = None,
        questionnaire: Questionnaire | None = None,
    ) -> None:
        self.path.mkdir(exist_ok=True)
        if card.encoder and Path(card.encoder).is_absolute():
            open_encoder(card.encoder).model.save(str(self.path / ENCODER), create_model_card=False)
        card.encoder = ENCODER if (self.path / ENCODER).is_dir() else card.encoder
        if arrays is not None:
            (self.path / WEIGHTS).write_bytes(save({name: array.copy("C") for name, array in arrays.items()}))
        if questionnaire:
            (self.path / QUESTIONNAIRE).write_text(questionnaire.to_yaml(), encoding="utf-8")
        (self.path / CARD).write_bytes(msgspec.json.format(msgspec.json.encode(card, order="sorted")))

    def copy_to(self, target: Path) -> None:
        shutil.copytree(self.path, target, ignore=shutil.ignore_patterns(".*"))

    @cached_property
    def card(self) -> Card:
        try:
            card = msgspec.json.decode(self.part(CARD).read_bytes(), type=Card)
        except msgspec.DecodeError:
            raise InputError(f"{self.path / CARD}: damaged, or not the settings of a trained model") from None
        if card.format != _FORMAT:
            raise InputError(f"{self.path / CARD}: written in format {card.format}; upgrade mindsift")
        return card

    @cached_property
    def digest(self) -> str:
        return folder_digest(self.path)

    @property
    def encoder(self) -> str | None:
        return str(self.part(ENCODER)) if self.card.encoder == ENCODER else self.card.encoder

    def recipe(self, known: Mapping[str, Recipe]) -> Recipe:
        if self.card.recipe not in known:
            raise InputError(f"{self.path}: this mindsift has no recipe named {self.card.recipe}")
        return known[self.card.recipe]

    def questionnaire(self) -> Questionnaire:
        return load_questionnaire(self.part(QUESTIONNAIRE))

    def arrays(self) -> dict[str, NDArray[Any]]:
        try:
            return load_file(self.part(WEIGHTS))
        except SafetensorError:
            raise InputError(f"{self.path / WEIGHTS}: damaged or cut short") from None

    def part(self, name: str) -> Path:
        if not (self.path / name).exists():
            raise InputError(f"{self.path / name}: missing; copy the whole folder of the model")
        return self.path / name


def _in_todays_form(workspace: Contents, path: Path) -> Path:
    """A folder that was copied out of a workspace of format 1 is converted, for the length of the run."""
    converted = workspace.home / "scratch" / uuid4().hex / path.name
    converted.parent.mkdir(parents=True)
    try:
        if (path / old.RANKER_SETTINGS).exists():
            old.convert_ranker(path, converted)
        elif (path / old.EDEQ_SETTINGS).exists():
            rankers = workspace.manifest.of(Kind.RANKER).items()
            folders = {
                name: ModelFolder.within(workspace.home / each.shards[0]).path for name, each in rankers
            }
            old.convert_edeq_model(path, converted, folders)
    except ValueError, KeyError, TypeError, BadZipFile:
        raise InputError(f"{path}: damaged, or not the folder of a trained model") from None
    return converted if converted.exists() else path


def name_trained(run: Run, wanted: str, shard: Shard) -> str:
    """The name for a newly trained model. An earlier one cannot be made again, so it keeps its own."""
    folder = ModelFolder.within(shard.folder)
    kind = folder.card.kind
    name = run.free_name(
        kind, wanted, lambda entry: ModelFolder.within(run.home / entry.shards[0]).digest == folder.digest
    )
    if name != wanted:
        run.notes.append(
            f"The earlier {kind} {wanted} differs and stays as it is, so this one is named {name}. "
            f"To free the name: mindsift remove {kind} {wanted}"
        )
    return name
