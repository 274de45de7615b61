"""Reduce the 88 eGeMAPS functionals to a few uncorrelated factors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from analysis.base.errors import UnfittableError
from analysis.base.values import Table
from analysis.factors import naming
from analysis.factors.keys import FACTORS, factor_keys
from analysis.factors.results import Bartlett, Factor, Robustness, SolvedFactors

# Each is the exact difference of two other features, which makes the correlation matrix singular.
REDUNDANT = ["F0semitoneFrom27.5Hz_sma3nz_pctlrange0-2", "loudness_sma3_pctlrange0-2"]
FEWEST_RECORDINGS = 100  # more than there are features
EXTREME = 6  # recordings with a score beyond ± this are counted, but never trimmed


@dataclass(frozen=True)
class Scoring:
    """All that is needed to compute a clip's factor scores. Each table has a row per feature."""

    features: pd.DataFrame  # mean, scale, lowest and highest in the pool
    weights: pd.DataFrame

    @staticmethod
    def restore(solved: SolvedFactors) -> "Scoring":
        """Rebuild the scoring from a stored factor solution."""
        return Scoring(solved.features.frame, solved.weights.frame)

    def scores(self, table: pd.DataFrame) -> pd.DataFrame:
        """Return the factor scores of each row of features.

        Features are first clipped to the pool's range, which changes nothing for the pool itself.
        """
        pool = self.features
        held = table[pool.index].clip(pool["lowest"], pool["highest"], axis=1)
        return ((held - pool["mean"]) / pool["scale"]) @ self.weights


@dataclass(frozen=True)
class FactorSolution(Scoring):
    """Factors that were solved on a table of features, with their loadings."""

    loadings: pd.DataFrame
    eigenvalues: np.ndarray

    @property
    def names(self) -> dict[str, str]:
        """Return each factor's name by its key."""
        return naming.names(self.loadings)

    @property
    def variance_explained(self) -> pd.Series:
        """Return the share of the features' total variance that each factor explains."""
        return (self.loadings**2).mean()


def ranges(table: pd.DataFrame) -> pd.DataFrame:
    """Return each feature's mean, standard deviation, lowest and highest value."""
    table = table.astype(float)
    return pd.DataFrame(
        {"mean": table.mean(), "scale": table.std(), "lowest": table.min(), "highest": table.max()}
    )


def require_variation(table: pd.DataFrame) -> None:
    """Raise `UnfittableError` if any feature is constant."""
    if len(constant := table.columns[table.min() == table.max()]):
        raise UnfittableError(f"The feature {constant[0]} is the same in every recording.")


def require_enough(recordings: int) -> None:
    """Raise `UnfittableError` if there are too few recordings to solve factors."""
    if recordings < FEWEST_RECORDINGS:
        raise UnfittableError(
            f"The factors need at least {FEWEST_RECORDINGS} recordings, and there are {recordings}."
        )


