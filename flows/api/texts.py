"""The texts that a function without a workspace is given."""

from collections.abc import Iterable

import pandas as pd

from mindsift.tasks.dumps.clean import clean_texts
from mindsift.tasks.errors import InputError


def read_texts(texts: Iterable[str | None] | str) -> tuple[pd.Index, list[str]]:
    """Their index, which a Series keeps, and the texts as they would be stored. A missing one is empty."""
    if isinstance(texts, pd.DataFrame):
        raise InputError("texts is a whole table; pass its column of texts, such as posts['text']")
    listed = [texts] if isinstance(texts, str) else list(texts)
    index = texts.index if isinstance(texts, pd.Series) else pd.RangeIndex(len(listed))
    return index, clean_texts(cell if isinstance(cell, str) else "" for cell in listed)
