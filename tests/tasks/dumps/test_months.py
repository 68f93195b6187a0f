from datetime import UTC, datetime

import pytest

from tests.reddit import comment, submission, write_dump


def month(folder, number, days=range(1, 29), comments=12, submissions=3, deleted=1):
    rows = []
    for day in days:
        when = {"created_utc": datetime(2015, number, day, tzinfo=UTC).timestamp()}
        rows += [comment(f"{number}-{day}-{n}", **when) for n in range(comments)]
        rows += [submission(f"{number}-{day}-{n}", **when) for n in range(submissions)]
        rows += [comment(f"gone{n}", author="[deleted]", **when) for n in range(deleted)]
    return write_dump(folder / f"{number}.jsonl", rows)


@pytest.mark.parametrize(
    ("fault", "measures"),
    [
        ({"comments": 14}, []),
        ({"days": range(1, 8)}, ["missing_days", "posts"]),
        ({"submissions": 0}, ["comments_to_submissions"]),
        ({"deleted": 9}, ["share_dropped"]),
    ],
)
def test_a_month_unlike_the_earlier_ones_is_named(cli, query, home, tmp_path, fault, measures):
    shown = cli("ingest", month(tmp_path, 4), month(tmp_path, 5), month(tmp_path, 6, **fault)).out
    assert query("select count(*), min(month(month)) from month_checks") == [(4, 6)]
    assert [each for (each,) in query("select measure from month_checks where looks_wrong")] == measures
    cli("report")
    for text in (shown, (home / "report.html").read_text()):
        assert text.count("2015-06 looks wrong") == len(measures)
        assert all(f"wrong: {measure.replace('_', ' ')}" in text for measure in measures)


def test_small_months_are_not_compared(cli, query, tmp_path):
    cli("ingest", month(tmp_path, 4, [1]), month(tmp_path, 5, [1]), month(tmp_path, 6))
    assert not query("from month_checks")
