"""Find the dumps that the user means, and leave alone those that are still arriving."""

import time
from collections.abc import Sequence
from pathlib import Path

from mindsift.tasks.console import notify
from mindsift.tasks.dumps.owners import hide_profiles
from mindsift.tasks.files import content_suffix, find_files, reading

_JSON_LINES = (".json", ".jsonl", ".ndjson", ".zst_blocks")
_DOWNLOADING = (
    ".part",
    ".partial",
    ".filepart",
    ".tmp",
    ".crdownload",
    ".download",
    ".aria2",
    ".!qb",
    ".!ut",
)
_NOT_DUMPS = (".txt", ".md", ".csv", ".tsv", ".tar", ".trec", ".log", *_DOWNLOADING)


def find_dumps(patterns: Sequence[str], settle_seconds: float) -> list[Path]:
    dumps = find_files(patterns, _is_dump, "dumps")
    open_for_writing = _files_being_written()
    ready = []
    for dump in dumps:
        unsettled = settle_seconds and time.time() - dump.stat().st_ctime < settle_seconds
        if unsettled or str(dump.resolve()) in open_for_writing or Path(f"{dump}.aria2").exists():
            notify(hide_profiles(f"{dump}: left for a later run, since it may still be arriving"))
        else:
            ready.append(dump)
    return ready


def _is_dump(path: Path) -> bool:
    suffix = content_suffix(path)
    if suffix in _DOWNLOADING:
        return False
    if suffix != path.suffix.lower():
        return suffix not in _NOT_DUMPS
    if suffix in _JSON_LINES or (not suffix and path.name.upper().startswith(("RC_", "RS_"))):
        return True
    with reading(path), path.open("rb") as file:
        return file.read(4096).lstrip(b"\0\xef\xbb\xbf \r\n").startswith(b'{"')


def _files_being_written() -> set[str]:
    """As far as this machine can tell. A stalled copy of a plain file can end on a whole line."""
    import psutil

    return {
        file.path
        for process in psutil.process_iter(["open_files"])
        for file in process.info["open_files"] or ()
        if getattr(file, "mode", "r") != "r"
    }
