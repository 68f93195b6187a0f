import numpy as np
import pytest
from statsmodels.genmod.families import NegativeBinomial
from statsmodels.genmod.generalized_linear_model import GLM

from benchmarks.simulated_cohorts import simulate
from mindsift.models.rates import rate_ratio

NO_COVARIATES = np.empty((400, 0))
GROUP, ALONE = np.tile([1.0, 0.0], 200), np.arange(400)


def test_p_and_the_interval_keep_their_promises_on_matched_cohorts():
    assert simulate(40, 0.02, 1, trials=100)[0] <= 0.1
    power, coverage, _ = simulate(40, 0.02, 2, trials=100)
    assert coverage >= 0.89 and power > 0.4


def test_writing_more_is_no_difference_and_a_covariate_explains_one_away():
    random = np.random.default_rng(0)
    words, age = 1000 + 4000 * GROUP, GROUP + random.normal(size=400)
    events = random.poisson(words / 500 * np.exp(age / 2)).astype(float)
    assert rate_ratio(events, words, GROUP, NO_COVARIATES, ALONE, True).low > 1.2
    adjusted = rate_ratio(events, words, GROUP, age[:, None], ALONE, True)
    assert adjusted.low < 1 < adjusted.high
    design = np.column_stack([GROUP, np.ones(400), age])
    reference = GLM(events, design, NegativeBinomial(alpha=1e-3), exposure=words).fit(cov_type="HC1")
    assert adjusted[1:3] == pytest.approx(np.exp(reference.conf_int()[0]), rel=0.02)


def test_no_events_in_one_group_give_a_bound_and_hardly_any_give_nothing():
    words = np.full(400, 100.0)
    effect = rate_ratio(GROUP * (ALONE < 40), words, GROUP, NO_COVARIATES, ALONE, True)
    assert effect.is_bound and 3 < effect.ratio == effect.low < effect.high == np.inf
    assert effect.p == pytest.approx(2 * 0.5**20)
    assert rate_ratio(GROUP * (ALONE < 6), words, GROUP, NO_COVARIATES, ALONE, True) is None
