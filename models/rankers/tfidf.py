"""RELAI's baseline: tf-idf and a logistic regression for each item, fitted by SGD."""

from sklearn.linear_model import SGDClassifier

from mindsift.models.rankers.lexical import LexicalScorer
from mindsift.models.rankers.recipe import Fit, Task
from mindsift.models.rankers.trained import TrainedRanker

# The paper gives neither.
_INVERSE_PENALTY = 5
_EPOCHS = 30


def fit(task: Task) -> Fit:
    """An unjudged pair counts as not relevant. An item with one kind of sentence alone scores 0."""
    data = task.data.select(task.rows)
    scorer = LexicalScorer.blank(data.texts, len(data.items))
    features = scorer.features(data.texts)
    model = SGDClassifier(
        "log_loss",
        alpha=1 / (_INVERSE_PENALTY * len(data)),
        max_iter=_EPOCHS,
        tol=None,
        random_state=task.seed,
    )
    for item, relevant in enumerate(data.relevant.T):
        if relevant.any() and not relevant.all():
            model.fit(features, relevant)
            scorer.weights[:, item], scorer.bias[item] = model.coef_[0], model.intercept_[0]
    return Fit(TrainedRanker(data.items, lexical=scorer))
