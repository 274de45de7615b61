"""Summarise the likelihood of each cell as a quadratic in the cell's coefficients."""

from dataclasses import dataclass

import numpy as np

from analysis.mapping.design import Design
from analysis.mapping.posterior import Posterior
from analysis.mapping.sampling.kernel.likelihood import TERMS


@dataclass(frozen=True)
class Curvature:
    """Each cell's log-likelihood as a quadratic in its coefficients, and typical covariances."""

    hessian: np.ndarray  # (cell, emotion, term, emotion, term), negated
    gradient: np.ndarray  # (cell, emotion, term)
    centre: np.ndarray  # (cell, emotion, term)
    covariances: list[np.ndarray]  # by level: (emotion, term, term)


def first_guess(design: Design) -> Curvature:
    """The quadratic around zero, where all emotions are equally likely."""
    emotions = len(design.emotions)
    curvature = _empty(design, [np.tile(np.eye(v.terms), (emotions, 1, 1)) for v in design.levels])
    for cell, rows in enumerate(design.rows_by_cell()):
        even = np.full((emotions, rows.stop - rows.start, 1), 1 / (emotions + 1))
        _add_rows(curvature, design, cell, rows, even)
    return curvature


def average_over(posterior: Posterior) -> Curvature:
    """The quadratic with the posterior's mean gradient and mean Hessian."""
    design = posterior.design
    identity = np.tile(np.eye(design.levels[0].terms), (len(design.emotions), 1, 1))
    roots = [posterior.roots[level.name].astype(float) for level in design.levels[1:]]
    curvature = _empty(design, [identity, *((r @ r.mT).mean(axis=(0, 1)) for r in roots)])
    for cell in range(design.cells):
        for rows, log_p in posterior.log_probabilities(cell):
            _add_rows(curvature, design, cell, rows, np.exp(log_p[1:], dtype=float))
        curvature.centre[cell] = posterior.cell_coefficients(cell).mean(axis=0).T
    return curvature


def _empty(design: Design, covariances: list[np.ndarray]) -> Curvature:
    shape = (design.cells, len(design.emotions), TERMS)
    return Curvature(np.zeros(shape + shape[1:]), np.zeros(shape), np.zeros(shape), covariances)


def _add_rows(
    curvature: Curvature, design: Design, cell: int, rows: slice, probabilities: np.ndarray
) -> None:
    """`probabilities` is (emotion, row, draw)."""
    emotions, _, draws = probabilities.shape
    x, p = design.predictors[rows], probabilities.swapaxes(0, 1)
    mean = p.mean(axis=2)
    weights = mean[:, :, None] * np.eye(emotions) - p @ p.mT / draws
    outer = x[:, :, None] * x[:, None, :]
    curvature.hessian[cell] += np.tensordot(weights, outer, (0, 0)).transpose(0, 2, 1, 3)
    observed = design.outcomes[rows, None] == np.arange(1, emotions + 1)
    curvature.gradient[cell] += (observed - mean).T @ x
