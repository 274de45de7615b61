"""The multinomial log-likelihood of one cell and its gradient, 16 rows at a time in float32."""

import math

import numpy as np

from analysis.mapping.design import Design
from analysis.mapping.kernel.lanes import (
    Vector,
    Vectors,
    aligned_zeros,
    compiled,
    equals,
    inlined,
    maximum,
    power_of_two,
    product,
    rint,
    scratch,
    skip,
    total,
    vectors,
)

TERMS = 8
EMOTIONS = 6
ROWS = 16  # in one block
RUN = 16  # blocks that share one logarithm: a product of 256 sums, each at most 7, fits a float64
RESIDUALS = RUN * EMOTIONS
PADDING = -1
IMPOSSIBLE = -1e30  # the logit of an emotion that the pool lacks


def pack_blocks(design: Design) -> tuple[np.ndarray, np.ndarray]:
    """The rows as (block, term, row), and each cell's first block.

    The intercept needs no column, so its place holds the outcome.
    """
    sizes = np.diff(design.cell_starts)
    starts = np.concatenate([[0], np.cumsum(-(-sizes // ROWS))])
    shift = np.repeat(starts[:-1] * ROWS - design.cell_starts[:-1], sizes)
    block, row = np.divmod(np.arange(sizes.sum()) + shift, ROWS)
    blocks = aligned_zeros((starts[-1], TERMS, ROWS), np.float32)
    blocks[:, 0] = PADDING
    blocks[block, :, row] = np.column_stack([design.outcomes, design.predictors[:, 1:]])
    return blocks, starts


@inlined
def _exp(x: Vector) -> Vector:
    """exp(x) for x ≤ 0 to float32 precision. The floor keeps slow subnormal numbers away."""
    x = maximum(x, -40)
    twos = rint(x * (1 / math.log(2)))
    r = x - twos * math.log(2)
    series = 1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720))))
    return (1 + r * (1 + r * series)) * power_of_two(twos)


@inlined
def _residuals(block: Vectors, weights: np.ndarray, residuals: Vectors) -> tuple[Vector, Vector]:
    """Write outcome − probability for each emotion. The likelihood is exp(first) / second."""
    outcome = block[0]
    logits = scratch(EMOTIONS, np.float32)
    peak = equals(outcome, math.inf)  # the pivot's logit: zero
    observed = peak
    for emotion in range(EMOTIONS):
        logit = block[1] * weights[8 + emotion] + weights[emotion]
        for term in range(2, TERMS):
            logit += block[term] * weights[8 * term + emotion]
        logits[emotion] = logit
        observed += logit * equals(outcome, emotion + 1)
        peak = maximum(peak, logit)
    denominator = _exp(0 - peak)
    for emotion in range(EMOTIONS):
        logits[emotion] = _exp(logits[emotion] - peak)
        denominator += logits[emotion]
    real = 1 - equals(outcome, PADDING)
    share = real / denominator
    for emotion in range(EMOTIONS):
        residuals[emotion] = equals(outcome, emotion + 1) - logits[emotion] * share
    return (observed - peak) * real, maximum(denominator * real, 1)


@compiled
def log_likelihood(blocks: np.ndarray, weights: np.ndarray, gradient: np.ndarray) -> float:
    """Of `blocks`, given float32 `weights`. They and `gradient` are flat (term, 8 emotions)."""
    residuals = scratch(RESIDUALS, np.float32)
    sums = scratch(TERMS, np.float32)
    result = 0.0
    for index in range(8 * TERMS):
        gradient[index] = 0
    for first in range(0, len(blocks), RUN):
        run = skip(vectors(blocks), first * TERMS)
        count = min(RUN, len(blocks) - first)
        logits, denominators = _residuals(run, weights, residuals)
        for block in range(1, count):
            logit, denominator = _residuals(
                skip(run, block * TERMS), weights, skip(residuals, block * EMOTIONS)
            )
            logits += logit
            denominators *= denominator
        result += total(logits) - math.log(product(denominators))
        for emotion in range(EMOTIONS):
            for term in range(TERMS):
                sums[term] = 0
            for block in range(count):
                residual = residuals[block * EMOTIONS + emotion]
                sums[0] += residual
                for term in range(1, TERMS):
                    sums[term] += residual * run[block * TERMS + term]
            for term in range(TERMS):
                gradient[8 * term + emotion] += total(sums[term])
    return result
