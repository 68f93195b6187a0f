"""The eRisk 2017 collection: subjects in XML, labels in golden-truth files, a train and a test set."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from mindsift.tasks.corpora.erisk_xml import Subject
from mindsift.tasks.corpora.histories import LabelledUser
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import read_text
from mindsift.tasks.tables.roles import column_name

VALIDATION_SHARE = 0.2

_LABELS = {"1": "diagnosed", "0": "control"}
_SET_NAME = re.compile(r"(?<![a-z])(train|test)(?:ing)?(?![a-z])")
# As the releases name them: `test data`, `training_data`, `2022 (test cases)`, `erisk 2017 - TEST CORPUS`.
_SET_FOLDER = re.compile(
    r"(?:.*(?:erisk|20[12]\d)[\W_]*)?(train|test)(?:ing)?(?:[\W_]*(?:data|set|cases|corpus|collection))?[\W_]*"
)


def is_golden_truth(path: Path) -> bool:
    return "golden_truth" in column_name(path.name)


def label_subjects(subjects: Sequence[Subject], truths: Sequence[Path], root: Path) -> list[LabelledUser]:
    """Each subject with its label, if it has one, and its split: train first, then validation, then test."""
    labels = _read_labels(truths, {subject.id.lower() for subject in subjects})
    splits = _find_sets(subjects, root)
    for name in set(splits.values()):
        if not any(subject.lower() in labels for subject, split in splits.items() if split == name):
            raise InputError(f"{root}: no golden-truth file here labels any subject of the {name} set")
    splits |= _hold_out([subject for subject, split in splits.items() if split == "train"], labels)
    histories = [
        LabelledUser(
            subject.id,
            labels.get(subject.id.lower()),
            splits[subject.id],
            [writing.created_at.timestamp() for writing in subject.writings],
            [writing.text for writing in subject.writings],
            ["submission" if writing.has_title else "comment" for writing in subject.writings],
            [writing.chunk for writing in subject.writings],
            str(subject.files[0]),
        )
        for subject in subjects
    ]
    return sorted(histories, key=lambda history: ("train", "validation", "test").index(history.split))


def _read_labels(truths: Sequence[Path], subjects: set[str]) -> dict[str, str]:
    """Lines that start with no subject of ours, such as a header, are passed over."""
    labels: dict[str, str] = {}
    for path in truths:
        for number, line in enumerate(read_text(path).lower().splitlines(), start=1):
            subject, *values = re.findall(r'[^\s,;|"]+', line) or [""]
            if subject not in subjects:
                continue
            if len(values) != 1 or values[0] not in _LABELS:
                raise InputError(f"{path}, line {number}: expected a subject's id, then 1 or 0")
            if labels.setdefault(subject, _LABELS[values[0]]) != _LABELS[values[0]]:
                raise InputError(f"{path}, line {number}: this subject already has the other label")
    return labels


def _find_sets(subjects: Sequence[Subject], root: Path) -> dict[str, str]:
    """Train or test, by the id or else the nearest folder that says which. All are train if none does."""
    sets = {}
    for subject in subjects:
        named = {_set_of(subject.id, file, root) for file in subject.files}
        if len(named) > 1:
            raise InputError(f"{subject.files[0]}: this subject also has files outside its train or test set")
        sets[subject.id] = named.pop()
    unplaced = [subject for subject in subjects if sets[subject.id] is None]
    if unplaced and len(unplaced) < len(subjects):
        raise InputError(f"{unplaced[0].files[0]}: neither its id nor a folder's name says train or test")
    return {subject: name or "train" for subject, name in sets.items()}


def _set_of(subject_id: str, file: Path, root: Path) -> str | None:
    folders = [folder.name for folder in file.parents if root in folder.parents]
    # Above the collection, a folder may be called `test_run` for reasons of its own.
    match = next(filter(None, (_SET_NAME.search(name.lower()) for name in (subject_id, *folders))), None)
    match = match or _SET_FOLDER.fullmatch(root.name.lower())
    return match[1] if match else None


def _hold_out(train: Sequence[str], labels: Mapping[str, str]) -> dict[str, str]:
    """A fifth of each class, drawn by a hash of the id, so that it is the same everywhere."""
    classes = defaultdict(list)
    for subject in sorted(train, key=lambda subject: hashlib.sha256(subject.encode()).digest()):
        classes[labels.get(subject.lower())].append(subject)
    held_out = (members[: round(len(members) * VALIDATION_SHARE)] for members in classes.values())
    return {subject: "validation" for members in held_out for subject in members}
