"""The interval of any listeners' figure, from leaving out each speaker and each listener in turn.

The variance is that over speakers plus that over listeners, less that over their pairs, which both
contain. Every figure is a function of a few sums, so leaving someone out is a subtraction.
"""

from __future__ import annotations  # so that naming a sparse array does not load SciPy

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

import numpy as np
import pandas as pd
import scipy

from analysis.listeners.figures import Estimate, Sign
from analysis.listeners.panel import FEWEST_UNITS, Panel
from analysis.stats.intervals import TAIL

MOST_GROUPS = 500  # more units than this are dealt into so many groups, and left out by group

Matrix: TypeAlias = "np.ndarray | scipy.sparse.csr_array"
OfSums = Callable[[np.ndarray], np.ndarray]  # from cases × sums to cases × figures


@dataclass(frozen=True)
class Repeated:
    """The matrix `rows[codes]`, which is too large to make."""

    rows: np.ndarray
    codes: np.ndarray


@dataclass(frozen=True)
class Sums:
    """What the sums lose without each clip, and without each rating."""

    by_clip: Matrix  # clips × sums
    by_rating: Callable[[], Matrix | Repeated]  # ratings × sums, needed only with named listeners

    @classmethod
    def of_ratings(cls, panel: Panel, terms: Matrix) -> Self:
        """Return the sums to which each rating adds its own row of terms."""
        return cls(marks(panel.clip).T @ terms, lambda: terms)

    @classmethod
    def of_clips(cls, panel: Panel, own: Matrix, terms: OfSums) -> Self:
        """Return the sums to which each clip adds the `terms` of the total of its ratings' rows."""
        totals = _dense(marks(panel.clip).T @ own)
        whole = terms(totals)
        return cls(whole, lambda: whole[panel.clip] - terms(totals[panel.clip] - _dense(own)))

    def beside(self, other: Sums) -> Sums:
        """Return these sums, followed by the others."""

        def joined(*parts: Matrix | Repeated) -> Matrix:
            whole = (p.rows[p.codes] if isinstance(p, Repeated) else p for p in parts)
            return scipy.sparse.hstack(
                [scipy.sparse.csr_array(part) for part in whole], format="csr"
            )

        by_clip = joined(self.by_clip, other.by_clip)
        return Sums(by_clip, lambda: joined(self.by_rating(), other.by_rating()))


@dataclass(frozen=True)
class Spread:
    """Figures with their variances. Indexing it picks some of the figures."""

    value: np.ndarray  # figures
    variance: np.ndarray  # figures
    parts: np.ndarray  # (speakers, and perhaps listeners) × figures: the variance over each
    units: np.ndarray  # the same shape: how many of them stand behind the figure

    def __getitem__(self, which: int | slice) -> Self:
        parts = self.parts[:, which]
        return type(self)(self.value[which], self.variance[which], parts, self.units[:, which])

    def with_units(self, units: np.ndarray) -> Self:
        """Return the figures with the degrees of freedom that so many units give."""
        return replace(self, units=units)

    def quantile(self, tail: float = TAIL) -> float:
        """Return Student's t for one figure, by Satterthwaite's rule. It is NaN with few units."""
        if self.units.min() < FEWEST_UNITS or not np.isfinite(self.variance):
            return np.nan
        fewest = self.units.min() - 1
        squares = (self.parts**2 / (self.units - 1)).sum()
        freedom = max(self.variance**2 / squares, fewest) if squares > 0 else fewest
        return float(scipy.special.stdtrit(freedom, 1 - tail))

    def reach(self, tail: float = TAIL) -> float:
        """Return half the width of one figure's interval. It is NaN if nothing varies."""
        return (
            float(self.quantile(tail) * np.sqrt(self.variance)) if self.variance > 1e-20 else np.nan
        )

    def sign(self, tail: float = TAIL) -> Sign:
        """Return one figure's sign if its interval excludes zero, and otherwise 0."""
        if not abs(self.value) > self.reach(tail):
            return 0
        return 1 if self.value > 0 else -1

    def plain(self) -> Estimate:
        """Return one figure with a symmetrical interval."""
        return estimate(self.value, self.value - self.reach(), self.value + self.reach())

    def correlation(self) -> Estimate:
        """Return one figure that lies from −1 to 1, with an interval on Fisher's scale."""
        if not abs(self.value) < 1 - 1e-9:
            return estimate(np.clip(self.value, -1, 1))
        centre = np.arctanh(self.value)
        reach = self.reach() / (1 - self.value**2)
        return estimate(self.value, np.tanh(centre - reach), np.tanh(centre + reach))

    def share(self, votes: float) -> Estimate:
        """Return one share with Wilson's interval, for as many votes as its variance is worth.

        They are never worth more than their number, so a few who agree by luck get no narrow one.
        """
        share = float(self.value)
        if self.variance > 0 and 0 < share < 1:
            votes = min(votes, share * (1 - share) / self.variance)
        added = self.quantile() ** 2 / votes
        centre = (share + added / 2) / (1 + added)
        reach = np.sqrt(added * share * (1 - share) + added**2 / 4) / (1 + added)
        return estimate(share, np.clip(centre - reach, 0, share), np.clip(centre + reach, share, 1))


