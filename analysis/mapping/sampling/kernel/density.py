"""The whole log density and its gradient in one pass. `docs/performance.md` has the method.

The sampler's position is (number, emotion): each level's covariance, then standard normal noise
for the trunk and the leaves. The trunk is all groups that are drawn jointly. A leaf is a speaker
with a single cell, drawn given the trunk. All data are arguments, so one compilation serves every
model and pool.
"""

import hashlib
import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np

from analysis.mapping.sampling.kernel import covariance, dense, trunk
from analysis.mapping.sampling.kernel.lanes import (
    Vectors,
    compiled,
    inlined,
    product,
    scratch,
    skip,
    total,
    vectors,
)
from analysis.mapping.sampling.kernel.likelihood import (
    EMOTIONS,
    IMPOSSIBLE,
    TERMS,
    subtract_expected,
)
from analysis.mapping.sampling.kernel.trunk import Trunk

TRIANGLE = TERMS * (TERMS + 1) // 2
NONE = -1


class Layout(NamedTuple):
    """What a design fixes. A column is one coefficient: the trunk's first, then the leaves'."""

    emotions: int
    terms: np.ndarray  # (level,)
    groups: np.ndarray  # (level,)
    free_starts: np.ndarray  # (level + 1,): each covariance's numbers; the noise follows them
    trunk: Trunk
    cell_columns: np.ndarray  # (cell, level): the first column of the cell's trunk group, or NONE
    cell_leaf: np.ndarray  # (cell,): the cell's leaf, or NONE; leaves belong to the last level
    blocks: np.ndarray
    block_starts: np.ndarray
    observed: np.ndarray  # (cell, term, lane), for one copy
    copies: np.ndarray  # (cell,): how often its blocks count


class Approximation(NamedTuple):
    """A Gaussian stand-in for the likelihood. It shapes the coordinates, never the posterior."""

    trunk_precision: np.ndarray  # (entry, lane)
    trunk_shift: np.ndarray  # (column, lane)
    leaf_precision: np.ndarray  # (leaf, entry, lane)
    leaf_shift: np.ndarray  # (leaf, term, lane)
    stretch_starts: np.ndarray  # (stretch,): the first column of the group that it acts on
    stretch_sizes: np.ndarray  # (stretch,)
    stretch_directions: np.ndarray  # (stretch, term, lane), orthonormal within a group
    stretch_gains: np.ndarray  # (stretch,): the factor along that direction, less one


class Workspace(NamedTuple):
    """One chain's memory. After an evaluation, `effects` and `roots` hold the model's values."""

    position: np.ndarray  # (number, lane)
    gradient: np.ndarray  # (number, lane)
    effects: np.ndarray  # (column, lane)
    roots: np.ndarray  # (level, 64, lane)
    matrices: np.ndarray  # (level, 4, 64, lane)
    trunk_matrices: np.ndarray  # (2, entry, lane)
    trunk_vectors: np.ndarray  # (2, column, lane)
    cell: np.ndarray  # (2, 64): coefficients and their gradient
    weights: np.ndarray  # (64,) float32
    active: np.ndarray  # (lane,): 1 for the emotions of the model


KEPT, INVERSE, PRECISION, D_PRECISION = range(4)


@inlined
def _matrix(work: Workspace, level: int, which: int) -> Vectors:
    return skip(vectors(work.matrices), 64 * (4 * level + which))


@inlined
def _group_density(
    work: Workspace, level: int, size: int, factor: Vectors, effect: Vectors, gradient: Vectors
) -> float:
    """A group's −½ uᵀ Λ u and its share of the log Jacobian. Adds to both derivatives."""
    pull, numbers = scratch(TERMS, np.float64), scratch(2, np.float64)
    for term in range(TERMS):
        pull[term] = 0
    numbers[0], numbers[1] = 0, 1
    dense.subtract_product(size, pull, _matrix(work, level, PRECISION), effect)
    dense.add(size, gradient, gradient, pull)
    dense.subtract_outer(size, _matrix(work, level, D_PRECISION), effect, effect)
    dense.subtract_dot(size, numbers, pull, effect)
    dense.multiply_by_diagonal(size, skip(numbers, 1), factor)
    active = vectors(work.active)[0]
    return math.log(product(numbers[1] * active + (1 - active))) - total(numbers[0] * active) / 2


