"""How much more often one group describes a symptom than another. The person is the unit."""

import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, stats

type Floats = NDArray[np.float64]

FEWEST_PEOPLE = 5  # in a group
FEWEST_WITH_EVENTS = 5  # in all
_ENOUGH_TO_MODEL = 8  # people with events in each group; with fewer, the model's intervals are too narrow
_ENOUGH_A_TERM = 5


class Effect(NamedTuple):
    """A rate ratio with its 95% interval.

    If it `is_bound`, the ratio is one end, and the other may be infinite.
    """

    ratio: float
    low: float
    high: float
    p: float
    is_bound: bool = False


def rate_ratio(
    events: Floats,
    exposure: Floats,
    variable: Floats,
    covariates: Floats,
    sets: NDArray[np.int64],
    is_group: bool,
) -> Effect | None:
    """For a step of 1 in `variable`. People who share a number in `sets` were matched.

    None if events are too few.
    """
    has_events = events > 0
    fewest = (
        min(has_events[variable == level].sum() for level in (0, 1)) if is_group else has_events.sum() // 2
    )
    # More terms than the events can bear would fit each one exactly.
    if has_events.sum() < FEWEST_WITH_EVENTS + _ENOUGH_A_TERM * covariates.shape[1]:
        return None
    others = np.column_stack([np.ones(len(events)), covariates])
    if fewest < _ENOUGH_TO_MODEL:
        return _exact(events, exposure, variable, others) if is_group else None
    # Sets differ in how many controls they found. Their make-up as a term keeps the comparison within them.
    sizes = np.bincount(sets)
    if sizes.max() > 1 and np.ptp(make_up := (np.bincount(sets, variable) / sizes)[sets]) > 1e-9:
        others = (
            np.column_stack([others, make_up])
            if np.std(variable - make_up) > np.std(variable) / 2
            else others
        )
    design = np.column_stack([variable, others])
    weights, expected, dispersion = _fit(events, exposure, design)
    error, freedom = _jackknife(
        design,
        (events - expected) / (1 + dispersion * expected),
        expected / (1 + dispersion * expected),
        sets,
    )
    reach = stats.t.ppf(0.975, freedom) * error
    ratio, low, high = np.exp(weights[0] + np.array([0, -reach, reach])).tolist()
    return Effect(ratio, low, high, float(2 * stats.t.sf(abs(weights[0]) / error, freedom)))


def _fit(events: Floats, exposure: Floats, design: Floats) -> tuple[Floats, Floats, float]:
    """A negative binomial model, so that a few prolific writers do not speak for everyone."""
    from statsmodels.genmod.families import NegativeBinomial, Poisson
    from statsmodels.genmod.generalized_linear_model import GLM

    family = Poisson()
    with warnings.catch_warnings(action="ignore"):
        for _ in range(3):
            fitted = GLM(events, design, family, exposure=exposure).fit()
            dispersion = _dispersion(events, fitted.mu)
            family = NegativeBinomial(alpha=dispersion)
    return fitted.params, fitted.mu, getattr(fitted.family, "alpha", 0)


def _dispersion(events: Floats, expected: Floats) -> float:
    def misfit(log: float) -> float:
        size = np.exp(-log)
        return float(-stats.nbinom.logpmf(events, size, size / (size + np.maximum(expected, 1e-12))).sum())

    return float(np.exp(optimize.minimize_scalar(misfit, bounds=(-7, 4), options={"xatol": 0.02}).x))


def _jackknife(
    design: Floats, residuals: Floats, weights: Floats, sets: NDArray[np.int64]
) -> tuple[float, float]:
    """The first weight's standard error from leaving out each set, and its degrees of freedom.

    statsmodels' clustered errors are too small when a few people hold most of the events.
    """
    width = design.shape[1]
    scores, information = np.zeros((sets.max() + 1, width)), np.zeros((sets.max() + 1, width, width))
    np.add.at(scores, sets, design * residuals[:, None])
    np.add.at(information, sets, weights[:, None, None] * design[:, :, None] * design[:, None, :])
    total = information.sum(axis=0)
    shifts = np.linalg.solve(total - information + 1e-9 * np.trace(total) * np.eye(width), scores[..., None])[
        :, 0, 0
    ]
    variance = max(float(np.square(shifts).sum()), 1e-12)
    return variance**0.5, float(np.clip(2 * variance**2 / max((shifts**4).sum(), 1e-24), 1, len(shifts) - 1))


def _exact(events: Floats, exposure: Floats, in_group: Floats, others: Floats) -> Effect:
    """Of the people with any event, how many are in the group, against how many its amount of writing
    would give.
    """
    _, expected, dispersion = _fit(events, exposure, others)
    chances = 1 - (1 + dispersion * expected) ** (-1 / dispersion)
    share = float(chances @ in_group / chances.sum())
    hits, trials = int((in_group[events > 0]).sum()), int((events > 0).sum())
    tails = stats.binom.cdf(hits, trials, share), stats.binom.sf(hits - 1, trials, share)
    ends = np.array(stats.binomtest(hits, trials).proportion_ci())
    with np.errstate(divide="ignore"):
        low, high = (ends / (1 - ends) * (1 - share) / share).tolist()
    # People, unlike posts, stop counting at one. So the far end is scaled by how often each group's people
    # write of it.
    if 0 < hits < trials:
        rates = [events[in_group == level].sum() / exposure[in_group == level].sum() for level in (1, 0)]
        excess = rates[0] / rates[1] / (hits / (trials - hits) * (1 - share) / share)
        low, high = low * min(excess, 1), high * max(excess, 1)
    return Effect(
        low if hits > trials * share else high, low, high, min(1.0, 2 * float(min(tails))), is_bound=True
    )


def false_discovery_rates(p_values: list[float]) -> list[float]:
    """Benjamini and Hochberg's q."""
    from statsmodels.stats.multitest import fdrcorrection

    return list(fdrcorrection(p_values)[1]) if p_values else []
