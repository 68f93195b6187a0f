"""Synthetic users for the EDE-Q task, in the real file formats.

A hidden severity drives both a user's answers and a small share of their writing. The rest is off-topic
text and decoys, which mention food or bodies but are no sign of anything. Results on these users show
that the code works; they say nothing about accuracy on real people.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib.resources import files
from itertools import product
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import yaml
from numpy.typing import NDArray

from mindsift.models.edeq.scale import HIGHEST, ITEMS, SUBSCALES, nearest_answers, per_item

WORDING = yaml.safe_load(files(__package__).joinpath("edeq_wording.yaml").read_text(encoding="utf-8"))
LAST_WRITING_AT = datetime(2023, 1, 1)
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Population:
    training_users: int = 74
    test_users: int = 18
    writings: int = 300
    sign_share: float = 0.06
    """The share of writings with a sign in them, for a typical user who answers 6 to everything."""
    decoy_share: float = 0.02


@dataclass(frozen=True)
class SyntheticUser:
    subject: str
    answers: NDArray[np.int64]
    writings: list[list[str]]
    """The sentences of each writing, newest first."""


def generate_users(
    population: Population, *, seed: int, background: Sequence[str] | None = None
) -> Iterator[SyntheticUser]:
    """The training users, then the test users. Without `background`, the off-topic text is generated too."""
    rng = np.random.default_rng(seed)
    background = background or _generated_background()
    item_levels = rng.normal(0, 0.6, len(ITEMS))
    for number in range(population.training_users + population.test_users):
        answers = _draw_answers(rng, item_levels)
        writings = _draw_writings(rng, answers, population, background)
        yield SyntheticUser(f"synthetic{number:04}", answers, writings)


def write_collection(
    folder: Path, population: Population, *, seed: int, background: Sequence[str] | None = None
) -> None:
    """Write `train/` and `test/`, an XML file a subject, with `train_answers.txt` and `test_answers.txt`."""
    users = list(generate_users(population, seed=seed, background=background))
    splits = {"train": users[: population.training_users], "test": users[population.training_users :]}
    for split, members in splits.items():
        (folder / split).mkdir(parents=True, exist_ok=True)
        for user in members:
            (folder / split / f"{user.subject}.xml").write_text(_as_xml(user), encoding="utf-8")
        lines = [" ".join([user.subject, *map(str, user.answers)]) + "\n" for user in members]
        (folder / f"{split}_answers.txt").write_text("".join(lines), encoding="utf-8")


def _draw_answers(rng: np.random.Generator, item_levels: NDArray[np.float64]) -> NDArray[np.int64]:
    # Leans high, as one expects of people who volunteer for a study of eating disorders.
    severity = (HIGHEST + 2) * rng.beta(1.6, 1.1) - 1
    subscale_levels = per_item(rng.normal(0, 0.6, len(SUBSCALES)))
    return nearest_answers(severity + subscale_levels + item_levels + rng.normal(0, 0.9, len(ITEMS)))


def _draw_writings(
    rng: np.random.Generator, answers: NDArray[np.int64], population: Population, background: Sequence[str]
) -> list[list[str]]:
    # People differ in how much they disclose, and in how much they talk of food for no reason.
    openness, food_talk = rng.lognormal(0, 0.25), rng.exponential()
    sign_chances = population.sign_share * openness * answers / (HIGHEST * len(ITEMS))
    chances = np.append(sign_chances, population.decoy_share * food_talk)
    phrases = [*(WORDING["signs"][str(item)] for item in ITEMS), WORDING["decoys"]]
    writings = []
    for kind in np.searchsorted(chances.cumsum(), rng.random(population.writings), side="right"):
        sentences = [_pick(rng, background) for _ in range(rng.geometric(0.5))]
        if kind < len(phrases):
            sentences[rng.integers(len(sentences))] = _vary(rng, _pick(rng, phrases[kind]))
        writings.append(sentences)
    return writings


def _vary(rng: np.random.Generator, phrase: str) -> str:
    sentence = _pick(rng, WORDING["openers"]) + phrase + _pick(rng, WORDING["closers"])
    return sentence[0].upper() + sentence[1:]


def _pick(rng: np.random.Generator, choices: Sequence[str]) -> str:
    return choices[int(rng.integers(len(choices)))]


def _generated_background() -> list[str]:
    parts = WORDING["background"]
    combinations = product(parts["frames"], parts["things"], parts["whens"])
    return [frame.format(thing=thing, when=when) for frame, thing, when in combinations]


def _as_xml(user: SyntheticUser) -> str:
    writings = []
    for age, sentences in enumerate(user.writings):
        title, body = (sentences[0], sentences[1:]) if len(sentences) > 3 else ("", sentences)
        writings.append(
            f"<WRITING>\n\t<TITLE> {escape(title)} </TITLE>\n"
            f"\t<DATE> {LAST_WRITING_AT - timedelta(hours=29 * age)} </DATE>\n"
            f"\t<INFO> reddit post </INFO>\n\t<TEXT> {escape(' '.join(body))} </TEXT>\n</WRITING>\n"
        )
    return _NOT_IN_XML.sub(" ", f"<INDIVIDUAL>\n<ID>{user.subject}</ID>\n{''.join(writings)}</INDIVIDUAL>\n")
