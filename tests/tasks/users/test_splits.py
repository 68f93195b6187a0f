from dataclasses import replace

import pytest

from mindsift.models.users.reading import Reading
from mindsift.tasks.parsing.trees import ensure_trees
from mindsift.tasks.users.splits import CorpusReader, last_chunk
from tests.tasks.users.corpora import make_corpus, planted


@pytest.fixture
def people():
    """The first, one in the middle and the last of the test users have no posts."""
    people = planted(groups=12)
    return [replace(each, times=[], texts=[]) if each.number in (4, 11, 23) else each for each in people]


def texts_by_user(users, **options):
    found = []
    for batch in users.batches(**options):
        texts = iter(batch.posts["text"].to_pylist())
        found += [[next(texts) for _ in range(count)] for count in batch.counts]
        assert next(texts, None) is None
    return found


@pytest.mark.parametrize("take", ["earliest", "latest", "random"])
def test_a_split_streams_its_users_selected_posts_whatever_the_parts_and_ids(run, people, take):
    reading, tested = Reading(max_posts=3, take=take), [each for each in people if each.split == "test"]
    expected = [[each.texts[at] for at in reading.select(len(each.texts), each.number)] for each in tested]
    for parts, id_format in [(1, "{}"), (7, "x{:b}")]:
        reader = CorpusReader(make_corpus(run, "c", people, id_format, parts=parts), reading)
        users = reader.users(reader.members("test"))
        assert users.labels.tolist() == [each.diagnosed for each in tested]
        assert texts_by_user(users) == expected
        assert texts_by_user(users, every_post=True) == [each.texts for each in tested]


def test_a_chunk_shows_nothing_that_was_released_later(run, people):
    corpus = make_corpus(run, "c", people, chunks=2)
    reader = CorpusReader(corpus, Reading(max_posts=2, take="latest"))
    early = [each.texts[: (len(each.texts) + 1) // 2][-2:] for each in people if each.split == "test"]
    assert last_chunk(corpus) == 2
    assert texts_by_user(reader.users(reader.members("test"), until_chunk=1)) == early


def test_each_selected_post_gets_its_own_trees(run, people, stanza_dir):
    corpus = make_corpus(run, "c", people, parts=2)
    trees = ensure_trees(run, corpus, Reading(max_posts=4, max_tokens=500), str(stanza_dir))
    reader = CorpusReader(corpus, Reading(max_posts=2), trees)
    batches = list(reader.users(reader.members("test")).batches(trees=True))
    assert sum(len(batch.posts) for batch in batches) == 10
    for batch in batches:
        spelled = [""] * len(batch.posts)
        for sentence in batch.trees.to_pylist():
            spelled[sentence["post"]] += "".join(sentence["words"]).replace(" ", "")
        assert spelled == [text.replace(" ", "") for text in batch.posts["text"].to_pylist()]
