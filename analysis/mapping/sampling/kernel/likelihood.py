"""The multinomial log-likelihood of one cell and its gradient, 16 rows at a time in float32."""

import math

import numpy as np

from analysis.mapping.design import Design
from analysis.mapping.sampling.kernel.lanes import (
    Vector,
    Vectors,
    aligned_zeros,
    compiled,
    inlined,
    maximum,
    product,
    rint,
    scratch,
    skip,
    times_power_of_two,
    total,
    totals,
    vectors,
)

TERMS = 8
EMOTIONS = 6
ROWS = 16  # in one block
RUN = 16  # blocks that share one logarithm: a product of 256 sums, each at most 7, fits a float64
PROBABILITIES = RUN * EMOTIONS
IMPOSSIBLE = -1e30  # the logit of an emotion that the pool lacks


def pack_blocks(design: Design) -> tuple[np.ndarray, np.ndarray]:
    """The predictors as (block, term, row), padded with zeros, and each cell's first block."""
    sizes = np.diff(design.cell_starts)
    starts = np.concatenate([[0], np.cumsum(-(-sizes // ROWS))])
    shift = np.repeat(starts[:-1] * ROWS - design.cell_starts[:-1], sizes)
    block, row = np.divmod(np.arange(sizes.sum()) + shift, ROWS)
    blocks = aligned_zeros((starts[-1], TERMS, ROWS), np.float32)
    blocks[block, :, row] = design.predictors
    return blocks, starts


def sum_observed(design: Design) -> np.ndarray:
    """(cell, term, lane): the predictors summed by emotion. The outcomes enter only so."""
    sums = aligned_zeros((design.cells, TERMS, 8))
    named = design.outcomes > 0
    cells = np.repeat(np.arange(design.cells), np.diff(design.cell_starts))[named]
    rounded = design.predictors[named].astype(np.float32)
    np.add.at(sums.mT, (cells, design.outcomes[named] - 1), rounded)
    return sums


@inlined
def _exp(x: Vector) -> Vector:
    """exp(x) for x ≤ 0 to float32 precision. The floor keeps slow subnormal numbers away."""
    x = maximum(x, -40)
    twos = rint(x * (1 / math.log(2)))
    r = x - twos * math.log(2)
    series = 1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720))))
    return times_power_of_two(1 + r * (1 + r * series), twos)


@inlined
def _softmax(block: Vectors, weights: np.ndarray, probabilities: Vectors) -> tuple[Vector, Vector]:
    """Write each emotion's probability. The normalising sum is exp(first) × second."""
    logits = scratch(EMOTIONS, np.float32)
    unit = block[0]  # what the intercept is multiplied by, and 0 in the padding
    peak = unit - unit  # the pivot's logit
    for emotion in range(EMOTIONS):
        logit = unit * weights[emotion]
        for term in range(1, TERMS):
            logit += block[term] * weights[8 * term + emotion]
        logits[emotion] = logit
        peak = maximum(peak, logit)
    denominator = _exp(0 - peak)
    for emotion in range(EMOTIONS):
        logits[emotion] = _exp(logits[emotion] - peak)
        denominator += logits[emotion]
    share = 1 / denominator
    for emotion in range(EMOTIONS):
        probabilities[emotion] = logits[emotion] * share
    is_real = 0 - maximum(unit * -1000, -1)
    return peak, maximum(denominator * is_real, 1)


@compiled
def subtract_expected(blocks: np.ndarray, weights: np.ndarray, gradient: Vectors) -> float:
    """Take the expected sums of the predictors from `gradient`, and return the log normaliser.

    The float32 `weights` are flat (term, 8 emotions).
    """
    probabilities = scratch(PROBABILITIES, np.float32)
    sums = scratch(8, np.float32)
    result = 0.0
    for first in range(0, len(blocks), RUN):
        run = skip(vectors(blocks), first * TERMS)
        count = min(RUN, len(blocks) - first)
        peaks, denominators = _softmax(run, weights, probabilities)
        for block in range(1, count):
            peak, denominator = _softmax(
                skip(run, block * TERMS), weights, skip(probabilities, block * EMOTIONS)
            )
            peaks += peak
            denominators *= denominator
        result += total(peaks) + math.log(product(denominators))
        for term in range(TERMS):
            for emotion in range(8):
                sums[emotion] = 0
            for block in range(count):
                predictor = run[block * TERMS + term]
                for emotion in range(EMOTIONS):
                    sums[emotion] += probabilities[block * EMOTIONS + emotion] * predictor
            gradient[term] -= totals(sums)
    return result
