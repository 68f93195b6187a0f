"""The three kinds of model folder of format 1, in today's one form. No weight changes."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file

from mindsift.models.recipes import EDEQ_RECIPES
from mindsift.tasks.digests import content_digest, digest
from mindsift.tasks.encoders import encoder_fingerprint

RANKER_SETTINGS, EDEQ_SETTINGS = "ranker.json", "edeq.json"


def convert_user_model(meta: Mapping[str, Any], target: Path) -> None:
    """`target` holds its files already."""
    settings = {name: meta[name] for name in ("corpus", "threshold", "hyperparameters", "resources")}
    settings["options"] = {name: meta["options"][name] for name in ("reading", "seed", "epochs", "trials")}
    encoder = meta["resources"].get("encoder")
    is_same = not encoder or encoder_fingerprint(encoder) == meta["encoder_fingerprint"]
    _write_card(target, "model", meta["model"], settings, _bring_encoder(encoder, is_same, target))


def convert_ranker(folder: Path, target: Path) -> None:
    shutil.copytree(folder, target, ignore=shutil.ignore_patterns(RANKER_SETTINGS))
    stored = json.loads((folder / RANKER_SETTINGS).read_bytes())
    _write_card(target, "ranker", stored["training"]["recipe"], stored["training"], stored["encoder"])


def convert_edeq_model(folder: Path, target: Path, rankers: Mapping[str, Path]) -> None:
    """It only named its ranker, which is now copied in: from `rankers`, or from a folder elsewhere."""
    stored, encoder = json.loads((folder / EDEQ_SETTINGS).read_bytes()), None
    target.mkdir()
    with np.load(folder / "weights.npz") as arrays:
        save_file({name: a.copy("C") for name, a in arrays.items() if a.ndim}, target / "weights.safetensors")
        settings = {name: array.item() for name, array in arrays.items() if not array.ndim}
    if ranker := stored.get("ranker"):
        items = Path(shutil.copy(folder / "questionnaire.yaml", target))
        if ranker == "similarity":
            now = digest(items.read_text(encoding="utf-8"), encoder_fingerprint(stored["encoder"]))
            encoder = _bring_encoder(stored["encoder"], now == stored["fingerprint"], target)
        elif _ranker_fingerprint(found := rankers.get(ranker, Path(ranker))) == stored["fingerprint"]:
            (convert_ranker if (found / RANKER_SETTINGS).exists() else shutil.copytree)(
                found, target / "ranker"
            )
    recipe = stored["recipe"]["name"]
    _write_card(target, "edeq-model", recipe if recipe in EDEQ_RECIPES else "relai-0", settings, encoder)


def _ranker_fingerprint(folder: Path) -> str | None:
    if not (card := next(filter(Path.exists, (folder / RANKER_SETTINGS, folder / "model.json")), None)):
        return None
    encoder = json.loads(card.read_bytes())["encoder"] or ""
    encoder = str(folder / encoder) if encoder == "encoder" else encoder
    files = content_digest([folder / "questionnaire.yaml", folder / "weights.safetensors"])
    return digest(files, encoder and encoder_fingerprint(encoder))


def _bring_encoder(encoder: str | None, is_unchanged: bool, target: Path) -> str | None:
    """A folder that has changed is left out, so that the model refuses to run and gives no wrong score."""
    if not (encoder and Path(encoder).is_absolute()):
        return encoder
    if is_unchanged:
        shutil.copytree(encoder, target / "encoder", ignore=shutil.ignore_patterns(".*"))
    return "encoder"


def _write_card(target: Path, kind: str, recipe: str, settings: object, encoder: str | None) -> None:
    card = {"kind": kind, "recipe": recipe, "settings": settings, "encoder": encoder, "format": 2}
    (target / "model.json").write_text(json.dumps(card, indent=2, sort_keys=True))
