"""Compare factor solutions by Tucker's coefficient of congruence."""

import numpy as np
import pandas as pd
import scipy

from analysis.base.values import Value
from analysis.factors import solving
from analysis.factors.results import Robustness

COMPARABLE = 0.85  # from this congruence on, two factors count as the same
LARGEST_GROUPS = 4  # how many languages, or countries, are solved alone to test robustness


class FactorPair(Value):
    """A factor and its match in another solution. `sign` is −1 if they point in opposite ways."""

    factor: str
    match: str
    sign: int
    congruence: float
    comparable: bool


def match(loadings: pd.DataFrame, others: pd.DataFrame) -> list[FactorPair]:
    """Pair each factor of `loadings` with one of `others`, whatever their order and direction."""
    these, other = (
        table / np.linalg.norm(table, axis=0) for table in (loadings, others.loc[loadings.index])
    )
    congruence = (these.T @ other).to_numpy()
    return [
        FactorPair(
            factor=loadings.columns[row],
            match=others.columns[column],
            sign=-1 if congruence[row, column] < 0 else 1,
            congruence=abs(congruence[row, column]),
            comparable=bool(abs(congruence[row, column]) >= COMPARABLE),
        )
        for row, column in zip(
            *scipy.optimize.linear_sum_assignment(-np.abs(congruence)), strict=True
        )
    ]


def robustness(
    loadings: pd.DataFrame, features: pd.DataFrame, groups: pd.DataFrame
) -> list[Robustness]:
    """Compare the pool's factors with those of its largest groups, each solved alone.

    Each column of `groups` is one way to group the recordings, such as language. A group is skipped
    if it is too small or has a constant feature. So is one with the same recordings as the pool or
    an earlier group, which would say nothing new.
    """
    records = []
    seen = {tuple(features.index)}
    for level, labels in groups.items():
        for group in labels.value_counts().index[:LARGEST_GROUPS]:
            part = features[labels == group].astype(float)
            is_solvable = len(part) >= solving.FEWEST_RECORDINGS and (part.min() < part.max()).all()
            if is_solvable and tuple(part.index) not in seen:
                seen.add(tuple(part.index))
                own = solving.loadings(solving.correlate(part), loadings.shape[1])
                records += [
                    Robustness(
                        level=level,
                        group=group,
                        recordings=len(part),
                        **pair.model_dump(exclude={"match", "sign"}),
                    )
                    for pair in match(loadings, own)
                ]
    return records
