"""The whole log density and its gradient in one pass. `docs/performance.md` has the method.

The sampler's position is (number, emotion): each level's covariance, then standard normal noise
for the trunk and the leaves. The trunk is all groups that are drawn jointly. A leaf is a speaker
with a single cell, drawn given the trunk. All data are arguments, so one compilation serves every
model and pool.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np

from analysis.mapping.kernel import covariance, gaussian
from analysis.mapping.kernel.gaussian import Pattern, pattern_of
from analysis.mapping.kernel.lanes import (
    Vector,
    Vectors,
    compiled,
    inlined,
    log,
    scratch,
    skip,
    total,
    vectors,
)
from analysis.mapping.kernel.likelihood import EMOTIONS, IMPOSSIBLE, TERMS, log_likelihood

DENSE = pattern_of([np.arange(column, TERMS) for column in range(TERMS)])
TRIANGLE = TERMS * (TERMS + 1) // 2
NONE = -1


class Layout(NamedTuple):
    """What a design fixes. A column is one coefficient: the trunk's first, then the leaves'."""

    emotions: int
    terms: np.ndarray  # (level,)
    groups: np.ndarray  # (level,)
    free_starts: np.ndarray  # (level + 1,): each covariance's numbers; the noise follows them
    trunk: Pattern
    trunk_nodes: np.ndarray  # (node, 2): level and first column
    cell_columns: np.ndarray  # (cell, level): the first column of the cell's trunk group, or NONE
    cell_leaf: np.ndarray  # (cell,): the cell's leaf, or NONE; leaves belong to the last level
    blocks: np.ndarray
    block_starts: np.ndarray


class Guide(NamedTuple):
    """A Gaussian stand-in for the likelihood. It shapes the coordinates, never the posterior."""

    trunk_precision: np.ndarray  # (entry, lane)
    trunk_shift: np.ndarray  # (column, lane)
    leaf_precision: np.ndarray  # (leaf, entry, lane)
    leaf_shift: np.ndarray  # (leaf, term, lane)
    stretch_starts: np.ndarray  # (stretch,): the first of the 8 columns that each one acts on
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
    trunk_vectors: np.ndarray  # (3, column, lane)
    cell: np.ndarray  # (2, 64): coefficients and their gradient
    weights: np.ndarray  # (64,) float32
    active: np.ndarray  # (lane,): 1 for the emotions of the model


KEPT, INVERSE, PRECISION, D_PRECISION = range(4)


@inlined
def _matrix(work: Workspace, level: int, which: int) -> Vectors:
    return skip(vectors(work.matrices), 64 * (4 * level + which))


@inlined
def _add_prior(pattern: Pattern, first: int, terms: int, prior: Vectors, to: Vectors) -> None:
    for column in range(terms):
        for row in range(column, terms):
            to[pattern.starts[first + column] + row - column] += prior[8 * row + column]


@inlined
def _prior_density(terms: int, prior: Vectors, effect: Vectors, gradient: Vectors) -> Vector:
    """−½ uᵀ Λ u, whose derivative is added to `gradient`."""
    density = effect[0] * 0
    for row in range(terms):
        pull = prior[8 * row] * effect[0]
        for column in range(1, terms):
            pull += prior[8 * row + column] * effect[column]
        gradient[row] -= pull
        density -= pull * effect[row]
    return density * 0.5


@inlined
def _collect_prior(
    pattern: Pattern, first: int, terms: int, effect: Vectors, d_joint: Vectors, d_prior: Vectors
) -> None:
    """Add a group's share of the derivative by its level's precision."""
    for column in range(terms):
        diagonal = pattern.starts[first + column]
        d_prior[9 * column] += d_joint[diagonal] - 0.5 * effect[column] * effect[column]
        for row in range(column + 1, terms):
            share = d_joint[diagonal + row - column] - effect[row] * effect[column]
            d_prior[8 * row + column] += share


@inlined
def _subtract_product(triangle: Vectors, vector: Vectors, result: Vectors) -> None:
    """result −= (the symmetric matrix with that lower triangle) × vector"""
    for column in range(TERMS):
        diagonal = DENSE.starts[column]
        result[column] -= triangle[diagonal] * vector[column]
        for row in range(column + 1, TERMS):
            result[row] -= triangle[diagonal + row - column] * vector[column]
            result[column] -= triangle[diagonal + row - column] * vector[row]


@inlined
def _cell_likelihood(layout: Layout, work: Workspace, cell: int) -> float:
    coefficients, weights = work.cell[0], work.weights
    for index in range(64):
        weights[index] = coefficients[index]
    for emotion in range(layout.emotions, EMOTIONS):
        weights[emotion] = IMPOSSIBLE
    blocks = layout.blocks[layout.block_starts[cell] : layout.block_starts[cell + 1]]
    return log_likelihood(blocks, weights, work.cell[1])


@compiled
def _leaf_cell(layout: Layout, guide: Guide, work: Workspace, cell: int) -> float:
    """Draw the cell's leaf, and go on as for any cell. All of it stays in the fastest cache."""
    leaf, level = layout.cell_leaf[cell], len(layout.terms) - 1
    column = len(layout.trunk.starts) - 1 + TERMS * leaf
    noise = skip(vectors(work.position), layout.free_starts[-1] + column)
    coefficients, d_coefficients = vectors(work.cell[0]), vectors(work.cell[1])
    curvature = skip(vectors(guide.leaf_precision), TRIANGLE * leaf)
    prior = _matrix(work, level, PRECISION)
    factor, d_joint = scratch(TRIANGLE, np.float64), scratch(TRIANGLE, np.float64)
    shift, d_shift = scratch(TERMS, np.float64), scratch(TERMS, np.float64)
    effect, gradient = scratch(TERMS, np.float64), scratch(TERMS, np.float64)

    for entry in range(TRIANGLE):
        factor[entry] = curvature[entry]
    _add_prior(DENSE, 0, TERMS, prior, factor)
    for term in range(TERMS):
        shift[term] = vectors(guide.leaf_shift)[TERMS * leaf + term]
    _subtract_product(curvature, coefficients, shift)
    gaussian.draw(DENSE, factor, shift, noise, effect)
    for term in range(TERMS):
        coefficients[term] += effect[term]
        vectors(work.effects)[column + term] = effect[term]

    likelihood = _cell_likelihood(layout, work, cell)

    for term in range(TERMS):
        gradient[term] = d_coefficients[term]
    density = _prior_density(TERMS, prior, effect, gradient)
    density += log(gaussian.jacobian(DENSE, factor, 0, TERMS))
    spare = scratch(TERMS, np.float64)
    gaussian.pull_back(DENSE, factor, shift, effect, gradient, d_shift, d_joint, spare)
    _collect_prior(DENSE, 0, TERMS, effect, d_joint, _matrix(work, level, D_PRECISION))
    _subtract_product(curvature, d_shift, d_coefficients)
    for term in range(TERMS):
        vectors(work.gradient)[layout.free_starts[-1] + column + term] = gradient[term]
    return likelihood + total(density * vectors(work.active)[0])


