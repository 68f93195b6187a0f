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
        (
            "[Ann](/u/Ann) [**Old\\_Name**](https://www.reddit.com/user/Ann/)",
            "[[user]](/u/[user]) [**[user]**](https://www.reddit.com/user/[user]/)",
        ),
        (
            "[by Ann\\_1](/user/ann_1/comments/x) [here](/u/Ann)",
            "[by [user]](/user/[user]/comments/x) [here](/u/[user])",
        ),
        ("[u/Ann](/u/Ann), [Ann's](/u/Ann)", "[u/[user]](/u/[user]), [[user]'s](/u/[user])"),
        ("compose?to=Ann", "compose?to=[user]"),
        (
            "[Ask Ann](/message/compose/?subject=hi&to=%2Fu%2FAnn)",
            "[Ask [user]](/message/compose/?subject=hi&to=%2Fu%2F[user])",
        ),
        ("compose?to=/u/Ann compose?to=%2Fr%2Fcats", "compose?to=/u/[user] compose?to=%2Fr%2Fcats"),
        ("search?q=author%3AAnn&sort=new", "search?q=author%3A[user]&sort=new"),
        ("u\\/Ann \\/u\\/Bob u/Some\\-Name", "u\\/[user] \\/u\\/[user] u/[user]"),
        ("[cats](/r/cats) rates?from=usd&to=eur", "[cats](/r/cats) rates?from=usd&to=eur"),
        ("you/me, r/university, superuser/root, u/ Ann", "you/me, r/university, superuser/root, u/ Ann"),
    ],
)
def test_mentions_are_masked(text, masked):
    assert mask_mentions([text]) == [masked] == mask_mentions([masked])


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
