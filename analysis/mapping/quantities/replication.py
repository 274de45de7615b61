"""Posterior predictive checks: do labels that are drawn from a model look like the real ones?"""

import numpy as np
import pandas as pd

from analysis.mapping.formulas import FACTORS
from analysis.mapping.levels import groupings
from analysis.mapping.quantities.estimates import INTERVAL
from analysis.mapping.results import PredictiveCheck


def check(
    scores: pd.DataFrame, emotions: list[str], replicas: np.ndarray
) -> list[PredictiveCheck] | None:
    """`replicas` are (row, draw): places among the `emotions`."""
    if not replicas.size:
        return None
    labels = np.column_stack([pd.Index(emotions).get_indexer(scores.emotion), replicas]).astype(
        np.int8
    )
    groups, values = groupings(scores), scores[list(FACTORS)].to_numpy()
    by_corpus, by_speaker = (
        _sums(labels, values, groups[level], len(emotions)) for level in ("corpus", "speaker")
    )
    squares = _sums(labels, values**2, groups.speaker, len(emotions)).sum(axis=0, keepdims=True)
    spreads = _means(squares) - _means(by_corpus.sum(axis=0, keepdims=True)) ** 2
    statistics = {
        "counts_by_corpus": (by_corpus, by_corpus[..., :1]),
        "means_by_corpus": (by_corpus, _means(by_corpus)),
        "means_by_speaker": (by_speaker, _means(by_speaker)),
        "spreads": (squares, spreads),
    }
    checks = []
    for name, (sums, found) in statistics.items():
        had = found[sums[:, :, 0, 0] > 0]  # (group and emotion, real and replicas, statistic)
        low, high = np.quantile(had[:, 1:], INTERVAL, axis=1)
        inside = (low - 1e-6 <= had[:, 0]) & (had[:, 0] <= high + 1e-6)
        checks.append(PredictiveCheck(statistic=name, count=inside.size, inside=int(inside.sum())))
    return checks


def _sums(labels: np.ndarray, values: np.ndarray, groups: pd.Series, emotions: int) -> np.ndarray:
    """(group, emotion, set of labels, the count and then each column's sum)"""
    inputs, sums = np.column_stack([np.ones(len(values)), values]), []
    for rows in groups.groupby(groups).indices.values():
        own, columns = labels[rows].T, inputs[rows]
        sums.append([(own == emotion) @ columns for emotion in range(emotions)])
    return np.array(sums)


def _means(sums: np.ndarray) -> np.ndarray:
    """An emotion that a replica gives to none of a group's recordings gets the group's mean."""
    sums = np.where(sums[..., :1] > 0, sums, sums.sum(axis=1, keepdims=True))
    return sums[..., 1:] / sums[..., :1]
