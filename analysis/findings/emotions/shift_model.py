"""How the shift between two takes is distributed for each emotion, in a corpus that is new.

Each emotion has a multivariate t distribution. Its heavy tails keep one odd measure, such as an
octave error, from deciding a guess, and a measure that a pair lacks is simply integrated out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy

from analysis.base.values import Value
from analysis.stats.intervals import TAIL

FREEDOM = 5  # of the t distributions
LEAST_VARIANCE = 0.01  # in any direction, in squared units of the measures
DECIMALS = 3


@dataclass(frozen=True)
class Moments:
    """One corpus's shifts for one emotion, with NaN for a measure that it lacks."""

    mean: np.ndarray  # (measure,)
    covariance: np.ndarray  # (measure, measure)

    @classmethod
    def of(cls, shifts: np.ndarray) -> Self:
        """Summarise shifts that are given as (pair, measure)."""
        mean = _mean(shifts)
        return cls(mean, _mean(_products(shifts - mean)))


class ShiftDistribution(Value):
    """The shift from one ordinary take to one take of an emotion, for a speaker of a new corpus."""

    corpora: int
    mean: list[float]
    covariance: list[list[float]]  # of corpora, speakers and takes together
    mean_covariance: list[list[float]]  # how uncertain the mean is

    @classmethod
    def of(cls, corpora: Sequence[Moments], *, is_pivot: bool) -> Self:
        """Pool two or more corpora, which count equally. Between two pivots the mean is zero."""
        means = np.array([corpus.mean for corpus in corpora])  # (corpus, measure)
        within = _mean(np.array([corpus.covariance for corpus in corpora]))
        if is_pivot:
            means = means * 0
        counts = np.isfinite(means).sum(axis=0)
        mean = _mean(means)
        unbiased = (means - mean) * np.sqrt(counts / (counts - 1))
        between = _at_least(_mean(_products(unbiased)), 0)
        mean_covariance = between / np.sqrt(np.outer(counts, counts))
        covariance = _at_least(within + between + mean_covariance, LEAST_VARIANCE)
        return cls(
            corpora=len(corpora),
            mean=mean.round(DECIMALS).tolist(),
            covariance=covariance.round(DECIMALS).tolist(),
            mean_covariance=mean_covariance.round(DECIMALS).tolist(),
        )

    def score(self, shifts: np.ndarray) -> np.ndarray:
        """Return each pair's log density, the margin of error of that, and its tail probability.

        `shifts` is (pair, measure), with at least one measure in each pair. The margin is half of
        a 95% interval, by the delta method. The density lacks a factor that all emotions share.
        """
        found = np.empty((3, len(shifts)))
        is_known = np.isfinite(shifts)
        patterns = is_known @ 2 ** np.arange(shifts.shape[1])
        for pattern in np.unique(patterns):
            pairs = patterns == pattern
            known = is_known[pairs][0]
            count = known.sum()
            block = np.ix_(known, known)
            scale = np.array(self.covariance)[block] * (FREEDOM - 2) / FREEDOM
            offsets = (shifts[pairs] - self.mean)[:, known]
            scaled = offsets @ np.linalg.inv(scale)
            distances = (offsets * scaled).sum(axis=1)
            decay = (FREEDOM + count) * np.log1p(distances / FREEDOM)
            slopes = scaled * ((FREEDOM + count) / (FREEDOM + distances))[:, None]
            variances = (slopes @ np.array(self.mean_covariance)[block] * slopes).sum(axis=1)
            found[:, pairs] = [
                -(np.linalg.slogdet(scale).logabsdet + decay) / 2,
                scipy.special.stdtrit(self.corpora - 1, 1 - TAIL) * np.sqrt(variances.clip(0)),
                scipy.special.chdtrc(count, distances * (FREEDOM - 2) / FREEDOM),
            ]
        return found


@dataclass(frozen=True)
class Likelihoods:
    """How well each emotion accounts for some pairs. Each array is (pair, emotion)."""

    log_densities: np.ndarray
    margins: np.ndarray
    tails: np.ndarray  # the share of the emotion's shifts that would lie further out, if normal

    @classmethod
    def of(cls, distributions: Mapping[str, ShiftDistribution], shifts: np.ndarray) -> Self:
        return cls(*np.stack([one.score(shifts) for one in distributions.values()], axis=-1))

    def probabilities(self, sharpness: float) -> np.ndarray:
        """Return each emotion's probability, if all are equally likely beforehand.

        A `sharpness` below one draws the probabilities together, and zero makes them equal.
        """
        return scipy.special.softmax(sharpness * self.log_densities, axis=1)

    def intervals(self, sharpness: float) -> tuple[np.ndarray, np.ndarray]:
        """Return both ends of each probability's 95% interval, from those of its log odds."""
        scores = sharpness * self.log_densities
        squares = (sharpness * self.margins) ** 2
        rivals = np.where(np.eye(scores.shape[1]), -np.inf, scores[:, None, :])
        log_odds = scores - scipy.special.logsumexp(rivals, axis=2)
        of_rivals = (scipy.special.softmax(rivals, axis=2) ** 2 * squares[:, None, :]).sum(axis=2)
        margins = np.sqrt(squares + of_rivals)
        return scipy.special.expit(log_odds - margins), scipy.special.expit(log_odds + margins)


def _mean(values: np.ndarray) -> np.ndarray:
    """Return the mean over the first axis without the NaNs, or NaN where there is nothing else."""
    counts = np.isfinite(values).sum(axis=0)
    return np.nansum(values, axis=0) / np.where(counts, counts, np.nan)


def _products(rows: np.ndarray) -> np.ndarray:
    return rows[:, :, None] * rows[:, None, :]


def _at_least(covariance: np.ndarray, variance: float) -> np.ndarray:
    """Raise any smaller eigenvalue to `variance`. With missing measures one can be negative."""
    values, vectors = np.linalg.eigh(np.nan_to_num(covariance))
    return (vectors * values.clip(variance)) @ vectors.T
