"""eRisk writings: one XML file a subject, or in 2017 a subject spread over ten chunk files."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from mindsift.models.text import decode_entities
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import read_text
from mindsift.tasks.notices import without_notice

_BYTE_LITERAL = re.compile(r"""b(['"])((?:(?!\1)[^\\]|\\[\\'"nrt]|\\x[0-9a-fA-F]{2})*)\1""")
# The collections turned each `&` into a space. One-digit codes are left: "we are #1; you are not".
_LOST_ENTITY = re.compile(
    r"(?:[ &]|^)(#0*(?:3[2-9]|[4-9]\d|[1-9]\d{2,5})|#[xX][0-9a-fA-F]{2,5}|amp|lt|gt|quot|apos|nbsp);"
)
# The collections did not escape their text, so only their own tags are markup.
_MARKUP = re.compile(
    r"(<!\[CDATA\[.*?\]\]>|</?(?:INDIVIDUAL|ID|WRITING|TITLE|DATE|INFO|TEXT)(?:\s+[\w:]+=\"[^\"<]*\")*\s*/?>)",
    re.DOTALL,
)
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CHUNK_FOLDER = re.compile(r"chunk[ _-]?0*([1-9]\d*)", re.IGNORECASE)


class Writing(NamedTuple):
    created_at: datetime
    text: str
    """Title and text, joined by a blank line."""
    has_title: bool
    chunk: int | None


@dataclass(frozen=True)
class Subject:
    id: str
    writings: list[Writing]
    """Oldest first."""
    files: list[Path]
    dropped: Counter[str]
    """Writings left out, by reason: `no_text` or `duplicate`."""


def read_subjects(files: Iterable[Path]) -> list[Subject]:
    """The subjects of these XML files in order of id, each gathered from all of its files."""
    found: dict[str, dict[Path, list[Writing]]] = defaultdict(dict)
    for path in files:
        subject_id, writings = _read_file(path)
        found[subject_id][path] = writings
    return [_gather(subject_id, found[subject_id]) for subject_id in sorted(found)]


def _gather(subject_id: str, files: dict[Path, list[Writing]]) -> Subject:
    """A release may hold both chunks and whole histories: a writing in several files is kept once."""
    kept: list[Writing] = []
    dropped: Counter[str] = Counter()
    seen: Counter[tuple[datetime, str]] = Counter()
    earliest_chunk_first = sorted(
        filter(None, files.values()), key=lambda file: file[0].chunk or float("inf")
    )
    for writings in earliest_chunk_first:
        here: Counter[tuple[datetime, str]] = Counter()
        for writing in reversed(writings):
            key = writing.created_at, writing.text
            here[key] += 1
            if not writing.text:
                dropped["no_text"] += 1
            elif here[key] <= seen[key]:
                dropped["duplicate"] += 1
            else:
                kept.append(writing)
        seen |= here
    return Subject(subject_id, sorted(kept, key=lambda writing: writing.created_at), sorted(files), dropped)


def _read_file(path: Path) -> tuple[str, list[Writing]]:
    root = _parse(path)
    if not (subject_id := _field(root, "ID")):
        raise InputError(f"{path}: not an eRisk subject: expected <INDIVIDUAL> with an <ID>")
    chunk = _chunk_number(path, subject_id)
    writings = []
    for number, element in enumerate(root.iter("WRITING"), start=1):
        try:
            date = datetime.fromisoformat(_field(element, "DATE"))
        except ValueError:
            raise InputError(f"{path}: writing {number} has no DATE like 2014-07-06 23:01:02") from None
        created_at = date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
        title, text = _field(element, "TITLE"), _field(element, "TEXT")
        writings.append(Writing(created_at, "\n\n".join(filter(None, (title, text))), bool(title), chunk))
    return subject_id, writings


def _parse(path: Path) -> ElementTree.Element:
    pieces = _MARKUP.split(read_text(path))
    pieces[::2] = (escape(decode_entities(text)) for text in pieces[::2])
    try:
        document = ElementTree.fromstring(_CONTROL_CHARACTERS.sub(" ", f"<file>{''.join(pieces)}</file>"))
    except ElementTree.ParseError as error:
        raise InputError(f"{path}: cut short, or not well-formed XML: {error}") from None
    if len(document) != 1 or document[0].tag != "INDIVIDUAL":
        raise InputError(f"{path}: not an eRisk subject: expected <INDIVIDUAL> with an <ID>")
    return document[0]


def _chunk_number(path: Path, subject_id: str) -> int | None:
    suffix = re.fullmatch(rf"{re.escape(subject_id)}_([1-9]\d*)\..*", path.name)
    match = suffix or _CHUNK_FOLDER.fullmatch(path.parent.name)
    return int(match[1]) if match else None


def _field(element: ElementTree.Element, tag: str) -> str:
    child = element.find(tag)
    value = "" if child is None else "".join(child.itertext()).strip()
    if literal := _BYTE_LITERAL.fullmatch(value):
        value = literal[2].encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")
    if ";" in value:
        value = _LOST_ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), value)
    return without_notice(value)
