"""Bootstrap intervals. Each kind of metric draws its own resamples, since their units differ."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Estimate(NamedTuple):
    """A metric with its 95% percentile interval."""

    value: float
    low: float
    high: float


def estimate(value: float, resampled: ArrayLike) -> Estimate:
    return Estimate(float(value), *np.quantile(np.asarray(resampled), [0.025, 0.975]).tolist())
