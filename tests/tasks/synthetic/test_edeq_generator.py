import numpy as np

from mindsift.tasks.corpora.erisk_xml import read_subjects
from mindsift.tasks.edeq.answer_files import read_answers
from mindsift.tasks.questionnaires import load_questionnaire
from mindsift.tasks.synthetic.edeq import WORDING, Population, generate_users, write_collection

SIGNS = [phrase.lower() for phrases in WORDING["signs"].values() for phrase in phrases]


def test_the_files_hold_the_users_of_that_seed(tmp_path):
    population, background = Population(3, 2, writings=20), ["Fish & chips <3 are\x1freal text."]
    write_collection(tmp_path, population, seed=1, background=background)
    user = list(generate_users(population, seed=1, background=background))[-1]
    subject = read_subjects(sorted((tmp_path / "test").iterdir()))[-1]
    assert read_answers(tmp_path / "test_answers.txt")[subject.id] == user.answers.tolist()
    assert [writing.text.split() for writing in subject.writings[::-1]] == [
        " ".join(sentences).split() for sentences in user.writings
    ]
    assert list(generate_users(population, seed=2, background=background))[-1].writings != user.writings


def test_severity_drives_a_small_share_of_the_writing():
    users = list(generate_users(Population(40, 0), seed=0))
    texts = [" ".join(map(" ".join, user.writings)).lower() for user in users]
    shares = [sum(map(text.count, SIGNS)) / 300 for text in texts]
    assert 0.02 < np.mean(shares) < 0.05
    assert np.corrcoef(shares, [user.answers.mean() for user in users])[0, 1] > 0.6


def test_no_sign_is_a_rewording_of_an_example():
    examples = [text for texts in load_questionnaire("ede-q").examples.values() for text in texts]
    example_words = [set(text.lower().strip(".").split()) for text in examples]
    for words in (set(sign.split()) for sign in SIGNS):
        assert max(len(words & other) / len(words | other) for other in example_words) < 0.5
