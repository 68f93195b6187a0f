import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import Item, Questionnaire, load_questionnaire


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("BDI-II", range(1, 22)),
        ("phq-9", range(1, 10)),
        ("gad-7", range(1, 8)),
        ("asrs", range(1, 19)),
        ("ede-q", [*range(1, 13), *range(19, 29)]),
    ],
)
def test_built_ins_keep_the_instruments_numbers(name, numbers):
    questionnaire = load_questionnaire(name)
    assert questionnaire.item_ids == [str(number) for number in numbers]
    examples = [text for item in questionnaire.items for text in item.examples]
    assert len(set(examples)) == len(examples) >= 5 * len(numbers)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_values_stay_as_typed(tmp_path, encoding):
    path = tmp_path / "mine.yml"
    path.write_text(
        "Items:\n  - {ID: 010, Title: No, examples: I’m off my café au lait}\n", encoding=encoding
    )
    assert load_questionnaire(path) == Questionnaire(
        "mine", (Item("010", "No", ("I’m off my café au lait",)),)
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs `items`"),
        ("items: [", "not a valid questionnaire"),
        ("items: [{title: a, examples: [b]}]", "entry 1 of `items` needs an `id`"),
        ("items: [{id: a b, examples: [b]}]", "without spaces"),
        ("items: [{id: 1, examples: ['  ']}]", "item 1 needs at least one sentence"),
        ("items:\n- id: 1\n  examples:\n  - note: sad", "in quotes"),
        ("items: [{id: 1, examples: [a]}, {id: '1', examples: [b]}]", "more than one item has the id 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    path = tmp_path / "bad.yaml"
    path.write_text(text)
    with pytest.raises(InputError, match=rf"bad\.yaml.*{cause}"):
        load_questionnaire(path)


def test_an_unknown_name_lists_the_built_ins():
    with pytest.raises(InputError, match="bdi-ii, ede-q"):
        load_questionnaire("bdi")


@given(st.lists(st.text(min_size=1).map(str.strip).filter(bool), min_size=1, max_size=3))
def test_yaml_round_trip(tmp_path, examples):
    questionnaire = Questionnaire("q", (Item("1", examples[0], tuple(examples)),))
    (tmp_path / "q.yaml").write_text(questionnaire.to_yaml())
    assert load_questionnaire(tmp_path / "q.yaml") == questionnaire


@pytest.mark.parametrize(
    ("title", "example", "cause"),
    [("Joy", "I feel #blessed", "line 5 would be cut"), ("", "I am", "title of item 1")],
)
def test_a_cut_example_and_an_empty_title_are_refused(tmp_path, title, example, cause):
    (tmp_path / "q.yaml").write_text(
        f"items:\n- id: 1  # first\n  title: {title}\n  examples:\n  - {example}\n"
    )
    with pytest.raises(InputError, match=cause):
        load_questionnaire(tmp_path / "q.yaml")