@inlined
def _cell_likelihood(layout: Layout, work: Workspace, cell: int) -> float:
    """Of the coefficients in `work.cell`, rounded to float32. Writes its gradient beside them."""
    coefficients, weights, gradient = work.cell[0], work.weights, vectors(work.cell[1])
    for index in range(64):
        weights[index] = coefficients[index]
        coefficients[index] = weights[index]
    for emotion in range(layout.emotions, EMOTIONS):
        weights[emotion] = IMPOSSIBLE
    dense.copy(TERMS, gradient, skip(vectors(layout.observed), TERMS * cell))
    against = scratch(1, np.float64)
    against[0] = 0
    dense.subtract_dot(TERMS, against, gradient, vectors(coefficients))
    blocks = layout.blocks[layout.block_starts[cell] : layout.block_starts[cell + 1]]
    value, copies = (
        -total(against[0]) - subtract_expected(blocks, weights, gradient),
        layout.copies[cell],
    )
    for term in range(TERMS):
        gradient[term] *= copies
    return value * copies


@inlined
def _leaf_cell(layout: Layout, approximation: Approximation, work: Workspace, cell: int) -> float:
    """As `trunk` does, for one group and around its cell's likelihood, in the fastest cache."""
    leaf, level = layout.cell_leaf[cell], len(layout.terms) - 1
    column = layout.trunk.columns[-1] + TERMS * leaf
    number = layout.free_starts[-1] + column
    effect, gradient = skip(vectors(work.effects), column), skip(vectors(work.gradient), number)
    coefficients, d_coefficients = vectors(work.cell[0]), vectors(work.cell[1])
    curvature = skip(vectors(approximation.leaf_precision), TRIANGLE * leaf)
    factor, d_joint = scratch(TRIANGLE, np.float64), scratch(TRIANGLE, np.float64)
    solved, d_shift = scratch(TERMS, np.float64), scratch(TERMS, np.float64)

    dense.add_matrices(TERMS, factor, curvature, _matrix(work, level, PRECISION))
    dense.factorise(TERMS, factor)
    dense.copy(TERMS, solved, skip(vectors(approximation.leaf_shift), TERMS * leaf))
    dense.subtract_product(TERMS, solved, curvature, coefficients)
    dense.solve(TERMS, factor, solved)
    dense.add(TERMS, effect, solved, skip(vectors(work.position), number))
    dense.solve_transposed(TERMS, factor, effect)
    dense.add(TERMS, coefficients, coefficients, effect)

    density = _cell_likelihood(layout, work, cell)

    dense.copy(TERMS, gradient, d_coefficients)
    density += _group_density(work, level, TERMS, factor, effect, gradient)
    dense.solve(TERMS, factor, gradient)
    dense.copy(TERMS, d_shift, gradient)
    dense.solve_transposed(TERMS, factor, d_shift)
    dense.subtract_product(TERMS, d_coefficients, curvature, d_shift)
    for entry in range(TRIANGLE):
        d_joint[entry] = 0
    dense.subtract_outer(TERMS, d_joint, effect, gradient)
    dense.subtract_outer(TERMS, d_joint, d_shift, solved)
    dense.unfactorise(TERMS, factor, d_joint)
    d_prior = _matrix(work, level, D_PRECISION)
    dense.add_matrices(TERMS, d_prior, d_prior, d_joint)
    return density


@compiled
def _cells(
    layout: Layout, approximation: Approximation, work: Workspace, gradient: Vectors
) -> float:
    """All that depends on the trunk's effects; its derivative by them is added to `gradient`."""
    effects = vectors(work.effects)
    coefficients, d_coefficients = vectors(work.cell[0]), vectors(work.cell[1])
    density = 0.0
    for cell in range(len(layout.cell_leaf)):
        columns = layout.cell_columns[cell]
        for term in range(TERMS):
            coefficients[term] = 0
        for level in range(len(columns)):
            if columns[level] != NONE:
                effect = skip(effects, columns[level])
                dense.add(layout.terms[level], coefficients, coefficients, effect)
        if layout.cell_leaf[cell] == NONE:
            density += _cell_likelihood(layout, work, cell)
        else:
            density += _leaf_cell(layout, approximation, work, cell)
        for level in range(len(columns)):
            if columns[level] != NONE:
                own = skip(gradient, columns[level])
                dense.add(layout.terms[level], own, own, d_coefficients)
    return density


