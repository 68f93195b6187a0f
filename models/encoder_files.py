"""Make sure that all of an encoder's settings are at hand: without them, it loads as another encoder."""

import json
import re
from pathlib import Path

from huggingface_hub import cached_assets_path, hf_hub_download, list_repo_files, try_to_load_from_cache
from sentence_transformers.util.misc import ORIGINAL_TRANSFORMER_MODELS

_MODULES = "modules.json"
_OF_ANY_ENCODER = ("config.json", "tokenizer.json", "tokenizer_config.json")
_BESIDE_MODULES = ("sentence_bert_config.json", "config_sentence_transformers.json")
_SETTINGS_FILE = re.compile(r"(?:\d+_\w+/.+|[^/]+\.(?:json|txt|model))")


def complete_settings(name_or_folder: str) -> None:
    """Download those that the cache lacks. Raise an OSError if any cannot be had."""
    if Path(name_or_folder).is_dir():
        _check_folder(Path(name_or_folder))
        return
    is_short = "/" not in name_or_folder and name_or_folder.lower() not in ORIGINAL_TRANSFORMER_MODELS
    name = f"sentence-transformers/{name_or_folder}" if is_short else name_or_folder
    # The cache knows a file, or knows that the model has none. Only the hub can settle the rest.
    if all(try_to_load_from_cache(name, file) for file in _usual_files(name)):
        return
    listing = cached_assets_path("mindsift", name) / "settings.txt"
    if listing.exists() and all(try_to_load_from_cache(name, file) for file in listing.read_text().split()):
        return
    try:
        files = [file for file in list_repo_files(name) if _SETTINGS_FILE.fullmatch(file)]
        for file in files:
            hf_hub_download(name, file)
    except Exception as error:  # The hub's client lets its network library's own errors through.
        raise OSError(
            f"it is not wholly in the Hugging Face cache, and cannot be downloaded: {error}"
        ) from error
    listing.write_text("\n".join(files))


def _usual_files(name: str) -> list[str]:
    modules = try_to_load_from_cache(name, _MODULES)
    own = [*_BESIDE_MODULES, *_module_settings(Path(modules))] if isinstance(modules, str) else []
    return [_MODULES, *_OF_ANY_ENCODER, *own]


def _module_settings(modules: Path) -> list[str]:
    listed = json.loads(modules.read_bytes())
    return [f"{each['path']}/config.json" for each in listed if each["type"].endswith(("Pooling", "Dense"))]


def _check_folder(folder: Path) -> None:
    if (folder / _MODULES).exists():
        wanted = _module_settings(folder / _MODULES)
        wanted += _BESIDE_MODULES[:1] if wanted and (folder / "config.json").exists() else []
    else:
        wanted = (
            [_MODULES] if any((folder / name).exists() for name in ("1_Pooling", *_BESIDE_MODULES)) else []
        )
    if missing := [file for file in wanted if not (folder / file).exists()]:
        raise OSError(f"{missing[0]} is missing; copy the whole folder")
