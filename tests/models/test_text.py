import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.models.text import LONGEST_SENTENCE, count_words, split_sentences, tidy


def split(text):
    return split_sentences([text])[0].to_pylist()


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (
            'A title\n\nI weigh 55.5 kg. "Why?" she asked... no idea',
            'A title|I weigh 55.5 kg.|"Why?"|she asked...|no idea',
        ),
        (
            "I saw Dr. Lee, e.g. on Monday.It went well!! Bye",
            "I saw Dr. Lee, e.g. on Monday.|It went well!!|Bye",
        ),
        ("> I can't sleep.\n\nSame here\n&gt; nor eat\n>_< oops", "Same here|>_< oops"),
        ("# Update\n&amp;#x200B;\n\n* **no** sleep\n2. _less_ food\n---", "Update|no sleep|_less_ food"),
        ("See [my post](https://x.example/a_(b)) or https://x.example/c. F*ck.", "See my post or .|F*ck."),
        (">!I cried!< and \\- ~~not~~ so\n```\nx = 1\n```\nok", "I cried and - not so|ok"),
    ],
)
def test_markdown_becomes_the_writers_own_sentences(text, sentences):
    assert split(text) == sentences.split("|")


@given(st.lists(st.text('ab .!"\n') | st.none(), max_size=4), st.integers(1, 300))
def test_splitting_loses_no_letter_and_bounds_each_sentence(texts, repeats):
    texts = [text and text * repeats for text in texts]
    sentences, counts = split_sentences(texts)
    assert len(counts) == len(texts) and counts.sum() == len(sentences)
    letters = [
        list(filter(str.isalpha, "".join(filter(None, each)))) for each in (sentences.to_pylist(), texts)
    ]
    assert letters[0] == letters[1]
    assert all(0 < len(sentence) <= LONGEST_SENTENCE for sentence in sentences.to_pylist())


def test_leftovers_are_no_words():
    texts = pa.array(["a&#x200B;", "b&amp;#x200B; #x200B;", "c&nbsp;d\u200b", "R&D <3", None])
    assert tidy(texts).to_pylist() == ["a", "b ", "c d", "R&D <3", ""]


@given(st.lists(st.text("aé \n") | st.none(), max_size=6), st.integers(0, 2))
def test_words_are_counted_as_python_splits_them(texts, skipped):
    counts = count_words(pa.array(texts, pa.string())[skipped:])
    assert counts.tolist() == [len((text or "").split()) for text in texts[skipped:]]
