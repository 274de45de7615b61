"""Draws of a model's coefficients, and the probabilities that they give each recording."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from analysis.mapping.design import Design
from analysis.mapping.models import TERMS

BLOCK_CELLS = 2**16  # draws × rows worked on at once, which keeps a block in the cache


@dataclass(frozen=True)
class Posterior:
    design: Design
    effects: dict[str, np.ndarray]  # by level: (chain, draw, group, term, emotion)
    roots: dict[str, np.ndarray]  # Cholesky factors by level: (chain, draw, emotion, term, term)

    @property
    def coefficients(self) -> np.ndarray:
        """The global mapping: (chain, draw, term, emotion)."""
        return self.effects["global"][:, :, 0]

    @property
    def draws(self) -> int:
        return self.coefficients.shape[0] * self.coefficients.shape[1]

    def thinned(self, most: int) -> "Posterior":
        """At most about `most` draws, evenly spaced."""
        step = -(-self.draws // most)
        return Posterior(
            self.design,
            {level: values[:, ::step] for level, values in self.effects.items()},
            {level: values[:, ::step] for level, values in self.roots.items()},
        )

    def mappings(self, level: str) -> np.ndarray:
        """Global plus each group's deviation: (chain, draw, group, term, emotion)."""
        deviations = self.effects[level]
        return deviations + self.effects["global"][:, :, :, : deviations.shape[3]]

    def scales(self, level: str) -> np.ndarray:
        """(chain, draw, term, emotion)"""
        return np.linalg.norm(self.roots[level], axis=-1).swapaxes(-1, -2)

    def cell_coefficients(self, cell: int) -> np.ndarray:
        """The sum over all levels, with the chains end to end: (draw, term, emotion)."""
        total = np.zeros((self.draws, len(TERMS), len(self.design.emotions)), np.float32)
        for level in self.design.levels:
            effect = self.effects[level.name][:, :, level.group_of_cell[cell]]
            total[:, : level.terms] += effect.reshape(self.draws, level.terms, -1)
        return total

    def log_probabilities(self, cell: int) -> Iterator[tuple[slice, np.ndarray]]:
        """Block by block: the rows, and (pivot and emotions, row, draw)."""
        start, stop = self.design.cell_starts[cell : cell + 2]
        step = max(1, BLOCK_CELLS // self.draws)
        weights = np.pad(self.cell_coefficients(cell).T, ((1, 0), (0, 0), (0, 0)))
        weights = np.ascontiguousarray(weights)
        for first in range(start, stop, step):
            block = slice(first, min(first + step, stop))
            logits = self.design.predictors[block].astype(np.float32) @ weights
            logits -= logits.max(axis=0)
            logits -= np.log(np.exp(logits).sum(axis=0))
            yield block, logits
