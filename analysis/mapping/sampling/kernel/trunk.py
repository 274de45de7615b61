"""Turn standard normal noise into a draw from a sparse Gaussian, and differentiate that.

With precision Q = C Cᵀ and shift h, the draw is C⁻ᵀ (C⁻¹ h + noise). A node is one group's
columns. Its entries are its own triangle and then, row by row, the panel below that.
"""

from typing import NamedTuple

import numpy as np

from analysis.mapping.sampling.kernel import dense
from analysis.mapping.sampling.kernel.lanes import Vectors, compiled, inlined, scratch, skip


class Trunk(NamedTuple):
    """Where the Cholesky factor is not zero. The nodes stand in the order of elimination."""

    levels: np.ndarray  # (node,)
    columns: np.ndarray  # (node + 1,): each node's first column
    entries: np.ndarray  # (node + 1,): its first entry
    row_starts: np.ndarray  # (node + 1,) into `rows`
    rows: np.ndarray  # the rows of the panels
    pair_starts: np.ndarray  # (node + 1,) into `pairs`
    pairs: np.ndarray  # for every two rows of a panel, the entry where they meet


@inlined
def _node(trunk: Trunk, node: int) -> tuple[int, int, int, np.ndarray]:
    """Its size, its first column, the first entry of its panel, and the panel's rows."""
    size = trunk.columns[node + 1] - trunk.columns[node]
    rows = trunk.rows[trunk.row_starts[node] : trunk.row_starts[node + 1]]
    return size, trunk.columns[node], trunk.entries[node] + size * (size + 1) // 2, rows


@compiled
def factorise(trunk: Trunk, factor: Vectors) -> None:
    """Overwrite Q with C."""
    held = scratch(8, np.float64)
    for node in range(len(trunk.levels)):
        size, _, first, rows = _node(trunk, node)
        own, panel = skip(factor, trunk.entries[node]), skip(factor, first)
        dense.factorise(size, own)
        for i in range(len(rows)):
            dense.solve(size, own, skip(panel, size * i))
            dense.copy(size, held, skip(panel, size * i))
            pairs = trunk.pairs[trunk.pair_starts[node] + i * len(rows) :]
            for j in range(i + 1):
                dense.subtract_dot(size, skip(factor, pairs[j]), held, skip(panel, size * j))


@compiled
def solve(trunk: Trunk, factor: Vectors, values: Vectors) -> None:
    """values ← C⁻¹ values"""
    held = scratch(8, np.float64)
    for node in range(len(trunk.levels)):
        size, column, first, rows = _node(trunk, node)
        dense.solve(size, skip(factor, trunk.entries[node]), skip(values, column))
        dense.copy(size, held, skip(values, column))
        for i in range(len(rows)):
            dense.subtract_dot(size, skip(values, rows[i]), held, skip(factor, first + size * i))


@compiled
def solve_transposed(trunk: Trunk, factor: Vectors, values: Vectors) -> None:
    """values ← C⁻ᵀ values"""
    held = scratch(8, np.float64)
    for node in range(len(trunk.levels) - 1, -1, -1):
        size, column, first, rows = _node(trunk, node)
        dense.copy(size, held, skip(values, column))
        for i in range(len(rows)):
            dense.subtract_scaled(size, held, skip(factor, first + size * i), skip(values, rows[i]))
        dense.solve_transposed(size, skip(factor, trunk.entries[node]), held)
        dense.copy(size, skip(values, column), held)


@compiled
def differentiate(
    trunk: Trunk,
    factor: Vectors,
    solved: Vectors,
    drawn: Vectors,
    d_noise: Vectors,
    d_shift: Vectors,
    d_precision: Vectors,
) -> None:
    """Write twice the derivative by Q, of a function of the draw plus the log Jacobian.

    `solved` is C⁻¹ h. By the factor, that derivative is −(drawn d_noiseᵀ + d_shift solvedᵀ).
    """
    held = scratch(8, np.float64)
    for node in range(len(trunk.levels) - 1, -1, -1):
        size, column, first, rows = _node(trunk, node)
        own, d_own = skip(factor, trunk.entries[node]), skip(d_precision, trunk.entries[node])
        panel = skip(factor, first)
        for entry in range(first - trunk.entries[node]):
            d_own[entry] = 0
        dense.subtract_outer(size, d_own, skip(drawn, column), skip(d_noise, column))
        dense.subtract_outer(size, d_own, skip(d_shift, column), skip(solved, column))
        for i in range(len(rows)):
            for term in range(8):
                held[term] = 0
            dense.subtract_scaled(size, held, skip(d_noise, column), skip(drawn, rows[i]))
            dense.subtract_scaled(size, held, skip(solved, column), skip(d_shift, rows[i]))
            pairs = trunk.pairs[trunk.pair_starts[node] + i * len(rows) :]
            for j in range(len(rows)):
                dense.subtract_scaled(
                    size, held, skip(panel, size * j), skip(d_precision, pairs[j])
                )
            dense.solve_transposed(size, own, held)
            dense.copy(size, skip(d_precision, first + size * i), held)
            dense.subtract_outer(size, d_own, held, skip(panel, size * i))
        dense.unfactorise(size, own, d_own)
