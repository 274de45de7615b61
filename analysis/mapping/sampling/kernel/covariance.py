"""One level's covariance from unconstrained numbers, with its prior. One lane per emotion.

The numbers form a lower triangle, row by row. On the diagonal, softplus gives a half-normal
scale. Below it, tanh gives a partial correlation; under LKJ(1) those are independent, with
density ∝ (1 − r²)^((terms − column − 2) / 2). Precisions are lower triangles, and the
other matrices are 8 × 8, all row by row.
"""

import numpy as np

from analysis.mapping.sampling.kernel.lanes import (
    Vector,
    Vectors,
    compiled,
    exp,
    inlined,
    log,
    scratch,
)


@inlined
def _place(row: int, column: int) -> int:
    return max(row, column) * (max(row, column) + 1) // 2 + min(row, column)


@compiled
def build_root(
    terms: int, groups: int, free: Vectors, root: Vectors, kept: Vectors, gradient: Vectors
) -> Vector:
    """Write the covariance's Cholesky factor, and keep what `pull_back_root` needs.

    Returns the log prior of `free` less `groups` times the factor's log determinant, and starts
    `gradient` with the derivative of that.
    """
    density = free[0] * 0
    sechs = scratch(8, np.float64)  # multiplied by column, to save logarithms
    for column in range(terms):
        sechs[column] = 1
    for row in range(terms):
        own = _place(row, row)
        growth = exp(free[own])
        scale = log(1 + growth)
        slope = growth / (1 + growth)
        kept[9 * row] = slope / scale
        gradient[own] = 1 - slope - scale * slope - groups * slope / scale
        density += free[own] - scale - 0.5 * scale * scale
        remaining = scale
        for column in range(row):
            place = _place(row, column)
            growth = exp(free[place])
            sech = 2 / (growth + 1 / growth)
            tanh = growth * sech - 1
            root[8 * row + column] = remaining * tanh
            kept[8 * row + column] = tanh
            kept[8 * column + row] = remaining * sech * sech
            remaining *= sech
            sechs[column] *= sech
            gradient[place] = (groups - terms + column) * tanh
        root[9 * row] = remaining
        density -= groups * log(remaining)
    for column in range(terms - 1):
        density += (terms - column) * log(sechs[column])
    return density


@compiled
def invert(terms: int, root: Vectors, inverse: Vectors, precision: Vectors) -> None:
    """Write the inverse of the Cholesky factor, and that of the covariance."""
    for row in range(terms):
        inverse[9 * row] = 1 / root[9 * row]
        for column in range(row):
            value = root[8 * row + column] * inverse[9 * column]
            for k in range(column + 1, row):
                value += root[8 * row + k] * inverse[8 * k + column]
            inverse[8 * row + column] = 0 - value * inverse[9 * row]
    for row in range(terms):
        for column in range(row + 1):
            value = inverse[9 * row] * inverse[8 * row + column]
            for k in range(row + 1, terms):
                value += inverse[8 * k + row] * inverse[8 * k + column]
            precision[_place(row, column)] = value


@compiled
def pull_back_root(
    terms: int,
    root: Vectors,
    kept: Vectors,
    inverse: Vectors,
    precision: Vectors,
    d_precision: Vectors,
    gradient: Vectors,
) -> None:
    """Add to `gradient` what follows from `d_precision`, twice the derivative by it."""
    half = scratch(64, np.float64)  # d_precision root⁻ᵀ
    for row in range(terms):
        for column in range(terms):
            half[8 * row + column] = 0
            for k in range(column + 1):
                half[8 * row + column] += d_precision[_place(row, k)] * inverse[8 * column + k]
    for row in range(terms):
        to_the_right = root[0] * 0  # each entry scales all those after it
        for column in range(row, -1, -1):
            d_root = root[0] * 0
            for k in range(terms):
                d_root -= precision[_place(row, k)] * half[8 * k + column]
            if column < row:
                gradient[_place(row, column)] += (
                    d_root * kept[8 * column + row] - to_the_right * kept[8 * row + column]
                )
            to_the_right += d_root * root[8 * row + column]
        gradient[_place(row, row)] += to_the_right * kept[9 * row]
