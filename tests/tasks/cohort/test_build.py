from datetime import datetime

import pytest

from mindsift.data_contracts.contract import ContractError
from mindsift.data_contracts.corpus import CORPUS_POSTS, USERS
from mindsift.tasks.claims.conditions import load_condition
from mindsift.tasks.cohort.assemble import check_cohort, summarise_cohort
from mindsift.tasks.cohort.rules import Period, Rules, parse_period
from mindsift.tasks.dumps.sources import find_sources
from mindsift.tasks.errors import InputError
from mindsift.tasks.removal import remove_things
from mindsift.tasks.workspace.database import connect, scan
from tests.reddit import build, history, write_dump

RULES = Rules(min_posts=10, controls=2)
MEMBERS = (
    "select min(regexp_extract(post_id, '[a-z]+')), count(*) from rsdd.posts group by user_id order by all"
)


@pytest.fixture
def dump(tmp_path):
    rows = [
        *history("ill", range(0, 100, 10), body="so tired today", claim_on=95),
        *history("early", range(-400, -300, 10)),
        *history("late", range(60, 160, 10), subreddit="dogs"),
        *history("same", range(5, 105, 10), subreddit="dogs"),
    ]
    return write_dump(tmp_path / "RC.zst", rows)


def test_reruns_compute_only_what_changed_and_need_no_dump(run, query, dump):
    build(run, [dump], RULES)
    computed = run.computed
    build(run, [dump], RULES)
    assert run.computed == computed
    dump.unlink()
    build(run, [], Rules(min_posts=10, controls=1))
    assert run.computed == computed + 3
    assert query(MEMBERS) == [("early", 10), ("ill", 10)]
    remove_things(run, find_sources(run, [str(dump)]), yes=True)
    assert query("select (select count(*) from posts), (select count(*) from rsdd.posts)") == [(0, 20)]


def test_an_empty_cohort_names_the_step_that_emptied_it(run, query, dump):
    build(run, [dump], Rules(min_posts=11))
    assert query("select count(*) from rsdd.users") == [(0,)]
    assert (
        'no user passed the step "have enough posts before it"' in summarise_cohort(run, "rsdd", 12).notes[0]
    )


def test_match_period_takes_only_contemporaries(run, query, dump):
    build(run, [dump], Rules(10, 2, match_period=True))
    assert query(MEMBERS) == [("ill", 10), ("same", 10)]
    assert query("from rsdd.control_counts") == [(1, 1, 1)]


def test_before_diagnosis_cuts_a_group_at_one_date(run, query, dump):
    build(run, [dump], Rules(10, 3, before_diagnosis=40))
    assert query(MEMBERS) == [("early", 10), ("ill", 6), ("same", 5)]
    assert query("select sum(n_posts) from rsdd.users") == [(21,)]


def test_the_datasheet_shows_gaps_and_leaks(run, query, tmp_path):
    rows = []
    for group in "abc":
        rows += history(f"ill{group}", [0, 1, 70], body="Tired  and\nsad", claim_on=71)
        rows += history(f"well{group}", [0, 1, 70], body="cats and dogs", subreddit=f"r{group}")
    build(run, [write_dump(tmp_path / "RC", rows)], Rules(3, 1))
    assert query("select month(month), comments, empty from rsdd.months") == [
        (1, 12, False),
        (2, 0, True),
        (3, 6, False),
    ]
    assert query("select sum(users), sum(posts), sum(tokens) from rsdd.split_sizes") == [(6, 18, 54)]
    assert query("select word from rsdd.telling_words where label = 'diagnosed'") == [("sad",), ("tired",)]
    assert query("select distinct distance from rsdd.match_distances") == [(1.0,)]
    assert query("select distinct posts, span_days from rsdd.class_balance") == [(3.0, 70.0)]
    assert query("select rate from rsdd.term_rates") == [(0.0,), (0.0,)]


def test_the_cohort_checks_fail_on_broken_data(run, dump):
    corpus = build(run, [dump], RULES)
    condition = load_condition("depression", "published")
    breakages = {
        "insert into users select * replace ('x' as split) from users where ordinal = 0": "in two splits",
        "insert into users from users where label = 'control'": "matched twice",
        "update users set split = 'x' where label = 'control'": "shares the split",
        "insert into posts from posts limit 1": "no post is there twice",
        "update posts set text = 'my ADHD' where post_id = 'ill0'": "no post has a listed term",
        "update posts set subreddit = 'ptsd' where post_id = 'ill0'": "in a listed subreddit",
    }
    with connect() as connection:
        connection.execute(f"create table users as {scan(connection, USERS, corpus.user_parts)}")
        connection.execute(f"create table posts as {scan(connection, CORPUS_POSTS, corpus.post_parts)}")
        for breakage, rule in breakages.items():
            check_cohort(connection, condition.terms_pattern, condition.subreddits)
            connection.execute(f"begin; {breakage}")
            with pytest.raises(ContractError, match=rule):
                check_cohort(connection, condition.terms_pattern, condition.subreddits)
            connection.execute("rollback")


@pytest.mark.parametrize("until", ["2016", "2016-12", "2016/12/31", "20161231", "2017-01-01T00:59:59+01:00"])
def test_a_period_includes_both_ends(until):
    assert parse_period("2006", until) == Period(datetime(2006, 1, 1), datetime(2017, 1, 1))


@pytest.mark.parametrize(("since", "until"), [("01/02/2015", None), ("2015-13", None), ("2016", "2015")])
def test_an_ambiguous_or_empty_period_is_refused(since, until):
    with pytest.raises(InputError, match=f"--since {since}"):
        parse_period(since, until)
