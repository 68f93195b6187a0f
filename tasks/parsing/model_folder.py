"""Finding the Stanza model to parse with."""

from pathlib import Path

from mindsift.tasks.console import notify
from mindsift.tasks.errors import InputError


def find_english_model(stanza_dir: str | None) -> Path:
    """The `en` folder under `stanza_dir`; without one, that of the official model, downloaded once."""
    folder = Path(stanza_dir).expanduser().resolve() if stanza_dir else _official_folder()
    if not ((folder / "resources.json").is_file() and (folder / "en").is_dir()):
        raise InputError(f"{folder}: this is not a Stanza model folder, which holds resources.json and en/")
    return folder / "en"


def _official_folder() -> Path:
    from mindsift.models.parser import download_official_model

    notify("Using Stanza's official English model, which is downloaded on first use")
    return download_official_model().resolve()
