"""Penalised logistic regression over any differentiable margin, which scikit-learn's does not take."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from threadpoolctl import threadpool_limits

from mindsift.models.users.neural.vocabulary import Integers

Floats = NDArray[np.float64]
Labels = NDArray[np.bool_]

MAX_STEPS = 60


class Predictor(Protocol):
    """Some users' log-odds, short of a bias, as a function of `size` weights."""

    @property
    def size(self) -> int: ...

    def margins(self, weights: Floats) -> Floats: ...

    def gradient(self, weights: Floats, errors: Floats) -> Floats:
        """The gradient of `errors @ margins(weights)`."""


@dataclass(frozen=True)
class Linear:
    features: sparse.csr_array | Floats

    @property
    def size(self) -> int:
        return int(self.features.shape[1])

    # Vectors take the type of the features, or SciPy would widen a copy of those for each product.
    def margins(self, weights: Floats) -> Floats:
        return np.asarray(self.features @ weights.astype(self.features.dtype), np.float64)

    def gradient(self, weights: Floats, errors: Floats) -> Floats:
        return np.asarray(errors.astype(self.features.dtype) @ self.features, np.float64)


def log_odds(predictor: Predictor, weights: Floats) -> Floats:
    """Fitted weights end with the bias."""
    return np.asarray(predictor.margins(weights[:-1]) + weights[-1])


def fit_logistic(
    predictor: Predictor, labels: Labels, importance: Floats, cost: float, *, non_negative: bool = False
) -> Floats:
    """Minimise the log-loss, weighted by `importance`, plus the squared weights over twice the `cost`."""

    def loss_and_gradient(fitted: Floats) -> tuple[float, Floats]:
        weights, odds = fitted[:-1], log_odds(predictor, fitted)
        loss = importance @ (np.logaddexp(0, odds) - labels * odds) + weights @ weights / (2 * cost)
        errors = importance * (expit(odds) - labels)
        return float(loss), np.append(predictor.gradient(weights, errors) + weights / cost, errors.sum())

    bounds = [(0, None)] * predictor.size + [(None, None)] if non_negative else None
    options = {"maxiter": MAX_STEPS, "ftol": 1e-6}
    start = np.zeros(predictor.size + 1)
    with threadpool_limits(1, "blas"):  # NumPy's threads and SciPy's would fight over the cores.
        best = minimize(loss_and_gradient, start, method="L-BFGS-B", jac=True, bounds=bounds, options=options)
    return np.asarray(best.x)


def cross_fit(predictor: Predictor, labels: Labels, folds: Integers, cost: float) -> tuple[Floats, Floats]:
    """The mean weights of one class-balanced fit for each fold, and each user's log-odds when held out."""
    balance = len(labels) / (2 * np.bincount(labels)[labels.astype(int)])
    mean, held_out = np.zeros(predictor.size + 1), np.empty(len(labels))
    for fold in range(folds.max() + 1):
        weights = fit_logistic(predictor, labels, balance * (folds != fold), cost)
        held_out[folds == fold] = log_odds(predictor, weights)[folds == fold]
        mean += weights / (folds.max() + 1)
    return mean, held_out


def deal_folds(labels: Labels, count: int, seed: int) -> Integers:
    """A fold for each user, with each class spread evenly."""
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    return np.argsort(shuffled[np.argsort(labels[shuffled], kind="stable")]) % count
