"""The people of an imported table: their pseudonyms, labels and splits, and a researcher's list of them."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa

from mindsift.tasks.dumps.export_roles import PEOPLE_ROLES
from mindsift.tasks.dumps.exports import account_names
from mindsift.tasks.errors import InputError
from mindsift.tasks.privacy import pseudonyms, within_study
from mindsift.tasks.tables.cells import ROW, as_value
from mindsift.tasks.tables.reading import read_table
from mindsift.tasks.tables.roles import Found, Roles, column_key

AUTHOR = "#author"
LOTS = 1 << 56
_NUMBERED = re.compile(r"(.* row |[a-z]{0,20}?)[ _#-]*\d{1,7}[a-z]?")
_STUDY_WORDS = re.compile(
    r"[a-z]{0,2}|.* row |participant|subject|subj|sub|person|user|author|anon|pid|case|control"
)
_IDENTIFYING = re.compile(
    r"(first|last|full|real|user|screen|account|reddit(user)?|sur)?name|(reddit)?(user|author|account|handle)"
    r"|e?mail(address)?|ip(address)?|phone(number)?|(profile)?(url|link)|permalink|profile|text|body"
)
_SPLITS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("validation", "valid", "val", "dev", "development"), "validation"),
    **dict.fromkeys(("test", "testing"), "test"),
}
_POSITIVE = ("1", "true", "yes", "y", "positive", "diagnosed", "case", "patient", "depression", "depressed")
_NEGATIVE = re.compile(r"0|false|no|n|negative|controls?|healthy|(non|not|no)[ _-].*")


def are_made_up(names: Collection[str]) -> bool:
    """Whether these are a study's own ids, such as 7 or p12, and not accounts that exist outside it."""
    matches = [_NUMBERED.fullmatch(name) for name in names]
    prefixes = {match[1] for match in matches if match}
    return all(matches) and (all(map(_STUDY_WORDS.fullmatch, prefixes)) or len(names) > 2 * len(prefixes))


def user_ids_of(names: Collection[str], corpus: str, key: bytes) -> list[str]:
    user_ids = pseudonyms(names, key)
    return within_study(user_ids, corpus, key) if are_made_up(names) else user_ids


def read_people(path: Path, roles: Roles = PEOPLE_ROLES) -> tuple[pd.DataFrame, Found]:
    """A row a person, with all its columns as text, and each one's name as we know it under AUTHOR."""
    blocks = list(read_table(path, roles))
    if not blocks:
        raise InputError(f"{path}: the file has no rows of people")
    tables = []
    for block in blocks:
        names = [
            name for name in block.cells.column_names if name != ROW and not name.startswith("Unnamed: ")
        ]
        cells = {name.strip(): as_value(block.cells[name]) for name in names}
        tables.append(pa.table({**cells, AUTHOR: account_names(block.of("author")), ROW: block.cells[ROW]}))
    people = (
        pa.concat_tables(tables, promote_options="default").to_pandas().dropna(subset=AUTHOR).set_index(ROW)
    )
    return people, {role: [name.strip() for name in names] for role, names in blocks[0].found.items()}


def is_identifying(column: str) -> bool:
    return bool(_IDENTIFYING.fullmatch(column_key(column)))


def lots(names: Iterable[str]) -> list[int]:
    """A number for each person that is the same in every lab, under any key and whoever else is there."""
    return [int.from_bytes(hashlib.sha256(name.encode()).digest()[:7]) for name in names]


def settle_splits(given: pd.Series, lot: pd.Series, source: str) -> pd.Series:
    """The user's own, or else three fifths to train. If none is for validation, a fifth of train is."""
    splits = given.str.lower().map(_SPLITS)
    if (given.notna() & splits.isna()).any():
        raise InputError(f"{source}: a split must be train, validation or test; or pass --column split=none")
    drawn = (lot % 5).map({0: "validation", 1: "test"}).fillna("train")
    if not (splits == "validation").any():
        splits = splits.mask((splits == "train") & (drawn == "validation"), "validation")
    return splits.astype(object).fillna(drawn)


def one_spelling(labels: pd.Series) -> pd.Series:
    """`Control` and `control` are one class, under the commoner spelling."""
    counts = Counter(sorted(labels.dropna()))
    spellings = {label.casefold(): label for label, _ in reversed(counts.most_common())}
    return labels.map(lambda label: spellings[label.casefold()], na_action="ignore")


def is_negative(label: str) -> bool:
    return bool(_NEGATIVE.fullmatch(label.lower()))


def choose_positive(labels: Sequence[str], wanted: str | None, source: str) -> str | None:
    """The class to detect: the one asked for, or of two the one that its name shows, or else the rarer."""
    counts = Counter(labels)
    if wanted:
        if matches := [label for label in counts if label.casefold() == wanted.strip().casefold()]:
            return matches[0]
        known = (
            f"the labels are {', '.join(sorted(counts))}"
            if 0 < len(counts) <= 12
            else "pass --column label=NAME"
        )
        raise InputError(f"{source}: nobody has the label {wanted}; {known}")
    if len(counts) != 2:
        return None
    return min(
        counts,
        key=lambda label: (
            is_negative(label),
            label.lower() not in _POSITIVE,
            counts[label],
            label,
        ),
    )
