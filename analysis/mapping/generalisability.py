"""How much of the mapping belongs to sexes, cultures and speakers, from the big model."""

from itertools import combinations, product
from typing import Any

import numpy as np

from analysis.mapping.design import Level
from analysis.mapping.estimates import estimates, spread
from analysis.mapping.models import TERMS
from analysis.mapping.posterior import Posterior

MOST_DRAWS = 1000
ROWS_AT_ONCE = 2000

Records = list[dict[str, Any]]


def describe(posterior: Posterior, predicted: np.ndarray) -> dict[str, Records]:
    kept = posterior.thinned(MOST_DRAWS)
    return {
        "contribution": contribution(kept, predicted),
        "variability": variability(kept),
        "correlation": correlation(kept),
        "culture_distances": culture_distances(kept),
    }


def contribution(posterior: Posterior, predicted: np.ndarray) -> Records:
    """Each level's share of the absolute terms, over the recordings predicted as an emotion.

    `predicted` is in the order of the score table, with 0 for the pivot.
    """
    design = posterior.design
    predicted = predicted[design.order]
    sums = np.zeros((len(design.emotions), posterior.draws, len(design.levels), len(TERMS)))
    for cell, rows in enumerate(design.rows_by_cell()):
        sizes = np.abs(np.stack(posterior.cell_effects(cell), axis=1), dtype=float)
        for place in range(len(design.emotions)):
            own = sizes[..., place]  # (draw, level, term)
            inputs = np.abs(design.predictors[rows][predicted[rows] == place + 1])
            for block in np.split(inputs, range(ROWS_AT_ONCE, len(inputs), ROWS_AT_ONCE)):
                totals = own.sum(axis=1) @ block.T  # (draw, row)
                sums[place] += own * ((1 / totals) @ block)[:, None]
    counts = np.bincount(predicted, minlength=len(design.emotions) + 1)[1:]
    return [
        {"emotion": emotion, "recordings": int(count), "level": level.name}
        | {name: float(value) for name, value in spread(shares.sum(axis=1)).items()}
        | {"intercept": float(shares[:, 0].mean()), "slopes": float(shares[:, 1:].sum(1).mean())}
        for emotion, count, own in zip(design.emotions, counts, sums, strict=True)
        if count
        for level, shares in zip(design.levels, own.swapaxes(0, 1) / count, strict=True)
    ]


def variability(posterior: Posterior) -> Records:
    """The SD of the slopes over the groups that produced the emotion, where there are two."""
    design = posterior.design
    return [
        {"level": level.name, "groups": int(produced.sum())} | record
        for level in _with_slopes(posterior)[1:]
        for place, produced in enumerate(design.produced(level).T)
        if produced.sum() > 1
        for record in estimates(
            posterior.effects[level.name][..., place, None][:, :, produced].std(axis=2, ddof=1),
            (design.emotions[place],),
        )[1:]
    ]


def correlation(posterior: Posterior) -> Records:
    """Between two emotions' mappings: the global ones, and the mean over pairs of groups.

    The two groups of a pair differ, so the diagonal says how far groups agree on one emotion.
    """
    emotions, records = posterior.design.emotions, []
    for level in _with_slopes(posterior):
        slopes = _slopes(posterior, level)
        units = slopes.transpose(2, 4, 0, 1, 3).reshape(len(level.groups), len(emotions), -1)
        units = units - units.mean(axis=2, keepdims=True)
        produced = posterior.design.produced(level)[..., None].astype(np.float32)
        units *= produced / np.linalg.norm(units, axis=2, keepdims=True)
        sums, pairs = (_over_pairs(v, level.name != "global") for v in (units, produced))
        records += [
            {
                "level": level.name,
                "emotion": emotions[first],
                "other": emotions[second],
                "pairs": int(pairs[first, second]),
                "correlation": float(sums[first, second] / pairs[first, second]),
            }
            for first, second in product(range(len(emotions)), repeat=2)
            if pairs[first, second]
        ]
    return records


def _over_pairs(vectors: np.ndarray, apart: bool) -> np.ndarray:
    """From (group, emotion, n): dot products, summed over all pairs of groups in linear time."""
    total = vectors.sum(axis=0, dtype=float)
    return total @ total.T - apart * (vectors @ vectors.mT).sum(axis=0, dtype=float)


def culture_distances(posterior: Posterior) -> Records:
    """The root mean square difference of two cultures' slopes, over the emotions of both."""
    level = posterior.design.level("culture")
    means, produced = _slopes(posterior, level).mean(axis=(0, 1)), posterior.design.produced(level)
    return [
        {
            "culture": level.groups[first],
            "other": level.groups[second],
            "distance": float(np.sqrt(np.mean((means[first] - means[second])[:, shared] ** 2))),
        }
        for first, second in combinations(range(len(level.groups)), 2)
        if (shared := produced[first] & produced[second]).any()
    ]


def _with_slopes(posterior: Posterior) -> list[Level]:
    return [level for level in posterior.design.levels if level.terms > 1]


def _slopes(posterior: Posterior, level: Level) -> np.ndarray:
    """Global plus group: (chain, draw, group, factor, emotion)."""
    is_global = level.name == "global"
    return (posterior.effects["global"] if is_global else posterior.mappings(level.name))[
        ..., 1:, :
    ]
