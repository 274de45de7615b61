"""Reduce the 88 eGeMAPS functionals to a few uncorrelated factors."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from analysis import factor_names
from analysis.errors import UnfittableError
from analysis.mapping.formulas import FACTORS, factor_keys
from analysis.mapping.results import Bartlett, Factor, Robustness, SolvedFactors, Table

# Exact differences of two other features, which make the correlation matrix singular.
REDUNDANT = ["F0semitoneFrom27.5Hz_sma3nz_pctlrange0-2", "loudness_sma3_pctlrange0-2"]
FEWEST_RECORDINGS = 100  # more than there are features
EXTREME = 6  # a score beyond this is listed, but never trimmed


@dataclass(frozen=True)
class FactorSolution:
    """All that is needed to score a new clip. Every table has one row per feature."""

    features: pd.DataFrame  # mean, scale, lowest and highest in the pool
    loadings: pd.DataFrame
    weights: pd.DataFrame
    eigenvalues: np.ndarray

    @classmethod
    def restore(cls, solved: SolvedFactors) -> Self:
        tables = solved.features.frame, solved.loadings.frame, solved.weights.frame
        return cls(*tables, np.array(solved.eigenvalues))

    @property
    def names(self) -> dict[str, str]:
        return factor_names.names(self.loadings)

    @property
    def variance_explained(self) -> pd.Series:
        return (self.loadings**2).mean()

    def scores(self, table: pd.DataFrame) -> pd.DataFrame:
        """Features are held to the pool's range, which changes nothing for the pool itself."""
        pool = self.features
        held = table[pool.index].clip(pool["lowest"], pool["highest"], axis=1)
        return ((held - pool["mean"]) / pool["scale"]) @ self.weights


def solve(table: pd.DataFrame, count: int = len(FACTORS)) -> FactorSolution:
    if len(table) < FEWEST_RECORDINGS:
        raise UnfittableError(
            f"The factors need at least {FEWEST_RECORDINGS} recordings, and there are {len(table)}."
        )
    table = table.astype(float)
    if len(constant := table.columns[table.min() == table.max()]):
        raise UnfittableError(f"The feature {constant[0]} is the same in every recording.")
    correlations = correlate(table)
    _require_independent(correlations.drop(index=REDUNDANT, columns=REDUNDANT))
    rotated = loadings(correlations, count)
    weights = np.linalg.solve(rotated.T @ rotated, rotated.T).T
    weights /= np.sqrt(np.diag(weights.T @ correlations.to_numpy() @ weights))
    return FactorSolution(
        features=pd.DataFrame(
            {
                "mean": table.mean(),
                "scale": table.std(),
                "lowest": table.min(),
                "highest": table.max(),
            }
        ),
        loadings=rotated,
        weights=pd.DataFrame(weights, rotated.index, rotated.columns),
        eigenvalues=np.linalg.eigvalsh(correlations)[::-1],
    )


def _require_independent(correlations: pd.DataFrame) -> None:
    values, vectors = np.linalg.eigh(correlations)
    if values[0] < 1e-12:
        name = correlations.index[np.abs(vectors[:, 0]).argmax()]
        raise UnfittableError(f"The feature {name} is a copy or a sum of others.")


def correlate(table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(np.corrcoef(table, rowvar=False), table.columns, table.columns)


def loadings(correlations: pd.DataFrame, count: int = len(FACTORS)) -> pd.DataFrame:
    """Principal components, rotated by varimax, in the paper's order."""
    values, vectors = np.linalg.eigh(correlations)
    largest = slice(-1, -1 - count, -1)
    rotated = varimax(vectors[:, largest] * np.sqrt(values[largest]))
    aligned = factor_names.align(rotated, correlations.index)
    return pd.DataFrame(aligned, correlations.index, list(factor_keys(count)))


def varimax(components: np.ndarray) -> np.ndarray:
    """With Kaiser normalisation."""
    normalised = components / np.linalg.norm(components, axis=1, keepdims=True)
    rotation, criterion = np.eye(components.shape[1]), 0.0
    for _ in range(1000):
        rotated = normalised @ rotation
        slope = normalised.T @ (rotated**3 - rotated * (rotated**2).mean(axis=0))
        left, values, right = np.linalg.svd(slope)
        rotation, previous, criterion = left @ right, criterion, values.sum()
        if criterion < previous * (1 + 1e-10):
            break
    return components @ rotation


def kmo(correlations: pd.DataFrame) -> float:
    """The Kaiser–Meyer–Olkin measure of sampling adequacy."""
    inverse = np.linalg.inv(correlations)
    partial = inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    apart = ~np.eye(len(inverse), dtype=bool)
    shared = (correlations.to_numpy()[apart] ** 2).sum()
    return float(shared / (shared + (partial[apart] ** 2).sum()))


def bartlett(correlations: pd.DataFrame, recordings: int) -> tuple[float, int]:
    """The χ² of the test of sphericity, and its degrees of freedom."""
    size = len(correlations)
    statistic = -(recordings - 1 - (2 * size + 5) / 6) * np.linalg.slogdet(correlations)[1]
    return float(statistic), size * (size - 1) // 2


def share_explained(scores: pd.DataFrame, groups: pd.Series) -> pd.Series:
    """The share of each factor's variance that lies between groups."""
    return scores.groupby(groups).transform("mean").var() / scores.var()


def describe(
    solution: FactorSolution, table: pd.DataFrame, corpus: pd.Series, robustness: list[Robustness]
) -> SolvedFactors:
    scores = solution.scores(table)
    correlations = correlate(table.drop(columns=REDUNDANT))
    statistic, freedom = bartlett(correlations, len(table))
    shares, explained = share_explained(scores, corpus), solution.variance_explained
    return SolvedFactors(
        factors=[
            Factor(key=key, name=name, variance_explained=explained[key], corpus_share=shares[key])
            for key, name in solution.names.items()
        ],
        features=Table.of(solution.features),
        loadings=Table.of(solution.loadings),
        weights=Table.of(solution.weights),
        eigenvalues=solution.eigenvalues.tolist(),
        correlated_features=int(((correlate(table).abs() >= 0.3).sum() > 1).sum()),
        kmo=kmo(correlations),
        bartlett=Bartlett(
            chi_squared=statistic, degrees_of_freedom=freedom, p=chdtrc(freedom, statistic)
        ),
        extreme_recordings=int((scores.abs() > EXTREME).any(axis=1).sum()),
        robustness=robustness,
    )
