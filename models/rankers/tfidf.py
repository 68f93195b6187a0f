"""RELAI's baseline: tf-idf and a logistic regression for each item, fitted by SGD."""

import numpy as np
from sklearn.linear_model import SGDClassifier

from mindsift.models.rankers.lexical import LexicalScorer, TfIdf
from mindsift.models.rankers.training_set import TrainingSet

# The paper gives neither.
_INVERSE_PENALTY = 5
_EPOCHS = 30


def fit_tfidf(data: TrainingSet, seed: int) -> LexicalScorer:
    """An unjudged pair counts as not relevant. An item with one kind of sentence alone scores 0."""
    tfidf = TfIdf.fit(data.texts)
    features = tfidf(data.texts)
    weights = np.zeros((len(tfidf.terms), len(data.items)), dtype=np.float32)
    bias = np.zeros(len(data.items), dtype=np.float32)
    model = SGDClassifier(
        "log_loss", alpha=1 / (_INVERSE_PENALTY * len(data)), max_iter=_EPOCHS, tol=None, random_state=seed
    )
    for item, relevant in enumerate(data.relevant.T):
        if relevant.any() and not relevant.all():
            model.fit(features, relevant)
            weights[:, item], bias[item] = model.coef_[0], model.intercept_[0]
    return LexicalScorer(tfidf, weights, bias)
