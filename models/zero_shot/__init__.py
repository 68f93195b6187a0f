"""The ranker that needs no judgments: a quick first pass over every sentence, and a reader for the best.

Both give two log-odds for a sentence and an item: that it is relevant, and that the symptom is present.
benchmarks/zero_shot_fit.py made the files in fitted/.
"""

from functools import cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

FITTED = Path(__file__).with_name("fitted")
SYMPTOM_ENCODER, READER, HEADS = FITTED / "encoder", FITTED / "reader", FITTED / "heads.safetensors"


@cache
def heads() -> dict[str, NDArray[Any]]:
    return load_file(HEADS)


def known_symptoms() -> list[str]:
    with safe_open(HEADS, "np") as stored:
        return list(stored.metadata()["symptoms"].split())
