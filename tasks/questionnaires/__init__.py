"""Questionnaires: the built-in ones, which are the YAML files in this folder, and users' own."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import read_text

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yaml"))}
DEFAULT_QUESTIONNAIRE = "bdi-ii"
_CUT = re.compile(r" #|[ \t]+#\S")


@dataclass(frozen=True)
class Item:
    id: str
    title: str
    examples: tuple[str, ...]
    symptoms: tuple[str, ...] = ()  # among those that `zero-shot` was fitted to

    @property
    def statement(self) -> str:
        """What the reader of `zero-shot` is shown of it."""
        return f"{self.title}: {self.examples[0]}"


@dataclass(frozen=True)
class Questionnaire:
    name: str
    items: tuple[Item, ...]

    @property
    def item_ids(self) -> list[str]:
        return [item.id for item in self.items]

    @property
    def examples(self) -> dict[str, tuple[str, ...]]:
        return {item.id: item.examples for item in self.items}

    def to_yaml(self) -> str:
        items = [{key: value for key, value in vars(item).items() if value} for item in self.items]
        return yaml.safe_dump({"name": self.name, "items": items}, sort_keys=False)


def load_questionnaire(name_or_file: str | Path) -> Questionnaire:
    """Read a built-in questionnaire by its name, or a YAML file."""
    path = BUILT_IN.get(str(name_or_file).lower(), Path(name_or_file).expanduser())
    if not path.is_file():
        raise InputError(
            f"{name_or_file}: neither a file nor a built-in questionnaire ({', '.join(BUILT_IN)})"
        )
    try:
        # BaseLoader keeps every value as typed: the id 010 is not 8, and the title No is not False.
        document = yaml.load(text := read_text(path), Loader=yaml.BaseLoader)
        _check_uncut(text)
        return _parse_questionnaire(document, default_name=path.stem)
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not a valid questionnaire: {error}") from error


def _check_uncut(text: str) -> None:
    """YAML ends an unquoted sentence at ` #`, as in `I feel #blessed`. A comment stands two spaces off."""
    for token in yaml.scan(text):
        if (
            isinstance(token, yaml.ScalarToken)
            and token.plain
            and token.end_mark
            and _CUT.match(text, token.end_mark.index)
        ):
            raise ValueError(f"line {token.end_mark.line + 1} would be cut at its #; put the text in quotes")


def _parse_questionnaire(document: object, default_name: str) -> Questionnaire:
    fields = _fields(document)
    entries = fields.get("items")
    if not isinstance(entries, list) or not entries:
        raise ValueError("it needs `items`, a list in which each entry has `id`, `title` and `examples`")
    items = tuple(_parse_item(_fields(entry), position) for position, entry in enumerate(entries, start=1))
    if repeated := [item_id for item_id, n in Counter(item.id for item in items).items() if n > 1]:
        raise ValueError(f"more than one item has the id {repeated[0]}")
    return Questionnaire(str(fields.get("name") or default_name), items)


def _parse_item(fields: dict[str, Any], position: int) -> Item:
    item_id, examples = fields.get("id"), fields.get("examples")
    if not isinstance(item_id, str) or len(item_id.split()) != 1:
        raise ValueError(f"entry {position} of `items` needs an `id` without spaces")
    examples = examples if isinstance(examples, list) else [examples or ""]
    if not all(isinstance(example, str) for example in examples):
        raise ValueError(
            f"an example of item {item_id} is not plain text; put it in quotes if it has a colon"
        )
    texts = tuple(example.strip() for example in examples if example.strip())
    if not texts:
        raise ValueError(f"item {item_id} needs at least one sentence under `examples`")
    if not isinstance(title := fields.get("title", item_id), str) or not title.strip():
        raise ValueError(f"the title of item {item_id} is empty, or not plain text")
    symptoms = fields.get("symptoms") or []
    return Item(
        item_id.strip(),
        title.strip(),
        texts,
        tuple(map(str, symptoms if isinstance(symptoms, list) else [symptoms])),
    )


def _fields(mapping: object) -> dict[str, Any]:
    return {key.lower(): value for key, value in mapping.items()} if isinstance(mapping, dict) else {}


def usual_examples() -> list[str]:
    """One of each built-in item's, from the two questionnaires that are about feelings in general."""
    return [item.examples[0] for name in ("bdi-ii", "gad-7") for item in load_questionnaire(name).items]
