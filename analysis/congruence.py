"""Whether two factor solutions mean the same, by Tucker's congruence."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from analysis import factors

COMPARABLE = 0.85
LARGEST_GROUPS = 4


def match(loadings: pd.DataFrame, others: pd.DataFrame) -> list[dict[str, Any]]:
    """Pair each factor with one of the others, whatever their order and direction."""
    own, other = (
        table / np.linalg.norm(table, axis=0) for table in (loadings, others.loc[loadings.index])
    )
    congruence = (own.T @ other).to_numpy()
    return [
        {
            "factor": loadings.columns[row],
            "match": others.columns[column],
            "sign": -1 if congruence[row, column] < 0 else 1,
            "congruence": float(abs(congruence[row, column])),
            "comparable": bool(abs(congruence[row, column]) >= COMPARABLE),
        }
        for row, column in zip(*linear_sum_assignment(-np.abs(congruence)), strict=True)
    ]


def robustness(
    loadings: pd.DataFrame, features: pd.DataFrame, groups: pd.DataFrame
) -> list[dict[str, Any]]:
    """The pool's factors against those of each column's largest groups, solved alone.

    A group with the same recordings as an earlier one, or as the pool, would say nothing new.
    """
    records, seen = [], {tuple(features.index)}
    for level, labels in groups.items():
        for group in labels.value_counts().index[:LARGEST_GROUPS]:
            own = features[labels == group].astype(float)
            is_solvable = len(own) >= factors.FEWEST_RECORDINGS and (own.min() < own.max()).all()
            if is_solvable and tuple(own.index) not in seen:
                seen.add(tuple(own.index))
                records += [
                    {"level": level, "group": group, "recordings": len(own)}
                    | {name: pair[name] for name in ("factor", "congruence", "comparable")}
                    for pair in match(loadings, factors.loadings(factors.correlate(own)))
                ]
    return records
