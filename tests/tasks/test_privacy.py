import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.tasks.privacy import mask_mentions, pseudonyms

PIECES = st.sampled_from(["u/", "U/", "user/", "r/u_", "r/", "/", "Bob", "a", " ", "é", "\\_", "\n", "."])


def test_a_pseudonym_ignores_case_and_depends_on_the_key():
    ann, shouted, bob = pseudonyms(["Ann", "ANN", "Bob"], b"one")
    assert ann == shouted != bob
    assert pseudonyms(["Ann"], b"two") != [ann]


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("thanks /u/Ann_1 and U/bob-2!", "thanks /u/[user] and U/[user]!"),
        ("reddit.com/user/Ann/posts", "reddit.com/user/[user]/posts"),
        ("r/u_Ann, r/u\\_Ann\\_1", "r/u_[user], r/u\\_[user]"),
        ("user/u/Ann", "user/[user]/[user]"),
        ("you/me, r/university, superuser/root, u/ Ann", "you/me, r/university, superuser/root, u/ Ann"),
    ],
)
def test_mentions_are_masked(text, masked):
    assert mask_mentions([text]) == [masked]


@given(st.lists(PIECES).map("".join))
def test_masking_leaves_no_mention_and_changes_no_other_text(text):
    mention = re.compile(r"(^|[^a-z0-9])(u/|user/|r/u\\?_)([a-z0-9_-]|\\_)", re.IGNORECASE)
    [masked] = mask_mentions([text])
    assert not mention.search(masked)
    assert (masked != text) == bool(mention.search(text))
    expected = text
    # Mentions can overlap, as in user/u/Ann, so every position is tried.
    anywhere = r"(?i)(?<![a-z0-9])(?=(?:u/|user/|r/u\\?_)((?:[a-z0-9_-]|\\_)+))"
    for name in reversed(list(re.finditer(anywhere, text))):
        expected = expected[: name.start(1)] + "[user]" + expected[name.end(1) :]
    assert masked == expected
