import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from mindsift.models.rankers.lexical import LexicalScorer
from mindsift.models.rankers.relai import FeedForward
from mindsift.models.rankers.similarity import SimilarityRanker
from mindsift.models.rankers.trained import TrainedRanker

TEXTS = st.lists(st.text("abAB \n!'", max_size=20), min_size=1, max_size=8)


def test_similarity_is_the_cosine_to_the_nearest_example():
    vectors = {"east": [2, 0], "north": [0, 5], "west": [-1, 0]}
    examples = {"1": ["east", "north"], "2": ["west"]}
    ranker = SimilarityRanker.from_examples(examples, lambda texts: np.array([vectors[t] for t in texts]))
    scores = ranker.score(["", ""], np.array([[3, 4], [0, 0]], np.float32))
    np.testing.assert_allclose(scores, [[0.8, -0.6], [0, 0]], atol=1e-6)


@given(TEXTS, TEXTS)
def test_tfidf_agrees_with_scikit_learns(training, unseen):
    training = [*training, "a"]
    theirs = TfidfVectorizer(token_pattern=r"\w+(?:'\w+)?|[!']", sublinear_tf=True).fit(training)
    ours = LexicalScorer.blank(training, 1).features
    # The columns come in another order, so compare the products of rows.
    expected = theirs.transform(unseen) @ theirs.transform(training).T
    np.testing.assert_allclose((ours(unseen) @ ours(training).T).toarray(), expected.toarray(), atol=1e-5)


def test_stems_join_forms_of_a_word():
    assert LexicalScorer.blank(["sleeping"], 1, stems=True).features(["sleepless"]).nnz == 1
    assert LexicalScorer.blank(["sleeping"], 1).features(["sleepless"]).nnz == 0


def test_a_ranker_survives_its_arrays():
    random, texts = np.random.default_rng(0), ["cannot sleep", "sleepless", ""]
    tfidf = LexicalScorer.blank(texts, 2, stems=True).tfidf
    shapes = [(4, 5), (5,), (5, 2), (2,), (len(tfidf.kept), 2), (2,), (3, 4)]
    w1, b1, w2, b2, weights, bias, embeddings = (random.normal(size=shape).astype("f4") for shape in shapes)
    ranker = TrainedRanker(["a", "b"], [(w1, b1), (w2, b2)], LexicalScorer(tfidf, True, weights, bias))
    loaded = TrainedRanker.from_arrays(["a", "b"], ranker.to_arrays())
    np.testing.assert_allclose(loaded.score(texts, embeddings), ranker.score(texts, embeddings), rtol=1e-5)
    assert loaded.score([], embeddings[:0]).shape == (0, 2)


@pytest.mark.parametrize("depth", [1, 3])
def test_the_network_learns_what_no_linear_model_can(depth):
    embeddings = np.random.default_rng(0).normal(size=(600, 4)).astype("f4")
    relevant = embeddings[:, :1] * embeddings[:, 1:2] > 0
    held_out = np.arange(600) >= 400
    layers, _ = FeedForward(embeddings, relevant, depth, seed=0).fit(~held_out, held_out, epochs=None)
    scores = TrainedRanker(["a"], layers).score([""] * 200, embeddings[held_out])
    assert len(layers) == depth + 1
    assert ((scores > 0) == relevant[held_out]).mean() > 0.9
