"""The student of a screened run, and the bags that it reads."""

import numpy as np
import pyarrow as pa
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from mindsift.models.rankers.similarity import unit_rows
from mindsift.models.screening import Student
from mindsift.models.token_bags import bags, first_gates

VOCABULARY, SLOTS = 30, 16
SENTENCES = st.lists(st.lists(st.integers(0, VOCABULARY - 1), max_size=70), min_size=1, max_size=5)


def token_lists(sentences):
    return pa.array(sentences, pa.large_list(pa.int32()))


@given(SENTENCES)
def test_a_bag_has_unit_length_and_owes_nothing_to_other_sentences(sentences):
    chance = np.random.default_rng(0)
    rarity = chance.uniform(1, 9, VOCABULARY).astype(np.float32)
    gates = torch.tensor(chance.normal(size=len(first_gates(VOCABULARY))), dtype=torch.float32)
    tokens = token_lists(sentences)
    columns, weights, offsets = bags(tokens, rarity, gates, SLOTS)
    for row, sentence in enumerate(sentences):
        own = slice(offsets[row], offsets[row + 1])
        columns_alone, weights_alone, _ = bags(tokens[row : row + 1], rarity, gates, SLOTS)
        assert columns[own].tolist() == columns_alone.tolist()
        assert weights[own].tolist() == pytest.approx(weights_alone.tolist(), rel=1e-5)
        is_token = columns[own] < VOCABULARY
        assert columns[own][is_token].tolist() == sentence
        assert float(weights[own][is_token].norm()) == pytest.approx(float(bool(sentence)), rel=1e-5)


def test_the_student_learns_which_word_a_sentence_turns_on():
    """Here it is the word before a marker."""
    chance, marker = np.random.default_rng(0), 1
    meanings = unit_rows(chance.normal(size=(400, 32)))
    sentences = chance.integers(2, len(meanings), (60_500, 8))
    rows, places = np.arange(len(sentences)), chance.integers(0, 7, len(sentences))
    sentences[rows, places + 1] = marker
    real = unit_rows(meanings[sentences].sum(axis=1) + 3 * meanings[sentences[rows, places]])
    examples = token_lists([[], *sentences[501:].tolist()])
    student = Student.fit(examples, real[500:].astype(np.float16), meanings)
    ungated = Student(student.rarity, first_gates(len(meanings)), student.vectors, student.bias)
    unseen = token_lists(sentences[:500].tolist())
    errors = [
        1 - (unit_rows(each.encode(unseen)) * real[:500]).sum(axis=1).mean() for each in (student, ungated)
    ]
    assert errors[0] < 0.8 * errors[1]
