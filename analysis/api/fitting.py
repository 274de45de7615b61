"""Fit a model to a table."""

import warnings
from collections.abc import Mapping

import arviz as az
import pandas as pd

from analysis.base.errors import UnfittableError
from analysis.base.progress_bar import showing_progress
from analysis.base.values import flattened
from analysis.findings.emotions.trusted import read_trusted_columns
from analysis.models.fitting import fit_formula
from analysis.models.inference_data import inference_data
from analysis.models.notation import parse
from analysis.models.outcomes import values_of_outcome, with_pivot_first
from analysis.models.quantities import means
from analysis.reading.limits import ReadingLimits
from analysis.reading.tables.distances import read_square
from analysis.reading.tables.named_columns import TableSource


def fit(
    table: TableSource,
    formula: str,
    *,
    pivot: str | None = None,
    distances: Mapping[str, pd.DataFrame] | None = None,
    seed: int = 2023,
    only_rated: bool = False,
) -> az.InferenceData:
    """Fit a formula in the notation of brms, and return the draws that `fit_scores` makes.

    The table is a data frame or a file. The groups `means` and `contrasts` are as in the command's
    result. `distances` are square tables, under the names that `gr(level, cov = name)` gives.
    `only_rated` leaves out the rows that lack a norm which the formula names, such as `heard`. A
    fit that does not converge is an error.
    """
    parsed = parse(formula)
    given = distances or {}
    squares = {
        part.level: read_square(
            f"{name}.csv", given[name].to_csv().encode(), part.level, ReadingLimits()
        )
        for part in parsed.varying
        if (name := part.distances) in given
    }
    scores = read_trusted_columns(table, parsed, ReadingLimits(), only_rated=only_rated)
    for caution in scores.attrs["cautions"]:
        warnings.warn(caution, stacklevel=2)
    scores = with_pivot_first(scores, parsed, pivot)
    outcomes = values_of_outcome(scores, parsed, pivot)
    with showing_progress("Fitting") as progress:
        fitted = fit_formula(
            scores, parsed, outcomes=outcomes, seed=seed, distances=squares, progress=progress
        )
    if not fitted.converged:
        raise UnfittableError(f"The fit did not converge: {'; '.join(fitted.faults)}.")
    data = inference_data(fitted, abs(seed))
    by_category, contrasts = means.describe(fitted.posterior, parsed, scores)
    tables = {"means": flattened(by_category), "contrasts": flattened(contrasts)}
    groups = {name: rows.to_xarray() for name, rows in tables.items() if len(rows)}
    data.extend(az.InferenceData(**groups))
    return data
