"""A least-squares slope whose error allows for clusters, such as the takes of one speaker."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from analysis.stats.intervals import Interval, around


class Slope(NamedTuple):
    mean: float
    error: float
    freedom: float

    @property
    def interval(self) -> Interval:
        return around(self.mean, self.error, self.freedom)

    @property
    def p(self) -> float:
        """The two-sided p-value for a slope of zero. Without any variation there is no evidence."""
        if not self.error:
            return 1
        return 2 * float(scipy.special.stdtr(self.freedom, -abs(self.mean) / self.error))


def clustered_slope(
    x: pd.Series, y: pd.Series, strata: pd.Series, clusters: pd.Series
) -> Slope | None:
    """Return the slope of y on x within strata, or None if too few clusters inform it.

    Either each cluster is a stratum, or each row is a cluster. The error is Bell and McCaffrey's
    CR2, with Satterthwaite's degrees of freedom, so that with balanced groups this is the paired
    or the two-sample t test.
    """
    stratum = pd.factorize(strata)[0]
    cluster = pd.factorize(clusters)[0]
    across = _centred(x, stratum)
    weights = np.bincount(cluster, across**2)
    informs = weights > 1e-12 * weights.max(initial=0)
    weights = weights[informs]
    if len(weights) < 2:
        return None
    products = np.bincount(cluster, across * _centred(y, stratum))[informs]
    slope = products.sum() / weights.sum()
    leverages = weights / weights.sum()
    freedom = 1 / (leverages**2).sum() - 1
    if cluster.max() > stratum.max():  # each row is a cluster
        leverages += 1 / np.bincount(stratum)[stratum[informs]]
        freedom -= len(set(stratum[informs])) * freedom / (len(weights) - 1)
    if freedom < 1 - 1e-9 or leverages.max() > 1 - 1e-9:
        return None
    residuals = (products - slope * weights) / np.sqrt(1 - leverages)
    return Slope(slope, float(np.linalg.norm(residuals)) / weights.sum(), freedom)


def _centred(values: pd.Series, groups: np.ndarray) -> np.ndarray:
    """Return the values minus the means of their groups, which are numbered from 0."""
    return (values - values.groupby(groups).transform("mean")).to_numpy(float)
