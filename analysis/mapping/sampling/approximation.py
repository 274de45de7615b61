"""Build the Gaussian stand-in for the likelihood that makes the posterior round for the sampler.

The kernel whitens each emotion by itself, exactly for whatever the covariances are. What that
leaves, the coupling between emotions, is undone within each group by a few constant stretches.
"""

import numpy as np
import scipy.sparse

from analysis.mapping.sampling.curvature import Curvature
from analysis.mapping.sampling.kernel.density import NONE, Approximation, Layout
from analysis.mapping.sampling.kernel.lanes import aligned_zeros
from analysis.mapping.sampling.kernel.likelihood import TERMS
from analysis.mapping.sampling.layout import LANES, trunk_entries, trunk_size

TOLERATED = 2  # a direction is stretched when its curvature is further than this factor from 1


def approximate(layout: Layout, curvature: Curvature) -> Approximation:
    precision = np.einsum("ceiej->ceij", curvature.hessian).copy()  # each emotion by itself
    shift = curvature.gradient + np.matvec(precision, curvature.centre)
    coupled = curvature.hessian.copy()
    leaves = layout.cell_leaf != NONE
    leaf_precision, leaf_shift = precision[leaves], shift[leaves]
    leaf_residues = coupled[leaves]
    if leaves.any():
        prior = np.linalg.inv(curvature.covariances[-1])
        leaf_residues, coupled[leaves] = _couple_leaves(coupled[leaves], leaf_precision, prior)
        # What a leaf's cell tells the trunk once the leaf is integrated out.
        passed = prior @ np.linalg.inv(prior + leaf_precision)
        precision[leaves], shift[leaves] = passed @ leaf_precision, np.matvec(passed, leaf_shift)

    sums = _cell_sums(layout)
    trunk = [sums.T @ _block_diagonal(blocks) @ sums for blocks in precision.swapaxes(0, 1)]
    residues = _couple_trunk(layout, curvature.covariances, trunk, coupled)
    starts = np.r_[
        layout.trunk.columns, trunk_size(layout) + TERMS * np.arange(1, leaves.sum() + 1)
    ]
    values, directions = np.linalg.eigh(_flat(np.concatenate([residues, leaf_residues])))
    group, which = np.nonzero(np.abs(np.log(values)) > np.log(TOLERATED))
    directions = directions[group, :, which].reshape(-1, layout.emotions, TERMS)
    entries = trunk_entries(layout.trunk)
    return Approximation(
        trunk_precision=_in_lanes(np.column_stack([m[entries] for m in trunk])),
        trunk_shift=_in_lanes(sums.T @ shift.mT.reshape(-1, layout.emotions)),
        leaf_precision=_in_lanes(leaf_precision[..., *np.tril_indices(TERMS)].mT),
        leaf_shift=_in_lanes(leaf_shift.mT),
        stretch_starts=starts[group],
        stretch_sizes=np.diff(starts)[group],
        stretch_directions=_in_lanes(directions.mT),
        stretch_gains=values[group, which] ** -0.5 - 1,
    )


def _couple_leaves(
    hessian: np.ndarray, precision: np.ndarray, prior: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The full curvature of each leaf's noise, and that of its cell's sum of trunk effects."""
    whiten = _spread(np.linalg.inv(np.linalg.cholesky(precision + prior)))
    full, full_prior = _flat(hessian), _spread(prior)
    absorbed = whiten.mT @ whiten @ _spread(precision)  # the leaf moves against the trunk by this
    left = np.eye(full.shape[-1]) - absorbed
    whitened = whiten @ (full + full_prior) @ whiten.mT
    passed = left.mT @ full @ left + absorbed.mT @ full_prior @ absorbed
    return whitened.reshape(hessian.shape), passed.reshape(hessian.shape)


def _couple_trunk(
    layout: Layout,
    covariances: list[np.ndarray],
    trunk: list[scipy.sparse.csr_array],
    hessian: np.ndarray,
) -> np.ndarray:
    """The full curvature of each trunk group's noise; 1 for the terms that it does not have."""
    emotions, sums = layout.emotions, _cell_sums(layout)
    starts = layout.trunk.columns[:-1]
    present = np.arange(TERMS) < np.diff(layout.trunk.columns)[:, None]
    columns = ((starts[:, None] + np.arange(TERMS)) * present).ravel()
    precisions = [np.linalg.inv(covariance) for covariance in covariances]
    priors = [
        scipy.sparse.block_diag(
            [scipy.sparse.coo_array(precisions[level][emotion]) for level in layout.trunk.levels]
        )
        for emotion in range(emotions)
    ]
    whiten = [
        np.linalg.inv(np.linalg.cholesky((prior + block).toarray()))[columns]
        * present.reshape(-1, 1)
        for prior, block in zip(priors, trunk, strict=True)
    ]
    shape = (len(starts), TERMS, trunk_size(layout))
    residues = np.empty((len(starts), emotions, TERMS, emotions, TERMS))
    for one, other in np.ndindex(emotions, emotions):
        full = sums.T @ _block_diagonal(hessian[:, one, :, other]) @ sums
        half = whiten[one] @ (full + priors[one] if one == other else full)
        residues[:, one, :, other] = half.reshape(shape) @ whiten[other].reshape(shape).mT
    return residues + np.einsum("ni,ij,ef->neifj", ~present, np.eye(TERMS), np.eye(emotions))


def _flat(blocks: np.ndarray) -> np.ndarray:
    """(…, emotion, term, emotion, term) as square matrices."""
    size = blocks.shape[-1] * blocks.shape[-2]
    return blocks.reshape(*blocks.shape[:-4], size, size)


def _spread(blocks: np.ndarray) -> np.ndarray:
    """(…, emotion, term, term) as block-diagonal matrices."""
    return _flat(np.einsum("...eij,ef->...eifj", blocks, np.eye(blocks.shape[-3])))


def _cell_sums(layout: Layout) -> scipy.sparse.csr_array:
    """The matrix that adds up the trunk's columns to (cell × term)."""
    has_term = np.arange(TERMS) < layout.terms[:, None]
    cell, level, term = np.nonzero((layout.cell_columns != NONE)[:, :, None] & has_term)
    places = (TERMS * cell + term, layout.cell_columns[cell, level] + term)
    shape = (TERMS * len(layout.cell_leaf), trunk_size(layout))
    return scipy.sparse.csr_array((np.ones(len(cell)), places), shape)


def _block_diagonal(blocks: np.ndarray) -> scipy.sparse.csr_array:
    places = np.arange(len(blocks) + 1)
    return scipy.sparse.bsr_array((blocks, places[:-1], places)).tocsr()


def _in_lanes(values: np.ndarray) -> np.ndarray:
    padded = aligned_zeros((*values.shape[:-1], LANES))
    padded[..., : values.shape[-1]] = values
    return padded
