"""UPGMA trees from tables of distances."""

import numpy as np
import pandas as pd
import scipy

from analysis.base.values import Value

FEWEST_PAIRS = 6  # as many as four groups have


class Leaf(Value):
    name: str


class Join(Value):
    distance: float  # the mean distance between its branches
    branches: list["Leaf | Join"]


class Agreement(Value):
    spearman: float
    pairs: int


def square(pairs: list[tuple[str, str, float]]) -> pd.DataFrame:
    """Return the pairs' distances as a symmetric table, with NaN for a pair that is not given."""
    names = sorted({name for pair in pairs for name in pair[:2]})
    places = {n: at for at, n in enumerate(names)}
    table = np.full((len(names),) * 2, np.nan)
    for first, second, distance in pairs:
        table[places[first], places[second]] = table[places[second], places[first]] = distance
    np.fill_diagonal(table, 0)
    return pd.DataFrame(table, names, names)


def euclidean(dimensions: pd.DataFrame) -> pd.DataFrame:
    """Return the Euclidean distances between rows that may lack some dimensions.

    As in R's `dist`, a distance is taken over the dimensions that both rows have, and scaled up to
    all of them.
    """

    def distance(first: np.ndarray, second: np.ndarray) -> float:
        squares = (first - second) ** 2
        return np.nan if np.isnan(squares).all() else np.sqrt(np.nanmean(squares) * len(squares))

    table = scipy.spatial.distance.squareform(
        scipy.spatial.distance.pdist(dimensions.to_numpy(float), distance)
    )
    return pd.DataFrame(table, dimensions.index, dimensions.index)


def complete(distances: pd.DataFrame) -> pd.DataFrame:
    """Drop the name that lacks most distances, until none is lacking."""
    while (gaps := distances.isna().sum()).any():
        distances = distances.drop(index=gaps.idxmax(), columns=gaps.idxmax())
    return distances


def upgma(distances: pd.DataFrame) -> Leaf | Join:
    """Return the root of the tree that average linkage builds from the distances."""
    nodes: list[Leaf | Join] = [Leaf(name=name) for name in distances.index]
    for first, second, distance, _ in scipy.cluster.hierarchy.average(
        scipy.spatial.distance.squareform(distances.to_numpy())
    ):
        branches = [nodes[int(first)], nodes[int(second)]]
        nodes.append(Join(distance=distance, branches=branches))
    return nodes[-1]


def shared_paths(distances: pd.DataFrame) -> pd.DataFrame:
    """Return the share of the way from the UPGMA tree's root that each two leaves go together.

    It is their correlation if a trait drifts along the branches, so the table is always a valid
    correlation matrix.
    """
    joins = scipy.cluster.hierarchy.cophenet(
        scipy.cluster.hierarchy.average(scipy.spatial.distance.squareform(distances.to_numpy()))
    )
    return pd.DataFrame(
        1 - scipy.spatial.distance.squareform(joins) / joins.max(), distances.index, distances.index
    )


def rank_correlation(first: pd.DataFrame, second: pd.DataFrame) -> Agreement | None:
    """Return Spearman's correlation over the pairs that two tables in the same order both have."""
    above = np.triu_indices(len(first), 1)
    pairs = pd.DataFrame({1: first.to_numpy()[above], 2: second.to_numpy()[above]}).dropna()
    if len(pairs) < FEWEST_PAIRS or pairs.nunique().min() < 2:
        return None
    return Agreement(spearman=pairs.corr("spearman").loc[1, 2], pairs=len(pairs))
