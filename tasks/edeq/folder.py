"""A trained EDE-Q model on disk: JSON, YAML and plain arrays, so that loading it runs no code from it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

from mindsift.models.edeq.recipes import Model, Recipe, load_model, save_model
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import reading
from mindsift.tasks.rankers.spec import SIMILARITY, RankerSpec, resolve_ranker
from mindsift.tasks.workspace.run import Run

_SETTINGS, _WEIGHTS, _QUESTIONNAIRE = "edeq.json", "weights.npz", "questionnaire.yaml"


@dataclass(frozen=True)
class ModelFolder:
    path: Path

    @classmethod
    def find(cls, run: Run, name_or_folder: str) -> Self:
        """A model of this workspace, or else the folder of one trained elsewhere."""
        key, folder = f"edeq/{name_or_folder}", Path(name_or_folder).expanduser()
        if key not in run.manifest.entries and (folder / _SETTINGS).is_file():
            return cls(folder.resolve())
        return cls(run.recorded(key)[0].folder)

    def write(self, recipe: Recipe, model: Model, ranker: RankerSpec | None, home: Path) -> None:
        save_model(model, self.path / _WEIGHTS)
        settings: dict[str, object] = {"recipe": asdict(recipe)}
        if ranker:
            is_outside = ranker.folder and not ranker.folder.path.is_relative_to(home)
            source = str(ranker.folder.path) if ranker.folder and is_outside else ranker.name
            settings |= {"ranker": source, "encoder": ranker.encoder, "fingerprint": ranker.fingerprint}
            (self.path / _QUESTIONNAIRE).write_text(ranker.questionnaire.to_yaml(), encoding="utf-8")
        (self.path / _SETTINGS).write_text(json.dumps(settings, indent=2))

    def read_model(self) -> Model:
        with _parsing(self.path / _SETTINGS) as file:
            recipe = Recipe(**json.loads(file.read_bytes())["recipe"])
        with _parsing(self.path / _WEIGHTS) as file:
            return load_model(recipe, file)

    def read_ranker(self, home: Path) -> RankerSpec | None:
        """The ranker that the model was trained with; its weights mean nothing on another's scores."""
        with _parsing(self.path / _SETTINGS) as file:
            settings = json.loads(file.read_bytes())
            if "ranker" not in settings:
                return None
            source, encoder, fingerprint = settings["ranker"], settings["encoder"], settings["fingerprint"]
        if source == SIMILARITY:
            ranker = resolve_ranker(home, source, str(self.path / _QUESTIONNAIRE), encoder)
        else:
            ranker = resolve_ranker(home, source)
        if ranker.fingerprint != fingerprint:
            raise InputError(
                f"{self.path}: the ranker {source} or its encoder has changed; train this model again"
            )
        return ranker


@contextmanager
def _parsing(file: Path) -> Iterator[Path]:
    with reading(file):
        try:
            yield file
        except (ValueError, KeyError, TypeError, BadZipFile):
            raise InputError(f"{file}: damaged, or not part of an EDE-Q model") from None
