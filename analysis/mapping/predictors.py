"""A formula's terms as columns of numbers, coded and named as R does."""

from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from analysis.errors import UnfittableError
from analysis.mapping.formulas import (
    INTERCEPT,
    MOST_PREDICTORS,
    Term,
    Variable,
    factors_among,
    spell,
)
from analysis.mapping.levels import groups_at
from analysis.values import Value


@dataclass(frozen=True)
class Predictor:
    name: str
    values: np.ndarray
    unit: float = 1  # the priors are for the values divided by it


class Coding(Value):
    """How a column entered. A number has a mean and an SD, and a category a reference."""

    mean: float | None = None
    sd: float | None = None
    reference: str | None = None


def coding(variable: Variable, scores: pd.DataFrame) -> Coding:
    """Factors stand as they are: the paper's priors were made for them."""
    if factors_among([str(variable)]):
        return Coding()
    values = _values(variable, scores)
    if values.nunique() < 2:
        raise UnfittableError(
            f"{variable.column} is the same in every row, so it predicts nothing."
        )
    if is_numeric_dtype(values) and variable.function != "factor":
        return Coding(mean=values.mean(), sd=values.std())
    if variable.function == "scale":
        raise UnfittableError(f"{variable} needs numbers, and {variable.column} is a category.")
    if values.nunique() > MOST_PREDICTORS + 1:
        raise UnfittableError(
            f"{variable.column} has {values.nunique():,} categories, and the limit is "
            f"{MOST_PREDICTORS} predictors. Make it a level: (1 | {Variable(variable.column)})."
        )
    return Coding(reference=_label(values.min()))


def expand(terms: tuple[Term, ...], scores: pd.DataFrame) -> list[Predictor]:
    """A category is set against its first value; without an intercept, the first one is not."""
    categories = [v for term in terms for v in term if coding(v, scores).reference is not None]
    whole = None if () in terms else tuple(categories[:1])
    predictors = []
    for term in terms:
        for category in set(term) & set(categories):
            rest = tuple(variable for variable in term if variable != category)
            if rest and set(rest) not in map(set, terms):
                raise UnfittableError(
                    f"{spell(term)} needs {spell(rest)} beside it. Write * for :."
                )
        if len(term) > 1 and whole and whole[0] in term and whole not in terms:
            raise UnfittableError(f"{spell(term)} needs an intercept or {spell(whole)} beside it.")
        choices = [_columns(variable, scores, whole=term == whole) for variable in term]
        require_few(prod(map(len, choices)) - (term == whole))
        predictors += [
            Predictor(
                ":".join(part.name for part in parts) or INTERCEPT,
                prod((part.values for part in parts), start=np.ones(len(scores))),
                prod(part.unit for part in parts),
            )
            for parts in product(*choices)
        ]
    return predictors


def require_few(count: int) -> None:
    if count > MOST_PREDICTORS:
        raise UnfittableError(
            f"With a predictor for each category but the first, the formula has {count} or more, "
            f"and the limit is {MOST_PREDICTORS}."
        )


def _values(variable: Variable, scores: pd.DataFrame) -> pd.Series:
    return groups_at(variable.column, scores)


def _columns(variable: Variable, scores: pd.DataFrame, *, whole: bool) -> list[Predictor]:
    values, code = _values(variable, scores), coding(variable, scores)
    name = variable.function + variable.column
    if code.reference is not None:
        kinds = sorted(values.unique())[not whole :]
        return [Predictor(name + _label(kind), (values == kind).to_numpy(float)) for kind in kinds]
    centred, sd = values.to_numpy(float) - (code.mean or 0), code.sd or 1
    return [Predictor(name, centred / sd) if variable.function else Predictor(name, centred, sd)]


def _label(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:.15g}"
