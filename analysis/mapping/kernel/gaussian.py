"""Turn standard normal noise into a draw from a sparse Gaussian, and differentiate that.

With precision Q = C Cᵀ and shift h, the draw is C⁻ᵀ (C⁻¹ h + noise). Every number is a vector
with one lane per emotion. Matrices are lower triangles, stored by column.
"""

from typing import NamedTuple

import numpy as np

from analysis.mapping.kernel.lanes import Vector, Vectors, inlined, sqrt


class Pattern(NamedTuple):
    """Where a Cholesky factor is not zero. Each column starts at the diagonal."""

    starts: np.ndarray  # (column + 1,) into `rows`
    rows: np.ndarray  # (entry,)
    left_starts: np.ndarray  # (row + 1,) into `left`
    left: np.ndarray  # the entries left of the diagonal, row by row
    left_ends: np.ndarray  # where the column of each of those ends


def pattern_of(columns: list[np.ndarray]) -> Pattern:
    """From the ascending rows of each column, fill-in included."""
    sizes = [len(rows) for rows in columns]
    starts = np.concatenate([[0], np.cumsum(sizes)])
    rows = np.concatenate(columns)
    column_of = np.repeat(np.arange(len(columns)), sizes)
    below = np.flatnonzero(rows != column_of)
    left = below[np.argsort(rows[below], kind="stable")]
    left_starts = np.searchsorted(rows[left], np.arange(len(columns) + 1))
    return Pattern(starts, rows, left_starts, left, starts[column_of[left] + 1])


@inlined
def factorise(pattern: Pattern, factor: Vectors, work: Vectors) -> None:
    """Overwrite Q with C, whose diagonal is kept as its reciprocal."""
    starts, rows, left_starts, left, left_ends = pattern
    for column in range(len(starts) - 1):
        for entry in range(starts[column], starts[column + 1]):
            work[rows[entry]] = factor[entry]
        for index in range(left_starts[column], left_starts[column + 1]):
            multiplier = factor[left[index]]
            for entry in range(left[index], left_ends[index]):
                work[rows[entry]] -= factor[entry] * multiplier
        reciprocal = 1 / sqrt(work[column])
        factor[starts[column]] = reciprocal
        for entry in range(starts[column] + 1, starts[column + 1]):
            factor[entry] = work[rows[entry]] * reciprocal


@inlined
def solve(pattern: Pattern, factor: Vectors, values: Vectors) -> None:
    """values ← C⁻¹ values"""
    starts, rows = pattern.starts, pattern.rows
    for column in range(len(starts) - 1):
        value = values[column] * factor[starts[column]]
        values[column] = value
        for entry in range(starts[column] + 1, starts[column + 1]):
            values[rows[entry]] -= factor[entry] * value


@inlined
def solve_transposed(pattern: Pattern, factor: Vectors, values: Vectors) -> None:
    """values ← C⁻ᵀ values"""
    starts, rows = pattern.starts, pattern.rows
    for column in range(len(starts) - 2, -1, -1):
        value = values[column]
        for entry in range(starts[column + 1] - 1, starts[column], -1):
            value -= factor[entry] * values[rows[entry]]
        values[column] = value * factor[starts[column]]


@inlined
def draw(pattern: Pattern, factor: Vectors, shift: Vectors, noise: Vectors, out: Vectors) -> None:
    """Write the draw. Afterwards `factor` holds C instead of Q, and `shift` holds C⁻¹ h."""
    factorise(pattern, factor, out)
    solve(pattern, factor, shift)
    for column in range(len(pattern.starts) - 1):
        out[column] = shift[column] + noise[column]
    solve_transposed(pattern, factor, out)


@inlined
def jacobian(pattern: Pattern, factor: Vectors, first: int, count: int) -> Vector:
    """The share of `count` columns in the determinant of d draw / d noise."""
    result = factor[pattern.starts[first]]
    for column in range(first + 1, first + count):
        result *= factor[pattern.starts[column]]
    return result


@inlined
def pull_back(
    pattern: Pattern,
    factor: Vectors,
    solved: Vectors,
    drawn: Vectors,
    gradient: Vectors,
    d_shift: Vectors,
    d_precision: Vectors,
    work: Vectors,
) -> None:
    """Reverse `draw` for a function of the draw plus the log Jacobian.

    `gradient` comes in with respect to the draw and leaves with respect to the noise.
    """
    starts, rows, left_starts, left, left_ends = pattern
    size = len(starts) - 1
    solve(pattern, factor, gradient)
    for column in range(size):
        d_shift[column] = gradient[column]
    solve_transposed(pattern, factor, d_shift)
    for column in range(size):
        first, second = 0 - gradient[column], solved[column]
        for entry in range(starts[column], starts[column + 1]):
            d_precision[entry] = drawn[rows[entry]] * first - d_shift[rows[entry]] * second

    for column in range(size - 1, -1, -1):
        diagonal = starts[column]
        reciprocal = factor[diagonal]
        d_diagonal = d_precision[diagonal] - reciprocal
        for entry in range(diagonal + 1, starts[column + 1]):
            value = d_precision[entry] * reciprocal
            d_precision[entry] = work[rows[entry]] = value
            d_diagonal -= value * factor[entry]
        d_precision[diagonal] = work[column] = d_diagonal * reciprocal * 0.5
        for index in range(left_starts[column], left_starts[column + 1]):
            own = left[index]
            multiplier = factor[own]
            d_multiplier = work[column] * multiplier * 2
            for entry in range(own + 1, left_ends[index]):
                d_precision[entry] -= work[rows[entry]] * multiplier
                d_multiplier += work[rows[entry]] * factor[entry]
            d_precision[own] -= d_multiplier
