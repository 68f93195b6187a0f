import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.models.claims.detect import judge
from mindsift.models.claims.terms import fold
from mindsift.tasks.claims.conditions import BUILT_IN, load_condition, rsdd_list
from mindsift.tasks.errors import InputError

PUBLISHED = load_condition("depression", "published")
CAREFUL = load_condition("depression", "careful")


def has_term(text, condition):
    found = pc.match_substring_regex(pa.array([text]), condition.terms_pattern)[0].as_py()
    assert duckdb.execute("select regexp_matches(?, ?)", [text, condition.terms_pattern]).fetchone() == (
        found,
    )
    return found


def test_published_has_rsdds_lists_alone():
    assert PUBLISHED.subreddits == tuple(sorted(rsdd_list("mh_subreddits")))
    assert len(PUBLISHED.subreddits) == 24
    assert load_condition("anxiety", "published").terms_pattern == PUBLISHED.terms_pattern
    assert not has_term("my anxiety, my Prozac", PUBLISHED)


def test_careful_widens_rsdds_lists():
    assert {*PUBLISHED.subreddits, "anxiety", "adhd"} < set(CAREFUL.subreddits)
    for text in (
        "ANTIDEPRESSANTS",
        "I take _Zoloft_.",
        "SSRIs",
        "self-harming",
        "panic\u00a0attacks",
        "dx'd",
    ):
        assert has_term(text, CAREFUL), text


@pytest.mark.parametrize("text", ["add salt", "a gadget", "lithium cells", "Suicide Squad", "benzoic", "PDX"])
def test_everyday_words_are_not_terms(text):
    assert not has_term(text, CAREFUL)


@given(
    st.sampled_from([*rsdd_list("mh_patterns"), "suffer-from", "mental", "bi polr"]),
    st.text(" \t\n\r\v\x1c\x85\u00a0\u2028\u3000", min_size=1),
    st.sampled_from([str.upper, str.title, str]),
    st.text("ab _", max_size=2),
)
def test_the_pattern_on_raw_text_equals_substrings_of_folded_text(term, space, case, edge):
    text = edge + case(term).replace(" ", space) + edge
    listed = any(term in fold(text) for term in rsdd_list("mh_patterns"))
    assert has_term(text, PUBLISHED) == listed
    assert has_term(text, CAREFUL) or not listed


@pytest.mark.parametrize(
    ("name", "called"),
    list(
        zip(BUILT_IN, ["MDD", "GAD", "bipolar II", "ADD", "C-PTSD", "OCD", "anorexia nervosa"], strict=True)
    ),
)
def test_each_built_in_condition_accepts_its_own_claims_alone(name, called):
    claim = f"I was diagnosed with {called} last year."
    verdicts = {other: judge([claim], load_condition(other, "careful"))[0] for other in BUILT_IN}
    assert [other for other, verdict in verdicts.items() if verdict and verdict.accepted] == [name]


def test_a_yaml_file_adds_its_terms_and_subreddits(tmp_path):
    path = tmp_path / "Sleep trouble.yml"
    text = "Terms: [Insomnia, can’t sleep (chronic)]\nsubreddits: [r/Insomnia, /r/sleep/, 911, no]\nname:"
    path.write_text(text, encoding="utf-16")
    condition = load_condition(str(path), "careful")
    assert condition.name == "sleep-trouble"
    assert {"insomnia", "sleep", "911", "no", "depression"} < set(condition.subreddits)
    assert has_term("Can't  sleep (chronic)", condition)
    assert not has_term("INSOMNIA", CAREFUL)
    for claims in ("careful", "published"):
        assert judge(["I was diagnosed with insomnia"], load_condition(str(path), claims))[0].accepted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("subreddits: [a]", "missing required field `terms`"),
        ("terms: [a]\nsubredits: [a]", "unknown field `subredits`"),
        ("terms: a, b", "Expected `array`"),
        ("terms: [a, '*']", "empty term"),
        ("terms: [a", "not a condition file"),
        ("", "not a condition file"),
    ],
)
def test_a_bad_yaml_file_is_named(tmp_path, text, cause):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(InputError, match=f"bad.yaml.*{cause}"):
        load_condition(str(tmp_path / "bad.yaml"), "careful")


def test_names_ignore_case_and_an_unknown_one_lists_the_built_ins():
    assert load_condition("Eating disorder", "careful").name == "eating-disorder"
    with pytest.raises(InputError, match=r"sadness: .*depression, anxiety"):
        load_condition("sadness", "careful")
