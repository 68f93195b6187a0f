"""Synthetic matched cohorts with a known rate ratio: how often p falls under 0.05, and the interval holds
the truth.
"""

import argparse

import numpy as np

from mindsift.models.rates import rate_ratio


def cohort(random, sets, rate, ratio):
    """Activity is heavy-tailed and shared within a set, as is part of the rate.

    Sets are short of controls.
    """
    controls = random.integers(1, 7, sets)
    members = np.repeat(np.arange(sets), controls + 1)
    is_case = np.append(True, np.diff(members) > 0).astype(float)
    posts = np.ceil(30 * random.lognormal(0, 1.3, sets)[members] * random.uniform(0.9, 1.1, len(members)))
    # Sets in which symptoms are common find fewer controls.
    shared = np.exp(random.normal(0, 0.4, sets) - 0.1 * (controls - 3.5))[members]
    rates = rate * shared * random.gamma(0.7, 1 / 0.7, len(members)) * ratio**is_case
    return (
        random.poisson(posts * rates).astype(float),
        40 * posts,
        is_case,
        np.empty((len(members), 0)),
        members,
    )


def simulate(sets, rate, ratio, trials, seed=0):
    """Among the cohorts that get a result: the shares with p < 0.05, with the truth inside, and with only
    a bound.
    """
    random = np.random.default_rng(seed)
    effects = [
        effect
        for _ in range(trials)
        if (effect := rate_ratio(*cohort(random, sets, rate, ratio), is_group=True))
    ]
    return np.mean(
        [(each.p < 0.05, each.low <= ratio <= each.high, each.is_bound) for each in effects], axis=0
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    trials = parser.parse_args().trials
    print(
        "| Sets | Posts with the symptom | p < 0.05 with no difference | Intervals that hold a ratio "
        "of 2 | Bounds |"
    )
    for sets, rate in ((30, 0.03), (150, 0.03), (150, 0.003), (150, 0.0005)):
        null, planted = (simulate(sets, rate, ratio, trials) for ratio in (1, 2))
        print(f"| {sets} | {rate:.2%} | {null[0]:.1%} | {planted[1]:.1%} | {null[2]:.0%} |", flush=True)


if __name__ == "__main__":
    main()
