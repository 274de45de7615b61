"""The unweighted average recall (UAR), and its 95% interval over speakers.

Every interval starts from two arrays of speaker × class: the `counts` of recordings, and the `hits`
among them. With one system's hits less another's, it is the interval of their paired difference.
Published figures rest on each of the three estimators, so none can stand in for another.
"""

import numpy as np
import pandas as pd
import scipy

from analysis.stats.intervals import TAIL, Interval, around

BORROWED = 4  # the degrees of freedom that each corpus takes from the spread of all corpora


def uar(confusion: np.ndarray) -> np.ndarray:
    """Return the mean recall of the classes that occur. The last two axes are true × predicted."""
    return _uar_of_hits(np.diagonal(confusion, axis1=-2, axis2=-1), confusion.sum(axis=-1))


def _uar_of_hits(hits: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return the mean recall of the classes that occur, which lie along the last axis."""
    return (hits / np.maximum(counts, 1)).sum(axis=-1) / (counts > 0).sum(axis=-1)


def tally(speakers: pd.Series, labels: pd.Series, hits: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Return the counts and the hits of each speaker and class, from one row per recording."""
    speaker_numbers = speakers.factorize(sort=True)[0]
    label_numbers = labels.factorize(sort=True)[0]
    return tally_numbered(speaker_numbers, label_numbers, hits.to_numpy())


def tally_numbered(
    speakers: np.ndarray, labels: np.ndarray, hits: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Do the same for speakers and classes that are numbered. Those with no row are left out."""
    shape = speakers.max(initial=0) + 1, labels.max(initial=0) + 1
    cells = np.ravel_multi_index((speakers, labels), shape)
    counts = np.bincount(cells, minlength=np.prod(shape)).reshape(shape)
    sums = np.bincount(cells, hits, minlength=np.prod(shape)).reshape(shape)
    present = np.ix_(counts.any(axis=1), counts.any(axis=0))
    return counts[present], sums[present]


def jackknifed_recall(counts: np.ndarray, hits: np.ndarray) -> Interval:
    """Return the UAR, with an interval from leaving out one speaker at a time.

    The baselines use it. With few speakers, a bootstrap would be too narrow.
    """
    whole = float(_uar_of_hits(hits.sum(axis=0), counts.sum(axis=0)))
    if (speakers := len(counts)) < 2:
        return Interval(mean=whole)
    without = _uar_of_hits(hits.sum(axis=0) - hits, counts.sum(axis=0) - counts)
    return around(whole, np.sqrt((speakers - 1) * without.var()), speakers - 1)


def stratified_recall(
    corpora: np.ndarray, counts: np.ndarray, hits: np.ndarray
) -> tuple[Interval, dict[str, float]]:
    """Return the mean of the corpora's UARs with its interval, and each corpus's UAR.

    A release uses it. `corpora` names each speaker's corpus. The variance is a ratio estimator's,
    with speakers as clusters and corpora as strata. A few speakers say little of their corpus's
    spread, so each corpus borrows some from all of them.
    """
    recalls = {}
    squares = []
    sizes = []
    for corpus in np.unique(corpora):
        own = corpora == corpus
        had = counts[own].sum(axis=0) > 0
        given = counts[own][:, had]
        right = hits[own][:, had]
        recall = right.sum(axis=0) / given.sum(axis=0)
        influence = ((right - recall * given) / given.mean(axis=0)).mean(axis=1)
        recalls[str(corpus)] = float(recall.mean())
        squares.append((influence**2).sum() + 1e-18)
        sizes.append(len(influence))
    mean = float(np.mean(list(recalls.values())))
    spare = np.array(sizes) - 1
    if not spare.any():
        return Interval(mean=mean), recalls
    spreads = (np.array(squares) + BORROWED * sum(squares) / spare.sum()) / (spare + BORROWED)
    parts = spreads / sizes
    freedom = parts.sum() ** 2 / (parts**2 / (spare + BORROWED)).sum()  # Satterthwaite's
    return around(mean, np.sqrt(parts.sum()) / len(parts), min(freedom, spare.sum())), recalls


def cautious_recall(counts: np.ndarray, hits: np.ndarray) -> Interval:
    """Return one corpus's UAR, with the stratified interval widened to cover a binomial one.

    The report on a corpus uses it. A few speakers can agree by luck, so Agresti and Coull's
    interval is a floor under the one over speakers. A class of one speaker allows no interval.
    """
    found = stratified_recall(np.zeros(len(counts)), counts, hits)[0]
    if found.low is None or found.high is None or (counts > 0).sum(axis=0).min() < 2:
        return Interval(mean=found.mean)
    sizes = counts.sum(axis=0) + 4
    shares = (hits.sum(axis=0) + 2) / sizes
    reach = (
        scipy.special.ndtri(1 - TAIL) * np.sqrt((shares * (1 - shares) / sizes).sum()) / len(sizes)
    )
    low = min(found.low, shares.mean() - reach)
    high = max(found.high, shares.mean() + reach)
    return Interval(mean=found.mean, low=low, high=high).within(0, 1)