@compiled
def _given_covariances(layout: Layout, approximation: Approximation, work: Workspace) -> float:
    nodes, effects = layout.trunk, vectors(work.effects)
    noise = skip(vectors(work.position), layout.free_starts[-1])
    gradient = skip(vectors(work.gradient), layout.free_starts[-1])
    factor, d_joint = vectors(work.trunk_matrices[0]), vectors(work.trunk_matrices[1])
    solved, d_shift = vectors(work.trunk_vectors[0]), vectors(work.trunk_vectors[1])

    _copy(nodes.entries[-1], factor, vectors(approximation.trunk_precision))
    for node in range(len(nodes.levels)):
        level, own = nodes.levels[node], skip(factor, nodes.entries[node])
        dense.add_matrices(layout.terms[level], own, own, _matrix(work, level, PRECISION))
    trunk.factorise(nodes, factor)
    _copy(nodes.columns[-1], solved, vectors(approximation.trunk_shift))
    trunk.solve(nodes, factor, solved)
    for column in range(nodes.columns[-1]):
        effects[column], gradient[column] = solved[column] + noise[column], 0
    trunk.solve_transposed(nodes, factor, effects)

    density = _cells(layout, approximation, work, gradient)

    for node in range(len(nodes.levels)):
        level, column = nodes.levels[node], nodes.columns[node]
        own, effect = skip(factor, nodes.entries[node]), skip(effects, column)
        density += _group_density(
            work, level, layout.terms[level], own, effect, skip(gradient, column)
        )
    trunk.solve(nodes, factor, gradient)
    _copy(nodes.columns[-1], d_shift, gradient)
    trunk.solve_transposed(nodes, factor, d_shift)
    trunk.differentiate(nodes, factor, solved, effects, gradient, d_shift, d_joint)
    for node in range(len(nodes.levels)):
        level, d_own = nodes.levels[node], skip(d_joint, nodes.entries[node])
        d_prior = _matrix(work, level, D_PRECISION)
        dense.add_matrices(layout.terms[level], d_prior, d_prior, d_own)
    return density


@inlined
def _copy(count: int, target: Vectors, source: Vectors) -> None:
    for index in range(count):
        target[index] = source[index]


@compiled
def _stretch(approximation: Approximation, noise: Vectors) -> None:
    """A constant symmetric map, so it serves for the position and for the gradient."""
    along = scratch(1, np.float64)
    for index in range(len(approximation.stretch_gains)):
        group = skip(noise, approximation.stretch_starts[index])
        direction = skip(vectors(approximation.stretch_directions), TERMS * index)
        along[0] = 0
        dense.subtract_dot(approximation.stretch_sizes[index], along, group, direction)
        along[0] = total(along[0]) * approximation.stretch_gains[index]
        dense.subtract_scaled(approximation.stretch_sizes[index], group, direction, along)


@compiled
def _evaluate(
    position: np.ndarray,
    gradient: np.ndarray,
    layout: Layout,
    approximation: Approximation,
    work: Workspace,
) -> float:
    emotions, starts = layout.emotions, layout.free_starts
    numbers, active = len(work.position), vectors(work.active)[0]
    whole = max(0, numbers - 8)  # these have a whole vector's worth of numbers after them
    for number in range(whole):
        vectors(work.position)[number] = vectors(position[number * emotions :])[0] * active
    for index in range(whole * emotions, len(position)):
        work.position[index // emotions, index % emotions] = position[index]
    _stretch(approximation, skip(vectors(work.position), starts[-1]))

    density = 0.0
    for term in range(TERMS):
        _matrix(work, 0, PRECISION)[term * (term + 3) // 2] = 1
    for level in range(1, len(layout.terms)):
        terms, root = layout.terms[level], vectors(work.roots[level])
        own = covariance.build_root(
            terms,
            layout.groups[level],
            skip(vectors(work.position), starts[level]),
            root,
            _matrix(work, level, KEPT),
            skip(vectors(work.gradient), starts[level]),
        )
        density += total(own * vectors(work.active)[0])
        covariance.invert(
            terms, root, _matrix(work, level, INVERSE), _matrix(work, level, PRECISION)
        )
        for entry in range(TRIANGLE):
            _matrix(work, level, D_PRECISION)[entry] = 0

    density += _given_covariances(layout, approximation, work)

    for level in range(1, len(layout.terms)):
        covariance.pull_back_root(
            layout.terms[level],
            vectors(work.roots[level]),
            _matrix(work, level, KEPT),
            _matrix(work, level, INVERSE),
            _matrix(work, level, PRECISION),
            _matrix(work, level, D_PRECISION),
            skip(vectors(work.gradient), starts[level]),
        )
    _stretch(approximation, skip(vectors(work.gradient), starts[-1]))
    for number in range(whole):
        vectors(gradient[number * emotions :])[0] = vectors(work.gradient)[number]
    for index in range(whole * emotions, len(gradient)):
        gradient[index] = work.gradient[index // emotions, index % emotions]
    return density


def _cached_entry_point() -> Callable[
    [np.ndarray, np.ndarray, Layout, Approximation, Workspace], float
]:
    # Numba's cache watches only this file and the closure, so the other files go into the latter.
    sources = sorted(Path(__file__).parent.glob("*.py"))
    version = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()

    @numba.njit(cache=True, nogil=True)
    def log_density(
        position: np.ndarray,
        gradient: np.ndarray,
        layout: Layout,
        approximation: Approximation,
        work: Workspace,
    ) -> float:
        """The log density up to a constant. Writes `gradient`."""
        _ = version
        return _evaluate(position, gradient, layout, approximation, work)

    return log_density


log_density = _cached_entry_point()
