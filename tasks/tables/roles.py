"""From a table's columns to the roles that a command needs of them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from mindsift.tasks.console import notify
from mindsift.tasks.errors import InputError

NONE = "none"  # --column time=none: no column has that role
HEADER_SEARCH_ROWS = 50
TEXT_NAMES = (
    "text|body|selftext|comment|post|content|message|sentence|tweet|full_text|raw_content|record.text"
    "|comment_body|comment_text|post_body|post_text context description response answer"
)

_LISTED_COLUMNS = 40
_SURELY_A_HEADER = 3  # roles
_LIKE_DATA = re.compile(r"\d{4}|\w:\w|\w[.!,] |[.!]$|(\S+\s+){4}")

type Found = dict[str, list[str]]


class UnfitError(InputError):
    """The file is not the sort of table that was asked for, so in a folder it may be passed over."""


def column_name(cell: str) -> str:
    """`Doc ID ` and `doc-id` both name `doc_id`."""
    return re.sub(r"[\W_]+", "_", cell.casefold()).strip("_")


@lru_cache(maxsize=4096)
def column_key(cell: str) -> str:
    return column_name(cell).replace("_", "")


@dataclass(frozen=True)
class Roles:
    """`usual` has each role's names, best first. Of those joined by a bar, all that a table has are taken.

    A role that starts with `_` is for our own use, and not one that --column can name.
    """

    usual: Mapping[str, str]
    required: tuple[str, ...]
    # What --column says; None if the command has no such option.
    chosen: Mapping[str, Sequence[str]] | None = None
    # Columns to read besides; None for all of them.
    others: Sequence[str] | None = field(default=())

    def choosing(self, options: Iterable[str] | None) -> Self:
        chosen: dict[str, list[str]] = {}
        for option in options or ():
            role, _, name = (part.strip() for part in option.partition("="))
            if role.lower() not in (
                roles := [each for each in self.usual if each[0] != "_"]
            ) or not column_key(name):
                raise InputError(
                    f"--column {option}: expected ROLE=NAME, where ROLE is one of {', '.join(roles)}"
                )
            chosen.setdefault(role.lower(), []).append(name)
        return replace(self, chosen=chosen)

    @cached_property
    def _candidates(self) -> dict[str, list[list[str]]]:
        """For each role, the keys of its names in groups, best first."""
        chosen = {role: list(map(column_key, names)) for role, names in (self.chosen or {}).items()}
        taken = {key for keys in chosen.values() for key in keys}
        candidates = {}
        for role, names in self.usual.items():
            own = chosen.get(role, [])
            groups = (
                [key for key in map(column_key, group.split("|")) if key not in taken]
                for group in names.split()
            )
            candidates[role] = [own, *(() if NONE in own else groups)]
        return candidates

    @cached_property
    def _known(self) -> set[str]:
        return {key for groups in self._candidates.values() for keys in groups for key in keys}

    def find(self, columns: Iterable[str]) -> Found:
        spellings = {key: name for name in columns if (key := column_key(name)) in self._known}
        found = {}
        for role, groups in self._candidates.items() if spellings else ():
            if keys := next((keys for keys in groups if not spellings.keys().isdisjoint(keys)), None):
                present = [spellings[key] for key in keys if key in spellings]
                found[role] = present if role == "text" else present[:1]
        return found

    def fits(self, columns: Iterable[str]) -> bool:
        return set(self.required) <= set(self.find(columns))

    def wanted(self, columns: Sequence[str]) -> list[str]:
        named = {name for names in self.find(columns).values() for name in names}
        keys = set(map(column_key, columns if self.others is None else self.others)) - {""}
        return [column for column in columns if column in named or column_key(column) in keys]

    def header_among(self, rows: Sequence[Sequence[str]], path: Path | str) -> int:
        """The first of the rows that name the most roles. Those above it are a title."""
        if not any(cell.strip() for row in rows for cell in row):
            raise UnfitError(f"{path}: the file is empty")
        scores = []
        for row in rows:
            scores.append((set(self.required) <= set(found := self.find(row)), len(found)))
            if scores[-1] >= (True, _SURELY_A_HEADER):
                break
        at = scores.index(max(scores))
        if not any(scores[at]):
            widths = [sum(map(bool, row)) for row in rows]
            at = widths.index(max(widths))
        # A row that may be data is never quoted.
        if scores[at][1] < 2 and not scores[at][0] and any(map(_LIKE_DATA.search, rows[at])):
            raise UnfitError(f"{path}: found no header row with the columns {', '.join(self.required)}")
        self.check(rows[at], path)
        return at

    def check(self, columns: Sequence[str], path: Path | str) -> None:
        found = self.find(columns)
        if missing := [role for role in self.required if role not in found]:
            raise UnfitError(self.doubt(missing[0], columns, path))
        keys = list(map(column_key, columns))
        if repeated := [name for name in self.wanted(columns) if keys.count(column_key(name)) > 1]:
            raise InputError(f"{path}: there is more than one column named {repeated[0]}")

    def doubt(self, role: str, columns: Sequence[str], path: Path | str) -> str:
        names = [name.strip()[:30] for name in columns if name.strip()]
        listed = ", ".join(names[:_LISTED_COLUMNS]) + ", …" * (len(names) > _LISTED_COLUMNS)
        usual = re.split(r"[ |]", self.usual[role])[0]
        way = f"name it with --column {role}=NAME" if self.chosen is not None else f"call it {usual}"
        return f"{path}: cannot tell which column is the {role}. It has {listed}; {way}"


def announce_roles(roles: Roles, tables: Iterable[Found]) -> None:
    """Say what was taken for what. A misspelt --column must not give way to a usual name in silence."""
    taken: dict[str, dict[str, None]] = {}
    for found in tables:
        for role, names in found.items():
            taken.setdefault(role, {}).update(dict.fromkeys(name.strip() for name in names))
    for role, asked in (roles.chosen or {}).items():
        used = (NONE, *map(column_key, taken.get(role, ())))
        if unused := [name for name in asked if column_key(name) not in used]:
            raise InputError(f"--column {role}={unused[0]}: no table has a column of that name")
    if shown := [f"{role} from {' or '.join(names)}" for role, names in taken.items() if role[0] != "_"]:
        notify(f"Columns taken: {', '.join(shown)}")