def solve(table: pd.DataFrame, count: int = len(FACTORS)) -> FactorSolution:
    """Find `count` varimax-rotated principal components, and the weights that score them.

    The weights give each factor a variance of 1 in `table`. Raise `UnfittableError` if there are
    too few recordings, or if a feature is constant or a linear combination of others.
    """
    require_enough(len(table))
    table = table.astype(float)
    require_variation(table)
    correlations = correlate(table)
    _require_independent(correlations.drop(index=REDUNDANT, columns=REDUNDANT, errors="ignore"))
    rotated = loadings(correlations, count)
    weights = np.linalg.solve(rotated.T @ rotated, rotated.T).T
    weights /= np.sqrt(np.diag(weights.T @ correlations.to_numpy() @ weights))
    return FactorSolution(
        features=ranges(table),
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
    """Return the matrix of Pearson correlations between the table's columns."""
    return pd.DataFrame(np.corrcoef(table, rowvar=False), table.columns, table.columns)


def loadings(correlations: pd.DataFrame, count: int = len(FACTORS)) -> pd.DataFrame:
    """Return the loadings of the first principal components, rotated and in the paper's order."""
    values, vectors = np.linalg.eigh(correlations)
    largest = slice(-1, -1 - count, -1)
    rotated = varimax(vectors[:, largest] * np.sqrt(values[largest]))
    aligned = naming.align(rotated, correlations.index)
    return pd.DataFrame(aligned, correlations.index, list(factor_keys(count)))


def varimax(components: np.ndarray) -> np.ndarray:
    """Return the loadings after a varimax rotation with Kaiser normalisation."""
    normalised = components / np.linalg.norm(components, axis=1, keepdims=True)
    rotation = np.eye(components.shape[1])
    criterion = 0.0
    for _ in range(1000):
        rotated = normalised @ rotation
        slope = normalised.T @ (rotated**3 - rotated * (rotated**2).mean(axis=0))
        left, values, right = np.linalg.svd(slope)
        rotation = left @ right
        previous = criterion
        criterion = values.sum()
        if criterion < previous * (1 + 1e-10):
            break
    return components @ rotation


def kmo(correlations: pd.DataFrame) -> float:
    """Return the Kaiser–Meyer–Olkin measure of sampling adequacy."""
    inverse = np.linalg.inv(correlations)
    partial = inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    apart = ~np.eye(len(inverse), dtype=bool)
    shared = (correlations.to_numpy()[apart] ** 2).sum()
    return float(shared / (shared + (partial[apart] ** 2).sum()))


def bartlett(correlations: pd.DataFrame, recordings: int) -> tuple[float, int]:
    """Return the χ² of Bartlett's test of sphericity, and its degrees of freedom."""
    size = len(correlations)
    statistic = -(recordings - 1 - (2 * size + 5) / 6) * np.linalg.slogdet(correlations)[1]
    return float(statistic), size * (size - 1) // 2


def share_explained(scores: pd.DataFrame, groups: pd.Series) -> pd.Series:
    """Return the share of each factor's variance that lies between groups."""
    return scores.groupby(groups).transform("mean").var() / scores.var()


def describe(
    solution: FactorSolution, table: pd.DataFrame, corpus: pd.Series, robustness: list[Robustness]
) -> SolvedFactors:
    """Summarise factors that were solved on `table`, with the tests of their adequacy."""
    correlations = correlate(table.drop(columns=REDUNDANT))
    statistic, freedom = bartlett(correlations, len(table))
    scores = solution.scores(table)
    return _described(solution, solution.names, solution.loadings, scores, corpus).model_copy(
        update={
            "eigenvalues": solution.eigenvalues.tolist(),
            "correlated_features": int(((correlate(table).abs() >= 0.3).sum() > 1).sum()),
            "kmo": kmo(correlations),
            "bartlett": Bartlett(
                chi_squared=statistic,
                degrees_of_freedom=freedom,
                p=scipy.special.chdtrc(freedom, statistic),
            ),
            "robustness": robustness,
        }
    )


def describe_given(
    scoring: Scoring, names: Sequence[str], table: pd.DataFrame, corpus: pd.Series
) -> SolvedFactors:
    """Summarise predictors that were not solved on `table`, and so may be correlated in it.

    Their loadings are their correlations with the features in `table`.
    """
    scores = scoring.scores(table)
    with np.errstate(invalid="ignore"):  # a feature that is no predictor may be constant
        together = correlate(table.join(scores))[scores.columns].fillna(0)
    named = dict(zip(scores, names, strict=True))
    described = _described(scoring, named, together.loc[table.columns], scores, corpus)
    return described.model_copy(update={"correlations": Table.of(together.loc[scores.columns])})


def _described(
    scoring: Scoring,
    names: dict[str, str],
    loadings: pd.DataFrame,
    scores: pd.DataFrame,
    corpus: pd.Series,
) -> SolvedFactors:
    """Return the part of the summary that does not depend on where the factors were solved."""
    shares = share_explained(scores, corpus)
    explained = (loadings**2).mean()
    return SolvedFactors(
        factors=[
            Factor(key=key, name=name, variance_explained=explained[key], corpus_share=shares[key])
            for key, name in names.items()
        ],
        features=Table.of(scoring.features),
        loadings=Table.of(loadings),
        weights=Table.of(scoring.weights),
        extreme_recordings=int((scores.abs() > EXTREME).any(axis=1).sum()),
    )