@compiled
def _cells(layout: Layout, guide: Guide, work: Workspace, gradient: Vectors) -> float:
    """All that depends on the trunk's effects; its derivative by them is added to `gradient`."""
    effects = vectors(work.effects)
    coefficients, d_coefficients = vectors(work.cell[0]), vectors(work.cell[1])
    density = 0.0
    for cell in range(len(layout.cell_leaf)):
        columns = layout.cell_columns[cell]
        for term in range(TERMS):
            coefficients[term] = 0
        for level in range(len(columns)):
            for term in range(0 if columns[level] == NONE else layout.terms[level]):
                coefficients[term] += effects[columns[level] + term]
        if layout.cell_leaf[cell] == NONE:
            density += _cell_likelihood(layout, work, cell)
        else:
            density += _leaf_cell(layout, guide, work, cell)
        for level in range(len(columns)):
            for term in range(0 if columns[level] == NONE else layout.terms[level]):
                gradient[columns[level] + term] += d_coefficients[term]
    return density


@compiled
def _trunk(layout: Layout, guide: Guide, work: Workspace) -> float:
    """The density given the covariances."""
    pattern, effects = layout.trunk, vectors(work.effects)
    noise = skip(vectors(work.position), layout.free_starts[-1])
    gradient = skip(vectors(work.gradient), layout.free_starts[-1])
    factor, d_joint = vectors(work.trunk_matrices[0]), vectors(work.trunk_matrices[1])
    shift, d_shift = vectors(work.trunk_vectors[0]), vectors(work.trunk_vectors[1])

    for entry in range(len(pattern.rows)):
        factor[entry] = vectors(guide.trunk_precision)[entry]
    for column in range(len(pattern.starts) - 1):
        shift[column] = vectors(guide.trunk_shift)[column]
        gradient[column] = 0
    for node in range(len(layout.trunk_nodes)):
        level, first = layout.trunk_nodes[node, 0], layout.trunk_nodes[node, 1]
        _add_prior(pattern, first, layout.terms[level], _matrix(work, level, PRECISION), factor)
    gaussian.draw(pattern, factor, shift, noise, effects)

    density = _cells(layout, guide, work, gradient)

    for node in range(len(layout.trunk_nodes)):
        level, first = layout.trunk_nodes[node, 0], layout.trunk_nodes[node, 1]
        terms, prior = layout.terms[level], _matrix(work, level, PRECISION)
        own = _prior_density(terms, prior, skip(effects, first), skip(gradient, first))
        own += log(gaussian.jacobian(pattern, factor, first, terms))
        density += total(own * vectors(work.active)[0])
    spare = vectors(work.trunk_vectors[2])
    gaussian.pull_back(pattern, factor, shift, effects, gradient, d_shift, d_joint, spare)
    for node in range(len(layout.trunk_nodes)):
        level, first = layout.trunk_nodes[node, 0], layout.trunk_nodes[node, 1]
        d_prior = _matrix(work, level, D_PRECISION)
        _collect_prior(pattern, first, layout.terms[level], skip(effects, first), d_joint, d_prior)
    return density


