"""A small sample of a posterior, and what it says of one recording, level by level."""

from itertools import accumulate
from pathlib import Path
from typing import IO, Any

import numpy as np

from analysis.emotions import PIVOT
from analysis.mapping.estimates import estimates, spread
from analysis.mapping.posterior import Posterior, probabilities

DRAWS = 200


def write_sample(path: Path, posterior: Posterior, seed: int) -> None:
    """One array per group, so that it can be read alone, with the whole posterior's mean."""
    kept, random = posterior.thinned(DRAWS), np.random.default_rng(seed)
    arrays: dict[str, Any] = {}
    for level in posterior.design.levels:
        for group in level.groups if level.name == "global" else (*level.groups, None):
            draws = kept.effect(level, group, random)
            mean = 0 if group is None else posterior.effect(level, group, random).mean(axis=0)
            arrays[_key(level.name, group)] = draws - draws.mean(axis=0) + mean
    np.savez(path, **arrays)


def read_sample(file: IO[bytes], groups: dict[str, str | None]) -> dict[str, np.ndarray]:
    """The effect of the given group at each level: (draw, term, emotion). None is a new one."""
    with np.load(file) as arrays:
        return {level: arrays[_key(level, group)] for level, group in groups.items()}


def _key(level: str, group: str | None) -> str:
    return f"new {level}" if group is None else f"{level}/{group}"


def explain(
    effects: dict[str, np.ndarray], emotions: tuple[str, ...], scores: np.ndarray
) -> dict[str, list[dict[str, Any]]]:
    """The mapping as each level is added, its terms for these scores, and the probabilities."""
    sums = dict(zip(effects, accumulate(effects.values()), strict=True))
    mapping, inputs = [*sums.values()][-1], np.array([1, *scores])[:, None]
    terms = {level: draws * inputs for level, draws in (effects | {"all": mapping}).items()}
    shares = spread(probabilities(mapping, scores[None])[:, 0])
    odds = spread(np.pad(terms["all"].sum(axis=1), ((0, 0), (1, 0))))

    def by_level(draws: dict[str, np.ndarray]) -> list[dict[str, Any]]:
        return [{"level": k} | row for k, own in draws.items() for row in estimates(own, emotions)]

    def by_emotion(columns: dict[str, np.ndarray]) -> list[dict[str, Any]]:
        return [
            {"emotion": emotion} | {name: float(own[place]) for name, own in columns.items()}
            for place, emotion in enumerate((PIVOT, *emotions))
        ]

    return {
        "mappings": by_level(sums),
        "terms": by_level(terms),
        "log_odds": by_emotion(odds),
        "probabilities": by_emotion(shares),
    }
