"""Conditions as data: what a diagnosis is called, and which posts count as mental-health posts."""

import json
import re
from itertools import product
from pathlib import Path
from typing import Literal

import msgspec
import yaml

from mindsift.models.claims.condition import DIAGNOSIS_TERMS, Condition
from mindsift.models.claims.terms import fold, raw_pattern
from mindsift.models.recipes import CLAIM_DETECTORS
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import read_text
from mindsift.tasks.questionnaires import load_questionnaire
from mindsift.tasks.tables.roles import column_name

Claims = Literal["careful", "published"]

LISTS = Path(__file__).parent / "lists"
BUILT_IN = ("depression", "anxiety", "bipolar", "adhd", "ptsd", "ocd", "eating-disorder")
RSDD_DEPRESSION = ("depression", "depresion", "depressive disorder", "major depressive", "mild depressive")


class _ConditionFile(msgspec.Struct, forbid_unknown_fields=True):
    terms: list[str]
    name: str = ""
    subreddits: list[str] = []
    related_terms: list[str] = []
    ambiguous_terms: list[str] = []
    lookalikes: list[str] = []
    questionnaire: str = ""
    symptoms: list[str] = []


def load_condition(name_or_yaml_path: str, claims: Claims) -> Condition:
    """A built-in condition or a YAML file, with the mental-health lists that go with `claims`."""
    path = _find(name_or_yaml_path)
    own = _read(path)
    names = [*own.terms, *own.ambiguous_terms]
    terms = [f"*{term}*" for term in rsdd_list("mh_patterns")]
    subreddits = rsdd_list("mh_subreddits")
    if claims == "careful":
        terms += DIAGNOSIS_TERMS
        for lists in (own, _read(LISTS / "mental_health.yaml"), *(_read(_find(name)) for name in BUILT_IN)):
            terms += [*lists.terms, *lists.related_terms]
            subreddits += lists.subreddits
    elif path == _find("depression"):
        names = [f"*{name}*" for name in RSDD_DEPRESSION]
    return Condition(
        name=_slug(own.name or path.stem),
        names=_folded(names),
        lookalikes=_folded(own.lookalikes),
        subreddits=_folded([subreddit.strip("/ ").rpartition("/")[2] for subreddit in subreddits]),
        terms_pattern=raw_pattern(_folded(terms)),
        detector=CLAIM_DETECTORS[claims],
        diagnosis_terms=DIAGNOSIS_TERMS if claims == "careful" else ("*diagnos*",),
        patterns=() if claims == "careful" else _rsdd_patterns(_folded(names)),
        symptoms=(*_examples(own.questionnaire, path.parent), *own.symptoms),
    )


def _examples(questionnaire: str, folder: Path) -> list[str]:
    if not questionnaire:
        return []
    beside = folder / questionnaire
    items = load_questionnaire(beside if beside.is_file() else questionnaire).items
    return [example for item in items for example in item.examples]


def _rsdd_patterns(names: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    expansions = json.loads((LISTS / "rsdd" / "expansions.json").read_bytes())
    expansions["_condition"] += [name.strip("*") for name in names]
    placeholder = re.compile(f"({'|'.join(expansions)})")
    return tuple(
        tuple(
            "".join(parts)
            for template in rsdd_list(f"diagpatterns_{side}")
            for parts in product(*(expansions.get(part, [part]) for part in placeholder.split(template)))
        )
        for side in ("positive", "negative")
    )


def rsdd_list(name: str) -> list[str]:
    return (LISTS / "rsdd" / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def _find(name_or_yaml_path: str) -> Path:
    name = _slug(name_or_yaml_path)
    if name in BUILT_IN:
        return LISTS / "conditions" / f"{name}.yaml"
    if not (path := Path(name_or_yaml_path).expanduser()).is_file():
        raise InputError(
            f"{name_or_yaml_path}: neither a YAML file nor a built-in condition ({', '.join(BUILT_IN)})"
        )
    return path


def _read(path: Path) -> _ConditionFile:
    try:
        # The base loader keeps every value as text: r/911 and r/no are subreddits, not a number and false.
        fields = yaml.load(read_text(path), yaml.BaseLoader)
        if isinstance(fields, dict):
            fields = {column_name(key): value for key, value in fields.items() if value}
        lists = msgspec.convert(fields, _ConditionFile)
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: not a condition file with a list of `terms`: {error}") from error
    every_term = [*lists.terms, *lists.related_terms, *lists.ambiguous_terms, *lists.lookalikes]
    if not all(term.strip("* ") for term in every_term):
        raise InputError(f"{path}: an empty term would match every post")
    return lists


def _slug(name: str) -> str:
    return re.sub(r"[\s_/]+", "-", name.strip().lower())


def _folded(terms: list[str]) -> tuple[str, ...]:
    return tuple(sorted({fold(term) for term in terms}))
