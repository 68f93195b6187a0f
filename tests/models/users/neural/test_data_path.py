import numpy as np
import pyarrow as pa
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from mindsift.models.users.neural.store import Piece, Store
from mindsift.models.users.neural.vocabulary import UNKNOWN, WORD_OR_MARK, Vocabulary, tokenise

TEXTS = st.lists(st.text("abB '’.!\n\té😀", max_size=30), max_size=6)
PEOPLE = st.lists(st.lists(st.lists(st.integers(1, 9), max_size=4), max_size=3), min_size=1, max_size=6)


def words_in(texts, cap=100):
    return tokenise(pa.chunked_array([texts[:2], texts[2:]], pa.string()), cap)


def piece_of(people):
    posts = [post for person in people for post in person]
    rows = np.array([word for post in posts for word in post], np.int32).reshape(-1, 1)
    return Piece(rows, np.array(list(map(len, posts)), np.int64), np.array(list(map(len, people)), np.int64))


@given(TEXTS, st.integers(1, 8))
def test_tokenising_in_bulk_equals_one_text_at_a_time(texts, cap):
    words = words_in(texts, cap)
    expected = [WORD_OR_MARK.findall(text.lower().replace("’", "'"))[:cap] for text in texts]
    assert words.lengths.tolist() == list(map(len, expected))
    assert [words.spellings[code] for code in words.codes] == [word for text in expected for word in text]


def test_the_vocabulary_holds_the_most_frequent_repeated_words_within_the_cap():
    batches = [words_in(["b a b, late late"], cap=4), words_in(["B a c c once"])]
    assert Vocabulary.most_frequent(batches, 10).words == ["b", "a", "c"]
    small = Vocabulary.most_frequent(batches, 2)
    assert small.numbers(words_in(["a c b"])).tolist() == [3, UNKNOWN, 2]


@given(PEOPLE, st.data())
def test_a_store_gives_back_any_users_with_their_gaps_filled(people, data):
    store = Store.temporary([piece_of(people[:2]), piece_of(people[2:])], None)
    wanted = np.array(data.draw(st.lists(st.integers(0, len(people) - 1), min_size=1)))
    assert np.concatenate(list(store.groups(wanted, rows=5))).tolist() == wanted.tolist()

    batch = store.batch(wanted, torch.device("cpu"))
    expected = piece_of([[post or [0] for post in people[user] or [[]]] for user in wanted])
    assert batch.rows.tolist() == expected.rows.tolist()
    assert batch.posts.lengths.tolist() == expected.lengths.tolist()
    assert batch.users.lengths.tolist() == expected.counts.tolist()


def test_a_lasting_store_is_reused_only_if_it_was_finished(tmp_path):
    def killed():
        yield piece_of([[[7, 7, 7]]])
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Store.lasting(killed(), tmp_path / "train")
    assert Store.lasting([piece_of([[[1, 2]]])], tmp_path / "train").rows.tolist() == [[1], [2]]
    assert Store.lasting(killed(), tmp_path / "train").rows.tolist() == [[1], [2]]
