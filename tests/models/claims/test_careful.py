import re

import pyarrow as pa
import pyarrow.compute as pc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.claims import CASES, accepted, read_cases, read_real_labels
from mindsift.models.claims.detect import judge
from mindsift.tasks.claims.conditions import BUILT_IN, load_condition

CONDITION = load_condition("depression", "careful")
TEXTS, LABELS = read_cases(CASES / "development.tsv")
REASONS = {
    "own_diagnosis": [
        "I was diagnosed with ADHD, OCD and severe depression.",
        "went to the doctor and got dx'd w/ MDD",
        "My GP diagnosed me with *depression*.",
        "I wasn’t diagnosed with depression until I was 30.",
        "&gt; Were you?\n\nI have been diagnosed with:\n\n* asthma\n* depression",
        'My diagnosis is "major depressive disorder".',
        "As someone with diagnosed depression, I agree.",
    ],
    "own_diagnosis_named_nearby": [
        "I have struggled with depression for years. I was finally diagnosed in May.",
        "I got my diagnosis today. It's depression.",
    ],
    "own_diagnosis_implied": [
        "Depression and gardening\n\nThe beans came up. So did the weeds. My depression hates both."
        " It rained. The shed leaks. I was diagnosed two winters ago.",
    ],
    "quoted": ["> I was diagnosed with depression\n\nSorry.", 'He said "I got diagnosed with depression".'],
    "question": ["Was I diagnosed with depression?", "Diagnosed with depression?"],
    "hypothetical": [
        "If I was diagnosed with depression, I'd say.",
        "I want to get diagnosed with depression.",
    ],
    "negated": ["I have never been diagnosed with depression.", "I have depression but no diagnosis."],
    "not_asserted": ["I pretended I was diagnosed with depression."],
    "other_person": ["My son quit school and was diagnosed with depression.", "Her depression diagnosis"],
    "general_statement": ["A diagnosis of depression takes time."],
    "misdiagnosis": ["I was diagnosed with depression, but it turned out to be my thyroid."],
    "self_diagnosis": ["I self-diagnosed with depression."],
    "not_a_clinician": ["Google diagnosed me with depression."],
    "other_condition": [
        "I was diagnosed with anxiety, not depression.",
        "I was diagnosed with manic depression.",
        "I was diagnosed with lupus and depression is common with it.",
    ],
    "no_diagnosis": ["I have undiagnosed depression."],
}


def verdict(text):
    return judge([text], CONDITION)[0]


@pytest.mark.parametrize(
    ("reason", "text"), [(reason, text) for reason in REASONS for text in REASONS[reason]]
)
def test_each_kind_gets_its_reason(reason, text):
    assert verdict(text) == (reason.startswith("own_"), reason)


FILLER = "The bus was late. It rained. The shop was shut. "


@pytest.mark.parametrize(
    ("condition", "is_claim", "text"),
    [
        ("adhd", True, f"ADHD and choir practice\n\n{FILLER}I got diagnosed last spring."),
        ("ptsd", True, f"Fireworks and PTSD\n\n{FILLER}Since my diagnosis I stay indoors."),
        ("adhd", False, f"ADHD and choir practice\n\n{FILLER}My nephew got diagnosed last spring."),
        ("adhd", False, f"ADHD and choir practice\n\n{FILLER}I was never diagnosed."),
        ("adhd", False, f"Maybe ADHD?\n\n{FILLER}I got diagnosed last spring."),
        ("ocd", False, f"Autism at work\n\nAutism tires me, OCD less. {FILLER}I got diagnosed last spring."),
        ("ocd", False, f"I also have OCD. {FILLER}I got diagnosed last spring."),
        ("anxiety", False, "My anxiety is loud. I was diagnosed in May and Vyvanse helps."),
        ("adhd", False, "I got diagnosed in May. Feel free to add some tips."),
        ("ptsd", True, "The clinic gave me a diagnosis. Dyslexia, PTSD and insomnia."),
        ("ptsd", True, f"I live with asthma, PTSD and gout. {FILLER}My other diagnoses are dull."),
        ("ptsd", True, "I am a welder with gout (diagnosed 2011) and C-PTSD (diagnosed 2020)."),
        ("ptsd", True, "I sold the boat after a diagnosis of PTSD."),
        ("bipolar", True, "Bipolar and night shifts\n\nI was diagnosed with BP at nineteen."),
        ("adhd", True, "I was diagnosed at nine or so with adult ADHD."),
        ("ocd", True, "A locum diagnosed me with OCD after one costly misdiagnosis."),
        ("ocd", False, "I was diagnosed with autism and OCD traits."),
        ("adhd", False, "I have ADHD but I can't get it diagnosed."),
        ("adhd", False, "Quoting you:\n&amp;gt; they diagnosed me with ADHD\n\nWelcome aboard."),
    ],
)
def test_claims_of_any_condition(condition, is_claim, text):
    assert judge([text], load_condition(condition, "careful"))[0].accepted == is_claim


def test_the_development_cases_do_not_regress():
    flags = accepted(TEXTS, "careful")
    hits = sum(flag and label for flag, label in zip(flags, LABELS, strict=True))
    assert hits / sum(flags) >= 0.97
    assert hits / sum(LABELS) >= 0.96


def test_the_labels_of_real_posts_hold_no_text():
    row = re.compile(rf"[0-9a-f]{{16}} (?:{'|'.join(BUILT_IN)}) (?:yes|no)")
    assert all(row.fullmatch(" ".join(label.values())) for label in read_real_labels())


def test_every_candidate_is_a_mental_health_post():
    verdicts = judge(TEXTS, CONDITION)
    candidates = pa.array([text for text, verdict in zip(TEXTS, verdicts, strict=True) if verdict])
    assert pc.all(pc.match_substring_regex(candidates, CONDITION.terms_pattern)).as_py()


def test_a_claim_is_found_at_the_end_of_a_huge_post():
    rejected = "Nothing happened today, and then it rained. " * 20 + "She was diagnosed with depression. "
    assert not verdict(rejected * 470).accepted
    assert verdict(rejected * 470 + "I was diagnosed with depression.").accepted


@given(st.sampled_from(TEXTS))
def test_letter_case_and_apostrophes_change_nothing(text):
    text = text.replace("&gt;", ">")
    if "\n" not in text:
        assert verdict(text.upper().replace("'", "’")) == verdict(text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*" ".join(TEXTS[::9]).split(), *'\n()",.:?']), max_size=14), st.data())
def test_any_jumble_of_words_gets_a_verdict(words, data):
    for word in (data.draw(st.sampled_from(["diagnosed", "diagnosis", "dx"])), "depression"):
        words.insert(data.draw(st.integers(0, len(words))), word)
    found = verdict(" ".join(words))
    assert found.reason in REASONS
    assert found.accepted == found.reason.startswith("own_")