@compiled
def _stretch(guide: Guide, noise: Vectors) -> None:
    """A constant symmetric map, so it serves for the position and for the gradient."""
    for index in range(len(guide.stretch_gains)):
        group = skip(noise, guide.stretch_starts[index])
        direction = skip(vectors(guide.stretch_directions), TERMS * index)
        along = group[0] * direction[0]
        for term in range(1, TERMS):
            along += group[term] * direction[term]
        step = total(along) * guide.stretch_gains[index]
        for term in range(TERMS):
            group[term] += direction[term] * step


@compiled
def _evaluate(
    position: np.ndarray, gradient: np.ndarray, layout: Layout, guide: Guide, work: Workspace
) -> float:
    emotions, starts = layout.emotions, layout.free_starts
    for number in range(len(work.position)):
        for emotion in range(emotions):
            work.position[number, emotion] = position[number * emotions + emotion]
    _stretch(guide, skip(vectors(work.position), starts[-1]))

    density = 0.0
    for term in range(TERMS):
        _matrix(work, 0, PRECISION)[9 * term] = 1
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
        for entry in range(64):
            _matrix(work, level, D_PRECISION)[entry] = 0

    density += _trunk(layout, guide, work)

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
    _stretch(guide, skip(vectors(work.gradient), starts[-1]))
    for number in range(len(work.gradient)):
        for emotion in range(emotions):
            gradient[number * emotions + emotion] = work.gradient[number, emotion]
    return density


def _cached_entry_point() -> Callable[[np.ndarray, np.ndarray, Layout, Guide, Workspace], float]:
    # Numba's cache watches only this file and the closure, so the other files go into the latter.
    sources = sorted(Path(__file__).parent.glob("*.py"))
    version = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()

    @numba.njit(cache=True, nogil=True)
    def log_density(
        position: np.ndarray, gradient: np.ndarray, layout: Layout, guide: Guide, work: Workspace
    ) -> float:
        """The log density up to a constant. Writes `gradient`."""
        _ = version
        return _evaluate(position, gradient, layout, guide, work)

    return log_density


log_density = _cached_entry_point()
