"""Find the dumps that the user means, and leave alone those that are still arriving."""

import json
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from mindsift.tasks.console import notify
from mindsift.tasks.dumps.decode import PADDING
from mindsift.tasks.dumps.export_files import is_export
from mindsift.tasks.dumps.export_roles import POST_ROLES
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import content_suffix, find_files, open_bytes, reading
from mindsift.tasks.privacy import hide_profiles
from mindsift.tasks.tables.reading import JSON_SUFFIXES, TABLE_SUFFIXES
from mindsift.tasks.tables.roles import Roles

_FIRST_LINES, _LONGEST_ROW = 20, 1 << 20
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
_NOT_DUMPS = (".txt", ".md", ".tar", ".trec", ".log", *_DOWNLOADING)


def find_dumps(patterns: Sequence[str], settle_seconds: float, roles: Roles = POST_ROLES) -> list[Path]:
    dumps = find_files(patterns, lambda path: holds_posts(path, roles), "dumps or tables of posts")
    open_for_writing = _files_being_written()
    ready = []
    for dump in dumps:
        unsettled = settle_seconds and time.time() - dump.stat().st_ctime < settle_seconds
        if unsettled or str(dump.resolve()) in open_for_writing or Path(f"{dump}.aria2").exists():
            notify(hide_profiles(f"{dump}: left for a later run, since it may still be arriving"))
        else:
            ready.append(dump)
    return ready


def holds_posts(path: Path, roles: Roles) -> bool:
    """Whether a folder's file is a dump or an export."""
    suffix = content_suffix(path)
    if suffix in _NOT_DUMPS or not (suffix in (*TABLE_SUFFIXES, ".zip") or _may_be_json_lines(path)):
        return False
    rows = _first_rows(path)
    if _are_subreddits(rows):
        notify(hide_profiles(f"Passed over {path}: it describes subreddits"))
        return False
    return suffix not in (*TABLE_SUFFIXES, ".zip") or is_dump(path, roles) or is_export(path, roles)


def is_dump(path: Path, roles: Roles) -> bool:
    """Whether it takes the fast path: a line a post, with Reddit's own fields and times in seconds."""
    suffix = content_suffix(path)
    if (
        suffix == ".zst_blocks"
        or roles.chosen
        or (suffix in (*TABLE_SUFFIXES, ".zip") and suffix not in JSON_SUFFIXES)
    ):
        return suffix == ".zst_blocks"
    if (rows := _first_rows(path)) is None or _are_subreddits(rows):
        return True
    posts = [
        row
        for row in rows
        if re.fullmatch(r"\d{1,10}(\.\d*)?", str(row.get("created_utc"))) and row.get("id") is not None
    ]
    keys = {key for row in rows for key in row}
    found = roles.find(keys)
    authors = {(str(row["id"]), "title" in row, str(row.get("author"))) for row in posts}
    return (
        2 * len(posts) >= len(rows) > 0
        and {"author", "subreddit"} <= keys
        and not any(isinstance(row.get("author"), dict) for row in rows)
        and set(found.get("text", ())) <= {"body", "selftext"}
        # Nor is its id a thread's, a row's number or a prefixed one.
        and 2 * len({author[:2] for author in authors}) >= len(authors)
        and not any(isinstance(row["id"], int) or re.match(r"t\d_", str(row["id"])) for row in posts[:1])
    )


def _are_subreddits(rows: list[dict[str, Any]] | None) -> bool:
    """A dump of subreddits has ids, times, titles and descriptions too."""
    return bool(rows and all("display_name" in row and "author" not in row for row in rows))


def _first_rows(path: Path) -> list[dict[str, Any]] | None:
    """The objects on the first lines. None if the file is empty or unreadable, for its reader to report."""
    try:
        with open_bytes(path) as stream:
            lines = [
                line for line in (stream.readline(_LONGEST_ROW) for _ in range(_FIRST_LINES)) if line.strip()
            ]
    except InputError:
        return None
    rows = []
    for line in lines:
        with suppress(ValueError, RecursionError):
            rows.append(json.loads(line.strip(PADDING).decode(errors="replace"), strict=False))
    return [row for row in rows if isinstance(row, dict)] if lines else None


def _may_be_json_lines(path: Path) -> bool:
    suffix = content_suffix(path)
    if (
        suffix != path.suffix.lower()
        or suffix == ".zst_blocks"
        or (not suffix and path.name.upper().startswith(("RC_", "RS_")))
    ):
        return True
    with reading(path), path.open("rb") as file:
        return file.read(4096).lstrip(PADDING + b"\n").startswith(b'{"')


def _files_being_written() -> set[str]:
    """As far as this machine can tell. A stalled copy of a plain file can end on a whole line."""
    import psutil

    return {
        file.path
        for process in psutil.process_iter(["open_files"])
        for file in process.info["open_files"] or ()
        if getattr(file, "mode", "r") != "r"
    }
