from collections import Counter

import pytest

from mindsift.tasks.dumps.clean import kept_columns
from mindsift.tasks.dumps.decode import Row
from mindsift.tasks.notices import without_notice

NOTICES = [
    " [removed]",
    "[ Removed by Reddit ]",
    "[deleted by user]",
    "[Deleted by the user]",
    "[ Removed by moderator ]",
    "[removed by a moderator]",
    "\\[removed\\]",
    "[ Removed by Reddit in response to a copyright notice. ]",
    "[ Removed by reddit on account of violating the [content policy](/help/contentpolicy). ]",
]


@pytest.mark.parametrize("notice", NOTICES)
def test_a_notice_is_no_text(notice):
    drops = Counter()
    rows = [
        Row("1", 0, "ann", "cats", body=notice),
        Row("2", 0, "ann", "cats", title=notice, selftext=notice),
        Row("3", 0, "ann", "cats", title="Mine", selftext=notice),
    ]
    assert kept_columns(rows, drops, [])["text"].to_pylist() == ["Mine"]
    assert drops == {"no_text": 2}


@pytest.mark.parametrize("text", ["[removed] is all I see", "[Removed my tonsils]", "why [deleted by user]"])
def test_a_persons_words_about_one_stay(text):
    assert without_notice(text) == text
