"""Which files of a folder or a zip hold posts. Reddit's own export, as people donate it, has thirty."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import content_suffix, open_text, read_text, reading
from mindsift.tasks.tables.reading import TABLE_SUFFIXES, fits
from mindsift.tasks.tables.roles import Roles

_DONATED_POSTS, _DONOR = ("comments.csv", "posts.csv"), "statistics.csv"
_DONATED_HEADER = re.compile(r"\W*id\W+permalink\W+date\W+ip\W", re.IGNORECASE)
_ACCOUNT = re.compile(r"^\W*account name[\"',;\t ]+([\w-]+)", re.IGNORECASE | re.MULTILINE)
_DOWNLOAD = re.compile(r"export_(.+)_\d{8}(?: \(\d+\))?")
_BESIDE_UTTERANCES = ("conversations.json", "corpus.json", "index.json", "speakers.json", "users.json")
_MOST_UNPACKED = 20 << 30


class Donor(NamedTuple):
    account: str  # their folder's name, if the export does not say
    folder: str


def is_export(path: Path, roles: Roles, is_quiet: bool = False) -> bool:
    """Whether a folder's file holds posts. A donated export's messages have a `body` too, but are private."""
    if content_suffix(path) not in TABLE_SUFFIXES:
        return path.suffix.lower() == ".zip"
    if path.name.lower() not in _DONATED_POSTS and _is_donated(path.parent):
        return False
    if path.name.lower() in _BESIDE_UTTERANCES and any(path.parent.glob("utterances.json*")):
        return False
    return fits(path, roles, is_quiet)


def donor_of(file: Path) -> Donor | None:
    if not _is_donated(folder := file.parent):
        return None
    name = folder.name.lower()
    stated = (folder / _DONOR).is_file() and _ACCOUNT.search(read_text(folder / _DONOR))
    named = stated or _DOWNLOAD.fullmatch(name)
    return Donor(named[1].lower() if named else name, name)


def _is_donated(folder: Path) -> bool:
    for file in filter(Path.is_file, (folder / name for name in _DONATED_POSTS)):
        with open_text(file) as text:
            if _DONATED_HEADER.match(text.readline(200)):
                return True
    return False


@contextmanager
def unpacked(path: Path, roles: Roles) -> Iterator[list[Path]]:
    """The file itself, or those in a zip that hold posts, in a folder that only we can enter."""
    if path.suffix.lower() != ".zip":
        yield [path]
        return
    with TemporaryDirectory() as temporary:
        folder = Path(temporary, path.stem)
        folder.mkdir()
        try:
            with reading(path), ZipFile(path) as archive:
                members = [
                    each
                    for each in archive.infolist()
                    if content_suffix(Path(each.filename)) in TABLE_SUFFIXES
                ]
                if sum(member.file_size for member in members) > _MOST_UNPACKED:
                    raise InputError(f"{path}: it holds over {_MOST_UNPACKED >> 30} GiB; unpack it first")
                archive.extractall(folder, members)
        except BadZipFile, RuntimeError:
            raise InputError(f"{path}: the zip file is damaged, cut short or locked") from None
        try:
            files = sorted(file for file in folder.rglob("[!.]*") if file.is_file())
            yield [file for file in files if is_export(file, roles, is_quiet=True)]
        except InputError as error:
            raise InputError(str(error).replace(str(folder), str(path))) from None
