"""The 95% intervals of the findings. Those of a model's own parameters are 89%, as in the paper."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from analysis.base.values import Value
from analysis.base.wording import figure

TAIL = 0.025


class Interval(Value):
    """A mean with its 95% interval, unless there are too few speakers or corpora for one."""

    mean: float
    low: float | None = None
    high: float | None = None

    def negated(self) -> "Interval":
        """Return the same difference, taken the other way round."""
        if self.low is None or self.high is None:
            return Interval(mean=-self.mean)
        return Interval(mean=-self.mean, low=-self.high, high=-self.low)

    def is_above(self, value: float) -> bool:
        """Return whether the whole interval lies above this value."""
        return self.low is not None and self.low > value

    @property
    def excludes_zero(self) -> bool:
        return self.is_above(0) or (self.high is not None and self.high < 0)

    def within(self, least: float, most: float) -> "Interval":
        """Return the mean and both ends, each clipped to this range."""
        return Interval(**{k: v if v is None else min(max(v, least), most) for k, v in self})


def around(mean: float, error: float, freedom: float) -> Interval:
    """Return Student's interval, from a standard error and its degrees of freedom."""
    reach = scipy.special.stdtrit(freedom, 1 - TAIL) * error
    return Interval(mean=mean, low=mean - reach, high=mean + reach)


def of_mean(values: ArrayLike) -> Interval:
    """Return the mean of the values, with its confidence interval."""
    return _student(np.asarray(values, float), 0)


def of_next(values: ArrayLike) -> Interval:
    """Return the mean of the values, with the interval in which one more is expected."""
    return _student(np.asarray(values, float), 1)


def of_draws(draws: np.ndarray) -> Interval:
    """Return the mean of a posterior's draws, with their central 95%."""
    low, high = np.quantile(draws, [TAIL, 1 - TAIL])
    return Interval(mean=draws.mean(dtype=float), low=low, high=high)


def _student(values: np.ndarray, own_variance: int) -> Interval:
    if (count := len(values)) < 2:
        return Interval(mean=values.mean())
    return around(values.mean(), values.std(ddof=1) * np.sqrt(own_variance + 1 / count), count - 1)


def span(interval: Interval, layout: str) -> str:
    """Write the two ends in this number format, or say that there is no interval."""
    if interval.low is None or interval.high is None:
        return "no interval"
    return f"{figure(interval.low, layout)} to {figure(interval.high, layout)}"


def estimated(interval: Interval, layout: str) -> str:
    """Write the mean in this number format, with its interval in brackets."""
    return f"{figure(interval.mean, layout)} ({span(interval, layout)})"
