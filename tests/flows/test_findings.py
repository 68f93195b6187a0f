"""From two CSV files to a finding, on the real models. All the text is invented."""

import csv

import pandas as pd
import pytest

import mindsift
from mindsift.tasks.symptoms import measure
from tests.reddit import CLAIM, DAY, NEW_YEAR, comment, history, write_dump

SLEEPLESS, ORDINARY = "I lie awake all night and can never fall asleep.", "The bus was late again."
NOT_THEIRS = f"My baby cannot sleep.\n> {SLEEPLESS}"


@pytest.fixture
def study(home, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return mindsift.Workspace(home)


def test_both_judgments_of_a_sentence():
    texts = pd.Series([SLEEPLESS, "I sleep really well these days.", NOT_THEIRS, None], index=list("abcd"))
    scored = mindsift.score_sentences(texts, "phq-9")
    sleep = scored[scored["item"] == "3"]
    assert len(scored) == 36 and sleep.index.equals(texts.index)
    assert (sleep["relevance"] > 0.5).tolist() == [True, True, False, False]
    assert (sleep["presence"] > 0.5).tolist() == [True, False, False, False]


def test_a_questionnaire_of_ones_own_is_read_too(tmp_path):
    items = (
        "- {id: a, title: Loneliness, examples: [I feel so alone.]}\n- {id: b, title: Headache, "
        "examples: [My head hurts.]}"
    )
    (tmp_path / "mine.yaml").write_text(f"items:\n{items}")
    scored = mindsift.score_sentences(
        ["I am lonely all the time.", "She is lonely.", ORDINARY], tmp_path / "mine.yaml"
    )
    assert (scored["presence"] > 0.5).tolist() == [True] + [False] * 5


def test_a_newcomer_reaches_the_forest_plot_and_checks_it(study, cli, query, browser_page, monkeypatch):
    sleepless = {n: (2 + n % 3) if n % 2 else int(n % 6 > 0) for n in range(60)}
    rows = [
        (f"p{n}", text)
        for n, k in sleepless.items()
        for text in [SLEEPLESS] * k + [ORDINARY] * (7 - k) + [NOT_THEIRS]
    ]
    pd.DataFrame(rows, columns=["participant", "text"]).to_csv("posts.csv", index=False)
    people = {
        "participant": [f"p{n}" for n in sleepless],
        "arm": ["control", "Shift"] * 30,
        "total": list(sleepless.values()),
    }
    pd.DataFrame(people).assign(site=["x", "x", "y"] * 20).to_csv("people.csv", index=False)
    cli("import-corpus", "posts.csv", "--users", "people.csv", "--name", "mine", "--column", "label=arm")
    monkeypatch.setattr(measure, "_GATED_FROM", 0)
    monkeypatch.setattr(measure, "_AUDITED", (200, 200))
    assert "The gate's audit" in cli("measure-symptoms", "--corpus", "mine").out
    assert query("select count(*), min(posts), max(posts) from symptom_rates") == [(600, 8, 8)]
    joined = "symptom_rates join mine.users using (user_id)"
    assert query(f"select bool_and(posts_with = total) from {joined} where item in ('3', 'all')") == [(True,)]
    assert query("select distinct sentence, item from symptom_sentences") == [(SLEEPLESS, "3")]
    assert query("select sum(skipped) > sum(audited), sum(audited) > 0, sum(missed) from symptom_audits") == [
        (True, True, 0)
    ]

    cli("compare-groups", "mine-phq-9")
    by_total = study.compare_groups("mine-phq-9", by="Total", adjust="site").set_index("item").loc["3"]
    assert by_total["level"] == "per SD" and by_total["low"] > 1
    effects = study.sql("from group_effects where variable = 'label'").set_index("item")
    assert effects.loc["3", ["level", "reference"]].tolist() == ["Shift", "control"]
    assert effects.loc["3", "low"] > 2 and effects.loc["3", "q"] < 0.001
    assert effects.loc["9", "note"] == "too few people describe it"
    assert "have no column age" in cli("compare-groups", "mine-phq-9", "--by", "age", status=1).err
    assert "nothing is left" in cli("compare-groups", "mine-phq-9", "--adjust", "arm", status=1).err

    cli("export-symptoms", "mine-phq-9", "--out", "sheet.csv", "--size", 4)
    sheet = pd.read_csv("sheet.csv")
    assert list(sheet) == ["code", "symptom", "sentence", "verdict"] and len(sheet) == 8
    sheet.assign(verdict=["Yes"] * 7 + [""]).to_csv("sheet.csv", sep=";", quoting=csv.QUOTE_ALL)
    checks = study.check_symptoms("mine-phq-9", "sheet.csv").query("item == 'all'")
    assert (
        checks["judged"].iloc[0] == 7
        and len(checks) == 3
        and (checks["precision"] == 1).all()
        and (checks["low"] < 0.7).all()
    )

    browser_page.goto(study.report().as_uri())
    assert browser_page.locator("h2").first.inner_text() == "What was found"
    assert "Sleep problems" in browser_page.locator("p b").all_inner_texts()
    assert browser_page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 2
    cli("forget", "p1")
    assert query("select count(distinct user_id) from symptom_rates") == [(59,)]
    assert not query("from symptom_sentences anti join mine.users using (user_id)")


def test_a_control_is_on_their_diagnosed_users_clock(study, query, tmp_path):
    rows = [*history("ill", [0, 50, 60]), *history("well", [1, 51, 110, 111])]
    rows += [comment("c", CLAIM, "ill", created_utc=NEW_YEAR + 100 * DAY)]
    rows += [comment("s", SLEEPLESS, "ill", created_utc=NEW_YEAR + 105 * DAY)]
    study.build_rsdd(write_dump(tmp_path / "RC", rows), min_posts=3)
    study.measure_symptoms()
    course = (
        "select label, month, rate from symptom_course where item = '3' and low <= rate and rate <= high "
        "order by all"
    )
    assert query(course) == [
        (label, month, float((label, month) == ("diagnosed", 0)))
        for label in ("control", "diagnosed")
        for month in (-4, -2, 0)
    ]
    flagged = dict(query("select item, by_design from symptom_items"))
    assert flagged["2"] and not flagged["7"]
    assert set(study.compare_groups("rsdd-phq-9")["note"]) == {"too few people"}


def test_the_default_ranker_puts_the_writers_own_state_first_and_copies_together(study, cli, query, tmp_path):
    others = [
        "You should try to sleep more.",
        "My baby cannot sleep.",
        "Why do cats sleep so much?",
        ORDINARY,
    ]
    (tmp_path / "pool.txt").write_text("\n".join([*others, *["been up since 3 again, every damn night"] * 3]))
    cli("rank-symptoms", "pool.txt", "--questionnaire", "phq-9")
    assert query("select copies, text[:7] from top_sentences where item = '3' and place = 1") == [
        (3, "been up")
    ]
    assert query("select run, count(*) from rankings where item = '3' group by run") == [
        ("zero-shot-phq-9", 7)
    ]
    cli("export-sentences", "zero-shot-phq-9", "--depth", 3, "--out", "sheet.csv")
    pd.read_csv("sheet.csv").query("pair.str.startswith('pair 3')").assign(relevant="y").to_csv("sheet.csv")
    assert study.import_judgments("sheet.csv", "judged")["pairs"].tolist() == [3, 3]
