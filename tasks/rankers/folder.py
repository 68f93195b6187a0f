"""A trained ranker on disk: JSON, YAML and safetensors, so that loading it runs no code from it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import Questionnaire, load_questionnaire
from mindsift.tasks.workspace.manifest import load_manifest

if TYPE_CHECKING:
    from mindsift.models.rankers.trained import TrainedRanker

SIMILARITY = "similarity"

_FORMAT = 1
_SETTINGS = "ranker.json"
_QUESTIONNAIRE = "questionnaire.yaml"
_WEIGHTS = "weights.safetensors"
_ENCODER = "encoder"


@dataclass(frozen=True)
class RankerFolder:
    path: Path

    @classmethod
    def within(cls, shard_folder: Path) -> Self:
        return cls(shard_folder / "ranker")

    @classmethod
    def find(cls, home: Path, name_or_folder: str) -> Self:
        trained = load_manifest(home).under("ranker/")
        if name_or_folder in trained:
            return cls.within(home / trained[name_or_folder].shards[0])
        path = Path(name_or_folder).expanduser()
        if not (path / _SETTINGS).is_file():
            raise InputError(
                f"{name_or_folder}: neither a folder with a {_SETTINGS} nor a ranker of this workspace, "
                f"which has: {', '.join([SIMILARITY, *trained])}"
            )
        return cls(path.resolve())

    @property
    def encoder_path(self) -> Path:
        """Where a ranker keeps an encoder that cannot be downloaded by name."""
        return self.path / _ENCODER

    def files(self) -> list[Path]:
        """The files that, with the encoder, decide the scores."""
        files = [self.path / _QUESTIONNAIRE, self.path / _WEIGHTS]
        if missing := [file for file in files if not file.is_file()]:
            raise InputError(f"{missing[0]}: missing; copy the whole folder of the ranker")
        return files

    def write(self, ranker: TrainedRanker, questionnaire: Questionnaire, training: dict[str, object]) -> None:
        encoder = _ENCODER if self.encoder_path.is_dir() else ranker.encoder
        settings = {"format": _FORMAT, "encoder": encoder, "training": training}
        self.path.mkdir(exist_ok=True)
        (self.path / _WEIGHTS).write_bytes(save(ranker.to_arrays()))
        (self.path / _QUESTIONNAIRE).write_text(questionnaire.to_yaml(), encoding="utf-8")
        (self.path / _SETTINGS).write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")

    def read_questionnaire(self) -> Questionnaire:
        return load_questionnaire(self.path / _QUESTIONNAIRE)

    def read_encoder(self) -> str | None:
        file = self.path / _SETTINGS
        try:
            settings = json.loads(file.read_bytes())
            version, encoder = settings["format"], settings["encoder"]
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{file}: not the settings of a ranker") from error
        if version != _FORMAT:
            raise InputError(f"{file}: written in format {version}, and this version reads format {_FORMAT}")
        if encoder == _ENCODER and not self.encoder_path.is_dir():
            raise InputError(f"{self.encoder_path}: missing; copy the whole folder of the ranker")
        return str(self.encoder_path) if encoder == _ENCODER else encoder

    def read_ranker(self) -> TrainedRanker:
        from mindsift.models.rankers.trained import TrainedRanker  # scikit-learn is slow to import.

        try:
            arrays = load_file(self.path / _WEIGHTS)
        except SafetensorError as error:
            raise InputError(f"{self.path / _WEIGHTS}: damaged or cut short") from error
        return TrainedRanker.from_arrays(self.read_questionnaire().item_ids, self.read_encoder(), arrays)
