"""Measure whether the members of a group depart from the common mapping in like ways.

A *unit* gets slopes of its own, and counts once: a speaker, for example. A *group* is a set of
units whose likeness is in question, such as a corpus. A *stratum* is a set of units that are
compared with each other, such as the speakers of one sex.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import scipy

from analysis.factors.keys import factors_among
from analysis.models.mode import Cases, Mode, scales
from analysis.stats.intervals import TAIL, Interval

# These are prior scales. With narrower intercepts or wider own slopes, similar units would get a
# similar bias, which would pass for likeness.
INTERCEPTS = 10
COMMON_SLOPES = 2
OWN_SLOPES = 0.2
FEWEST_SPARE = 3  # the fewest degrees of freedom within the groups


def departures(
    scores: pd.DataFrame,
    emotions: Sequence[str],
    units: pd.Series,
    strata: pd.Series,
    prior_scale: float,
) -> pd.DataFrame:
    """Return each unit's slopes minus its stratum's, under the index of the unit's first row.

    A unit has intercepts of its own, so a higher voice or a nearer microphone is no departure. Two
    kinds of unit are left out: one with a single emotion has no slopes, and one alone in its
    stratum has nothing to depart from.
    """
    values = scores[factors_among(scores)]
    centred = scores.assign(**(values - values.groupby(units).transform("mean")))
    telling = centred[scores.emotion.groupby(units).transform("nunique") > 1]
    priors = [prior_scale * scales(INTERCEPTS, slopes) for slopes in (COMMON_SLOPES, OWN_SLOPES)]
    found = []
    for _, rows in telling.groupby(strata):
        own = units[rows.index]
        if len(firsts := own.drop_duplicates().index) > 1:
            slopes = Mode(Cases.of(rows, emotions, own), *priors).departures[:, 1:]
            found.append(pd.DataFrame(slopes.reshape(len(firsts), -1), firsts))
    return pd.concat(found) if found else pd.DataFrame()


def directions(vectors: pd.DataFrame) -> pd.DataFrame:
    """Scale each row to length 1, so that a unit counts once however many recordings it has."""
    return vectors.div(np.maximum(np.linalg.norm(vectors, axis=1), 1e-12), axis=0)


def mean_directions(vectors: pd.DataFrame, cells: pd.Series) -> pd.DataFrame:
    """Return the mean direction of each cell's vectors, under the index of the first of them."""
    own = cells[vectors.index]
    return directions(vectors).groupby(own).transform("mean")[~own.duplicated()]


def likeness(vectors: pd.DataFrame, groups: pd.Series, strata: pd.Series) -> Interval | None:
    """Return the intraclass correlation of the vectors' directions, adjusted for their strata.

    It comes from an analysis of variance, summed over the coordinates. The coordinates are
    correlated, so the F distribution gets an effective number of them: the number of independent
    ones at which the groups' share of the variance would vary as it does over all rotations of the
    units. Return None if there are too few units, or if they do not vary within groups.
    """
    if not len(vectors):
        return None
    above, within = (_indicators(labels[vectors.index]) for labels in (strata, groups))
    both = scipy.sparse.hstack([above, within])
    values = directions(vectors).to_numpy()
    free = len(values) - above.shape[1]
    between = within.shape[1] - scipy.sparse.csgraph.connected_components(both.T @ both)[0]
    if between < 1 or free - between < FEWEST_SPARE:
        return None
    spread = _residuals(above, values)
    total = (spread**2).sum()
    left = (_residuals(both, values) ** 2).sum()
    if left < 1e-9:
        return None
    # An F ratio below 1 is noise, or bias where too few recordings inform the common slopes.
    ratio = max(1, (total - left) / between / (left / (free - between)))
    unevenness = free * ((spread.T @ spread) ** 2).sum() / total**2 - 1
    # For rotations, the second `free` would be `free + 2`. But they also vary the vectors' lengths,
    # which are fixed here.
    count = ((free - 1) * free / max(unevenness, 1e-9) - 2) / free
    count = max(1, min(count, values.shape[1]) / _excess(spread, groups[vectors.index]))
    freedoms = count * np.array([between, free - between])
    size = (len(values) - ((above.T @ within).power(2).sum(1) / above.sum(0)).sum()) / between
    ratios = ratio / np.array([1, *scipy.stats.f.ppf([1 - TAIL, TAIL], *freedoms)])
    mean, low, high = (ratios - 1) / (ratios - 1 + max(size, 1))
    return Interval(mean=mean, low=low, high=high).within(-1, 1)


def _excess(vectors: np.ndarray, groups: pd.Series) -> float:
    """Return how many times more dot products vary within groups than over all pairs, or 1.

    It is 1 if they vary less. Units with the same emotions and voices vary in the same few
    directions, and so by chance agree and disagree more strongly.
    """

    def sums(own: np.ndarray) -> np.ndarray:
        """Return the number of pairs of rows, and the sums of their dot products and squares."""
        lengths = (own**2).sum(axis=1)
        products = (own.sum(axis=0) ** 2).sum() - lengths.sum()
        squares = ((own.T @ own) ** 2).sum() - (lengths**2).sum()
        return np.array([len(own) * (len(own) - 1), products, squares])

    members = groups.groupby(groups).indices.values()
    pairs, products, squares = np.sum([sums(vectors[rows]) / len(rows) ** 2 for rows in members], 0)
    every, _, all_squares = sums(vectors)
    return max(1, (squares / pairs - (products / pairs) ** 2) / (all_squares / every))


def _indicators(labels: pd.Series) -> "scipy.sparse.csr_array":
    """Return a sparse (row, label) matrix with a 1 at each row's label."""
    codes = pd.factorize(labels)[0]
    return scipy.sparse.csr_array((np.ones(len(codes)), (np.arange(len(codes)), codes)))


def _residuals(indicators: "scipy.sparse.sparray", values: np.ndarray) -> np.ndarray:
    """Return what is left of `values` after a least-squares fit on the indicators."""
    ridge = 1e-9 * scipy.sparse.eye_array(indicators.shape[1])  # crossed indicators are redundant
    solver = scipy.sparse.linalg.splu((indicators.T @ indicators + ridge).tocsc())
    return values - indicators @ solver.solve(indicators.T @ values)
