"""RSDD's layout, a file a split, a line a user: `[{"id": 7, "label": ..., "posts": [[time, text]]}]`."""

import codecs
import gzip
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from operator import itemgetter
from pathlib import Path
from typing import Annotated

import msgspec

from mindsift.tasks.corpora.histories import LabelledUser
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import content_suffix, open_bytes, replacing

RELEASE_FILES = {"train": "training.gz", "validation": "validation.gz", "test": "testing.gz"}

_SPLITS = {name.removesuffix(".gz"): split for split, name in RELEASE_FILES.items()}
_LABELS = {"depression": "diagnosed", "control": "control"}
_RELEASE_LABELS = {label: name for name, label in _LABELS.items()}
# The upper bound catches times in milliseconds.
_Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e10)]


class _User(msgspec.Struct):
    id: int | str
    label: str | None
    posts: list[tuple[_Seconds, str | None]]


_DECODER = msgspec.json.Decoder(list[_User] | _User, strict=False)


def release_split(path: Path) -> str | None:
    """The split that a file's name stands for, whether or not it is still compressed."""
    is_json = content_suffix(path) in ("", ".json", ".jsonl")
    return (
        _SPLITS.get(re.sub(r"(?:[-_ ]\(?\d+\)?)?(?:\..*)?$", "", path.name.lower(), count=1))
        if is_json
        else None
    )


def is_release_file(path: Path) -> bool:
    """A table of posts may be called training.jsonl too. A damaged file counts, to be reported."""
    with open_bytes(path) as stream:
        start = stream.readline(1 << 16)
    return b'"posts"' in start or not re.search(rb'"(text|body|selftext)"|^\s*\[\s*$', start)


def read_release(path: Path, split: str) -> Iterator[LabelledUser]:
    with open_bytes(path) as stream:
        if not path.stat().st_size:
            raise InputError(f"{path}: the file is empty; is it an unfinished download?")
        for number, line in enumerate(stream, start=1):
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                origin = f"{path}, line {number}"
                for user in _decode(line, origin):
                    yield _history(user, split, origin)


def _decode(line: bytes, origin: str) -> list[_User]:
    try:
        try:
            users: list[_User] | _User = _DECODER.decode(line)
        except msgspec.DecodeError:
            # msgspec rejects lone surrogates and raw control characters, which Reddit text has.
            repaired = json.dumps(json.loads(line, strict=False), ensure_ascii=False)
            users = _DECODER.decode(re.sub("[\ud800-\udfff]", "\ufffd", repaired))
    except ValueError as error:
        cause = "the text is not UTF-8" if isinstance(error, UnicodeError) else error
        raise InputError(f"{origin}: not a user in the RSDD release layout: {cause}") from None
    return users if isinstance(users, list) else [users]


def _history(user: _User, split: str, origin: str) -> LabelledUser:
    label = None if user.label is None else _LABELS.get(user.label.strip().lower())
    if user.label is not None and label is None:
        raise InputError(f"{origin}: the label must be depression, control or null")
    if user.id == "":
        raise InputError(f"{origin}: the id is empty")
    user.posts.sort(key=itemgetter(0))
    seconds, texts = zip(*user.posts, strict=True) if user.posts else ((), ())
    return LabelledUser(str(user.id), label, split, seconds, texts, origin=origin)


def write_release(folder: Path, histories: Iterable[LabelledUser], numeric_ids: bool) -> None:
    """Write all three files, each under its own name only once every one is whole."""
    with ExitStack() as placing, ExitStack() as writing:
        streams = {}
        for split, name in RELEASE_FILES.items():
            file = writing.enter_context(placing.enter_context(replacing(folder / name)).open("wb"))
            # No name or time in the header, so that equal corpora give equal files.
            streams[split] = writing.enter_context(gzip.GzipFile("", "wb", 3, file, mtime=0))
        for user in histories:
            record = {
                "id": int(user.user_id) if numeric_ids else user.user_id,
                "label": _RELEASE_LABELS.get(user.label or ""),
                "posts": list(zip(user.seconds, user.texts, strict=True)),
            }
            streams[user.split].write(msgspec.json.encode([record]) + b"\n")


def are_numeric(user_ids: Sequence[str]) -> bool:
    """Whether every id survives as a JSON number, as the release's own do."""
    return all(re.fullmatch(r"0|-?[1-9][0-9]{0,14}", user_id) for user_id in user_ids)