def estimate(mean: float | np.ndarray, low: float = np.nan, high: float = np.nan) -> Estimate:
    """Return a figure, which has no interval if an end is NaN."""
    if np.isnan(low) or np.isnan(high):
        return Estimate(mean=float(mean), low=None, high=None)
    return Estimate(mean=float(mean), low=low, high=high)


def marks(codes: np.ndarray, width: int | None = None) -> scipy.sparse.csr_array:
    """Return a matrix with a row for each code, which has a 1 in that code's column."""
    shape = (len(codes), width or codes.max() + 1)
    return scipy.sparse.csr_array((np.ones(len(codes)), codes, np.arange(len(codes) + 1)), shape)


def jackknife(panel: Panel, sums: Sums, figures: OfSums, behind: OfSums | None = None) -> Spread:
    """Return the figures of the sums, with their variances over the units of `panel.over`.

    If some figures rest on only a part of the ratings, `behind` counts those ratings from the sums.
    """
    total = np.asarray(sums.by_clip.sum(axis=0))[None]

    def without_each(units: np.ndarray, terms: Matrix | Repeated) -> tuple[np.ndarray, np.ndarray]:
        lost = _totals(_groups(units), terms)
        variance = (len(lost) - 1) * figures(total - lost).var(axis=0)
        if behind is None:
            return variance, np.full(len(variance), len(lost))
        return variance, (behind(lost) > 0).sum(axis=0)

    unit = panel.speaker if "speakers" in panel.over else np.arange(len(panel.rows))
    with np.errstate(divide="ignore", invalid="ignore"):
        value = figures(total)[0]
        sides = [without_each(unit, sums.by_clip)]
        shared = np.zeros(len(value))
        if "listeners" in panel.over:
            terms = sums.by_rating()
            sides.append(without_each(panel.listener, terms))
            pairs = without_each(unit[panel.clip] * len(panel.names) + panel.listener, terms)
            shared = np.fmin(pairs[0], np.minimum(sides[0][0], sides[1][0]))
    parts, units = map(np.array, zip(*sides, strict=True))
    return Spread(value, parts.sum(axis=0) - shared, parts, units)


def _groups(units: np.ndarray) -> np.ndarray:
    """Number the units from 0, or deal them at random into groups if they are many."""
    numbers, distinct = pd.factorize(units, sort=True)
    if len(distinct) <= MOST_GROUPS:
        return numbers
    return np.random.default_rng(0).permutation(len(distinct))[numbers] % MOST_GROUPS


def _totals(groups: np.ndarray, terms: Matrix | Repeated) -> np.ndarray:
    """Return the sum of each group's rows of terms."""
    if isinstance(terms, Repeated):
        return (marks(groups).T @ marks(terms.codes, len(terms.rows))) @ terms.rows
    return _dense(marks(groups).T @ terms)


def _dense(matrix: Matrix) -> np.ndarray:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
