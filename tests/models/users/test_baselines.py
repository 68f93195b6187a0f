from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from mindsift.models.recipes import USER_RECIPES
from mindsift.models.users import bags
from mindsift.models.users.base import Setup
from mindsift.models.users.lexicon import Lexicon
from mindsift.models.users.neural.vocabulary import WORD_OR_MARK
from mindsift.tasks.synthetic.users import PLANTED, SyntheticUser, generate_users, splits_in_memory

SPARSE = ["bow-svm", "bow-mnb", "feature-rich-svm", "feature-rich-mnb"]
USERS = list(generate_users(PLANTED))


def writers(*histories, split="test", diagnosed=False):
    return [
        SyntheticUser(number, diagnosed, split, list(range(len(texts))), list(texts), [])
        for number, texts in enumerate(histories)
    ]


def fitted(name, users, setup=None):
    splits, model = splits_in_memory(users), USER_RECIPES[name].load()(setup or Setup())
    model.fit(splits["train"], splits["validation"])
    return model, splits["test"]


@pytest.mark.parametrize("name", ["bow-svm", "bow-mnb"])
def test_bags_of_words_match_the_textbook_pipelines(name):
    options = {"token_pattern": WORD_OR_MARK.pattern, "min_df": 2}
    svm = LinearSVC(class_weight="balanced", dual=False)
    steps = {
        "bow-svm": (TfidfVectorizer(sublinear_tf=True, **options), svm),
        "bow-mnb": (CountVectorizer(**options), MultinomialNB()),
    }
    train, test = ([user for user in USERS if user.split == split] for split in ("train", "test"))
    pipeline = make_pipeline(*steps[name]).fit(
        [" ".join(u.texts) for u in train], [u.diagnosed for u in train]
    )
    texts = [" ".join(user.texts) for user in test]
    if name == "bow-svm":
        margins = pipeline.decision_function(texts)
    else:
        margins = np.diff(pipeline.predict_log_proba(texts))[:, 0]
    model, users = fitted(name, USERS)
    assert model.score(users) == pytest.approx(0.5 + 0.5 * margins / (1 + abs(margins)), abs=0.01)


@pytest.mark.parametrize("name", [*SPARSE, "dates-and-counts"])
def test_a_saved_model_scores_the_same_even_users_who_said_nothing(name, tmp_path):
    users = USERS + writers([], [""], ["Hello"], [])
    model, test = fitted(name, users, Setup(liwc=Lexicon("mine.dic", {"self": ["i", "my*"]})))
    model.save(tmp_path)
    loaded = USER_RECIPES[name].load()(Setup())
    loaded.load(tmp_path)
    assert loaded.score(splits_in_memory(users)["test"]).tolist() == model.score(test).tolist()
    assert loaded.resources() == ({"emotion_lexicon": "VADER", "liwc": "mine.dic"} if "rich" in name else {})
    assert np.isfinite(loaded.score(splits_in_memory(writers([]))["test"])).all()


@pytest.mark.parametrize("kind", ["svm", "mnb"])
def test_a_lexicon_carries_over_to_words_never_seen_in_training(kind):
    users = writers(*[["so sad today"]] * 5, split="train", diagnosed=True)
    users += writers(*[["so happy today"]] * 5, split="train")
    users += writers(["so miserable today"], ["so delighted today"])
    (plain, test), (rich, _) = (fitted(f"{features}-{kind}", users) for features in ("bow", "feature-rich"))
    assert len(set(plain.score(test))) == 1
    assert (rich.score(test) > 0.5).tolist() == [True, False]


def test_a_word_takes_its_own_entry_or_its_longest_prefix():
    lexicon = Lexicon("toy", {"a": ["sun*"], "b": ["sunn*", "sunday"]})
    found = lexicon.membership(["sun", "sunny", "sunday", "su"]).toarray()
    assert found.tolist() == [[1, 0], [0, 1], [0, 1], [0, 0]]


@given(st.lists(st.lists(st.text("ab .", max_size=8), max_size=4), min_size=1, max_size=6))
def test_each_user_gets_their_own_words_however_posts_are_batched(monkeypatch, histories):
    monkeypatch.setattr(bags, "POSTS_AT_ONCE", 3)
    counts = bags.count_words(splits_in_memory(writers(*histories))["test"])
    assert counts.shape[0] == len(histories)
    for user, texts in enumerate(histories):
        row = counts[[user]]
        expected = Counter(bags.buckets(WORD_OR_MARK.findall(" ".join(texts))).tolist())
        assert dict(zip(row.indices.tolist(), row.data.tolist(), strict=True)) == expected


def test_dates_and_counts_finds_a_confound_and_nothing_else():
    def bunched(user):
        return replace(user, times=[1_300_000_000 + time // 100 for time in user.times])

    users = list(generate_users(replace(PLANTED, groups=300)))
    model, test = fitted("dates-and-counts", [replace(user, texts=["x"] * len(user.texts)) for user in users])
    assert roc_auc_score(test.labels, model.score(test)) == pytest.approx(0.5, abs=0.12)
    model, test = fitted("dates-and-counts", [bunched(user) if user.diagnosed else user for user in users])
    assert roc_auc_score(test.labels, model.score(test)) > 0.95
