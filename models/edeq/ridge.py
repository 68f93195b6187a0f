"""Ridge regression for few users and many features, averaged over settings instead of tuned."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.special import softmax

from mindsift.models.edeq.scale import Floats

# Prior variance of the signal, as a multiple of the noise's.
SIGNAL_TO_NOISE = (0.1, 0.3, 1, 3, 10)
# Prior variance of all the other columns together, as a multiple of the first one's.
REST_TO_FIRST = (0.1, 0.3, 1, 3)
PRIOR_OF_NO_SIGNAL = 0.9


def averaged_ridge(designs: Sequence[Floats], target: Floats) -> tuple[Floats, Floats]:
    """The weights of each design, and what they predict for each row when it is left out of the fit.

    The designs are rival sets of centred features, each with one main column first. Every design and
    prior counts by its marginal likelihood, and so does the chance that nothing predicts the target.
    Predictions are distances from the target's mean.
    """
    n, target = len(target), target - target.mean()
    weights, left_out = np.zeros((len(designs), designs[0].shape[1])), np.zeros(n)
    if np.allclose(target, 0):
        return weights, left_out
    settings = list(product(range(len(designs)), REST_TO_FIRST))
    fits = [(index, *fit) for index, rest in settings for fit in _fits(designs[index], target, rest)]
    no_signal = -(n - 1) / 2 * np.log(target @ target)
    prior_odds = len(fits) * PRIOR_OF_NO_SIGNAL / (1 - PRIOR_OF_NO_SIGNAL)
    posterior = softmax([*(fit[1] for fit in fits), no_signal + np.log(prior_odds)])
    for share, (index, _, fit_weights, fit_left_out) in zip(posterior[:-1], fits, strict=True):
        weights[index] += share * fit_weights
        left_out += share * fit_left_out
    return weights, left_out


def _fits(design: Floats, target: Floats, rest_to_first: float) -> list[tuple[float, Floats, Floats]]:
    """The log marginal likelihood, weights and left-out predictions at each of `SIGNAL_TO_NOISE`."""
    n = len(target)
    variances = np.maximum(design.var(axis=0), 1e-12)
    prior = np.full(design.shape[1], rest_to_first / variances[1:].sum())
    prior[0] = 1 / variances[0]
    eigenvalues, vectors = np.linalg.eigh((design * prior) @ design.T)
    rotated = vectors.T @ target
    fits = []
    for ratio in SIGNAL_TO_NOISE:
        precision = 1 / (1 + ratio * eigenvalues)
        likelihood = np.log(precision).sum() / 2 - (n - 1) / 2 * np.log(precision @ rotated**2)
        dual = vectors @ (precision * rotated)
        # Both terms in n allow for the mean, which would otherwise leak each row's target back to it.
        left_out = target * n / (n - 1) - dual / (vectors**2 @ precision - 1 / n)
        fits.append((likelihood, ratio * prior * (dual @ design), left_out))
    return fits
