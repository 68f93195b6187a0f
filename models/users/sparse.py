"""The paper's four sparse baselines: a linear SVM or naive Bayes, on words alone or with lexicons."""

import json
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from mindsift.models.tfidf import TfIdf
from mindsift.models.users.bags import count_pairs, count_words, read_words
from mindsift.models.users.base import Epoch, Hyperparameters, UserModel, Users
from mindsift.models.users.lexicon import Lexicon, open_lexicon

LEXICONS = "lexicons.json"

Floats = NDArray[np.float64]


class SparseModel(UserModel):
    """A linear function of a user's word counts and of their counts in each lexicon category."""

    uses_lexicons: ClassVar[bool] = False
    lexicons: Sequence[Lexicon] = ()

    @abstractmethod
    def _learn(self, words: sparse.csr_array, categories: Floats, labels: NDArray[np.bool_]) -> None:
        """Set `self.arrays`."""

    @abstractmethod
    def _margins(self, words: sparse.csr_array, categories: Floats) -> Floats:
        """Above 0 is diagnosed."""

    def fit(self, train: Users, validation: Users, checkpoint: Path | None = None) -> Sequence[Epoch]:
        if self.uses_lexicons:
            self.lexicons = [self.setup.emotion_lexicon or open_lexicon()]
            self.lexicons += [self.setup.liwc] if self.setup.liwc else []
        words = count_words(train)
        self.tf_idf = TfIdf.fit(words)
        self._learn(words, self._count_categories(train), train.labels)
        self.arrays |= asdict(self.tf_idf)
        return ()

    def score(self, users: Users) -> Floats:
        margins = self._margins(count_words(users), self._count_categories(users))
        # Naive Bayes' log-odds run into the thousands, where a sigmoid would round them all to a tie.
        return np.asarray(0.5 + 0.5 * margins / (1 + np.abs(margins)))

    def save(self, folder: Path) -> None:
        super().save(folder)
        (folder / LEXICONS).write_text(json.dumps([asdict(lexicon) for lexicon in self.lexicons]))

    def load(self, folder: Path) -> None:
        super().load(folder)
        self.tf_idf = TfIdf(self.arrays["kept"], self.arrays["rarity"])
        self.lexicons = [Lexicon(**fields) for fields in json.loads((folder / LEXICONS).read_text())]

    def resources(self) -> dict[str, str]:
        roles = ("emotion_lexicon", "liwc")
        return {role: lexicon.name for role, lexicon in zip(roles, self.lexicons, strict=False)}

    def _count_categories(self, users: Users) -> Floats:
        def count() -> Floats:
            rows = []
            for batch, words in read_words(users):
                shape = (len(batch.counts), max(len(words.spellings), 1))
                used = count_pairs(np.repeat(batch.owners, words.lengths), words.codes, shape)
                memberships = [lexicon.membership(words.spellings or [""]) for lexicon in self.lexicons]
                rows.append((used @ sparse.hstack(memberships)).toarray())
            return np.vstack(rows, dtype=np.float64)

        if not self.lexicons:
            return np.empty((len(users), 0))
        return users.remember(("categories", repr(self.lexicons)), count)


class BowSvm(SparseModel):
    """Tf-idf words. Categories are standardised shares of the words, together about as long as those."""

    defaults: ClassVar[Hyperparameters] = {"cost": 1.0, "balanced": True}
    grid: ClassVar[Sequence[Hyperparameters]] = ({}, {"cost": 0.1}, {"cost": 10.0}, {"balanced": False})

    def _learn(self, words: sparse.csr_array, categories: Floats, labels: NDArray[np.bool_]) -> None:
        shares = _shares(words, categories)
        spread = shares.std(axis=0) * np.sqrt(shares.shape[1])
        self.arrays = {"centre": shares.mean(axis=0), "spread": np.where(spread > 0, spread, 1.0)}
        svm = LinearSVC(
            C=self.hyperparameters["cost"],
            class_weight="balanced" if self.hyperparameters["balanced"] else None,
            dual=False,
        ).fit(self._features(words, categories), labels)
        self.arrays |= {"weights": svm.coef_[0].copy(), "bias": svm.intercept_.copy()}

    def _margins(self, words: sparse.csr_array, categories: Floats) -> Floats:
        return np.asarray(self._features(words, categories) @ self.arrays["weights"] + self.arrays["bias"])

    def _features(self, words: sparse.csr_array, categories: Floats) -> sparse.csr_array:
        standardised = (_shares(words, categories) - self.arrays["centre"]) / self.arrays["spread"]
        return _side_by_side(self.tf_idf.weigh(words), standardised)


class BowMnb(SparseModel):
    """Raw counts, of words and of categories alike."""

    defaults: ClassVar[Hyperparameters] = {"smoothing": 1.0}
    grid: ClassVar[Sequence[Hyperparameters]] = ({}, *({"smoothing": value} for value in (0.01, 0.1, 10.0)))

    def _learn(self, words: sparse.csr_array, categories: Floats, labels: NDArray[np.bool_]) -> None:
        bayes = MultinomialNB(alpha=self.hyperparameters["smoothing"])
        bayes.fit(_side_by_side(words[:, self.tf_idf.kept], categories), labels)
        control, diagnosed = bayes.feature_log_prob_
        self.arrays = {"weights": diagnosed - control, "bias": np.diff(bayes.class_log_prior_)}

    def _margins(self, words: sparse.csr_array, categories: Floats) -> Floats:
        features = _side_by_side(words[:, self.tf_idf.kept], categories)
        return np.asarray(features @ self.arrays["weights"] + self.arrays["bias"])


class FeatureRichSvm(BowSvm):
    uses_lexicons = True


class FeatureRichMnb(BowMnb):
    uses_lexicons = True


def _shares(words: sparse.csr_array, categories: Floats) -> Floats:
    return np.asarray(categories / np.maximum(words.sum(axis=1), 1)[:, None])


def _side_by_side(words: sparse.csr_array, categories: Floats) -> sparse.csr_array:
    return sparse.hstack([words, sparse.csr_array(categories)], format="csr")
