import re

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from mindsift.tasks.privacy import mask_mentions, pseudonyms

PIECES = st.sampled_from(["u/", "U/", "user/", "r/u_", "r/", "/", "Bob", "a", " ", "é", "\\_", "\n", "."])


def test_a_pseudonym_ignores_case_and_depends_on_the_key():
    ann, shouted, bob = pseudonyms(["Ann", "ANN", "Bob"], b"one")
    assert ann == shouted != bob
    assert pseudonyms(["Ann"], b"two") != [ann]


@given(st.lists(st.none() | st.lists(PIECES).map("".join)), st.integers(0, 2))
def test_masking_equals_a_plain_substitution(texts, skip):
    mention = re.compile(r"(^|[^a-z0-9])(u/|user/|r/u\\?_)(?:[a-z0-9_-]|\\_)+", re.IGNORECASE)
    expected = [text and mention.sub(r"\1\2[user]", text) for text in texts[skip:]]
    assert mask_mentions(pa.array(texts, pa.string())[skip:]).to_pylist() == expected
