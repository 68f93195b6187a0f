"""A stage is a function that writes one shard; a job is a stage with its arguments."""

import dataclasses
import hashlib
import json
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from enum import Enum
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any, Concatenate
from uuid import uuid4

from mindsift.models.recipes import Recipe
from mindsift.models.zero_shot import FITTED
from mindsift.tasks.digests import folder_digest
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import reading
from mindsift.tasks.workspace.code_digest import code_digest
from mindsift.tasks.workspace.shards import Output, Shard, open_shard


@dataclasses.dataclass(frozen=True)
class Job:
    module: str
    function: str
    args: tuple[Any, ...] = dataclasses.field(repr=False)
    kwargs: dict[str, Any] = dataclasses.field(repr=False)

    @property
    def stage(self) -> str:
        return self.function.strip("_").replace("_", "-")

    def locate(self, home: Path) -> tuple[Path, dict[str, str]]:
        """The folder that this job's shard belongs in, and the fingerprints of the user's files it reads."""
        inputs: dict[str, str] = {}
        identity = _identify(
            [code_digest(self.module, self.function), self.args, self.kwargs], home / "shards", inputs
        )
        return home / "shards" / self.stage / _digest(identity), inputs

    def execute(self, home: Path, folder: Path, inputs: Mapping[str, str]) -> None:
        """Write the shard under a temporary name, and give it its own once it is whole."""
        temporary = home / "scratch" / uuid4().hex
        temporary.mkdir(parents=True)
        gauge = home / "scratch" / f"{folder.name}.progress"
        out = Output(home, self.stage, temporary, home / "checkpoints" / f"{self.stage}-{folder.name}", gauge)
        try:
            getattr(import_module(self.module), self.function).__wrapped__(out, *self.args, **self.kwargs)
            for path, fingerprint in inputs.items():
                if file_fingerprint(Path(path)) != fingerprint:
                    raise InputError(f"{path}: changed while being read; is it still being copied?")
            out.seal()
            if open_shard(folder) is None:
                shutil.rmtree(folder, ignore_errors=True)
                folder.parent.mkdir(parents=True, exist_ok=True)
                temporary.rename(folder)
            shutil.rmtree(out.checkpoints, ignore_errors=True)
        finally:
            shutil.rmtree(temporary, ignore_errors=True)
            gauge.unlink(missing_ok=True)


def read_progress(home: Path) -> dict[str, float]:
    """The share that each running job says it has done, by its fingerprint."""
    shares = {}
    for gauge in home.glob("scratch/*.progress"):
        with suppress(OSError, ValueError):
            shares[gauge.stem] = float(gauge.read_text())
    return shares


def stage[**P](function: Callable[Concatenate[Output, P], None]) -> Callable[P, Job]:
    """Make a module-level function a stage: calling it, without `out`, describes a job.

    The fingerprint is the arguments, and the code and SQL that the function reaches. Any other file that
    it reads must be among the arguments.
    """

    @wraps(function)
    def describe(*args: P.args, **kwargs: P.kwargs) -> Job:
        return Job(function.__module__, function.__name__, args, kwargs)

    return describe


def file_fingerprint(path: Path) -> str:
    """A file or folder of the user's is known by its paths, sizes and modification times."""
    with reading(path):
        files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
        return _digest([(str(file), (status := file.stat()).st_size, status.st_mtime_ns) for file in files])


def _digest(identity: object) -> str:
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:20]


def _identify(value: object, shards: Path, inputs: dict[str, str]) -> object:
    """A JSON stand-in for an argument, equal exactly when the argument is."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Shard():
            return _identify(value.folder, shards, inputs)
        case Path() if value.is_relative_to(shards):
            # Relative, so that a moved workspace keeps its shards.
            return value.relative_to(shards).as_posix()
        case Path() if value.is_relative_to(FITTED):
            return folder_digest(value)
        case Path():
            inputs[str(value)] = file_fingerprint(value)
            return inputs[str(value)]
        case Recipe():
            module, _, name = f"mindsift.models.{value.target}".partition(":")
            return _identify([code_digest(module, name), vars(value)], shards, inputs)
        case Enum() | date():
            return str(value)
        case Mapping():
            return [(str(key), _identify(value[key], shards, inputs)) for key in sorted(value, key=str)]
        case set() | frozenset():
            return _identify(sorted(value), shards, inputs)
        case list() | tuple():
            return [_identify(item, shards, inputs) for item in value]
        case _ if dataclasses.is_dataclass(value):
            fields = {
                field.name: getattr(value, field.name) for field in dataclasses.fields(value) if field.compare
            }
            return _identify(fields, shards, inputs)
    raise TypeError(f"a stage cannot take a {type(value).__name__}; write it to a shard and pass that")
