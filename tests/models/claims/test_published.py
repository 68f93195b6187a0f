import json
import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindsift.models.claims.detect import judge
from mindsift.tasks.claims.conditions import LISTS, RSDD_DEPRESSION, load_condition, rsdd_list

CONDITION = load_condition("depression", "published")
EXPANSIONS = json.loads((LISTS / "rsdd" / "expansions.json").read_bytes())


def expand(name):
    return [
        " ".join(words)
        for template in rsdd_list(name)
        for words in product(*(spell_out(word) for word in template.split(" ")))
    ]


def spell_out(word):
    placeholder = word.rstrip(",")
    return [choice + word[len(placeholder) :] for choice in EXPANSIONS.get(placeholder, [placeholder])]


POSITIVE, NEGATIVE = expand("diagpatterns_positive"), expand("diagpatterns_negative")


def literal_reading(text):
    text = re.sub(r"\s+", " ", text.lower().replace("’", "'"))

    def spans(phrases, boundary):
        present = [phrase for phrase in phrases if phrase in text]
        return [
            m.span(1) for phrase in present for m in re.finditer(f"{boundary}(?=({re.escape(phrase)}))", text)
        ]

    pairs = product(spans(POSITIVE, r"\b"), spans(RSDD_DEPRESSION, ""))
    return any(max(c - b, a - d) <= 80 for (a, b), (c, d) in pairs) and not spans(NEGATIVE, r"\b")


def verdict(text):
    return judge([text], CONDITION)[0]


@settings(max_examples=300)
@given(
    st.permutations(range(4)),
    st.sampled_from(POSITIVE),
    st.sampled_from(RSDD_DEPRESSION),
    st.integers(65, 85).map("x".__mul__),
    st.sampled_from(NEGATIVE) | st.just(""),
    st.sampled_from([" ", "\n\t", ""]),
)
def test_equals_a_literal_reading_of_the_rule(order, positive, name, filler, negative, space):
    pieces = [positive.upper().replace("'", "’"), name, filler, negative]
    text = space.join(pieces[position] for position in order)
    assert verdict(text).accepted == literal_reading(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"I was diagnosed with{'.' * 80}depression", "positive_pattern"),
        (f"I was diagnosed with{'.' * 81}depression", "condition_too_far"),
        (f"major depressive disorder{'.' * 80}I was diagnosed", "positive_pattern"),
        (f"major depressive disorder{'.' * 81}I was diagnosed", "condition_too_far"),
        ("If I was diagnosed with depression", "positive_pattern"),
        ("Naomi was diagnosed with depression", "no_positive_pattern"),
        (f"I was diagnosed with depression. {'Well. ' * 99}My mom got diagnosed too", "negative_pattern"),
    ],
)
def test_reasons(text, reason):
    assert verdict(text) == (reason == "positive_pattern", reason)


def test_a_candidate_names_both_a_diagnosis_and_the_condition():
    assert judge(["I was diagnosed", "depression", ""], CONDITION) == [None, None, None]
