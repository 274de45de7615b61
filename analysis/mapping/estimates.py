"""Draws as means with 89% intervals."""

from typing import Any

import numpy as np

from analysis.mapping.models import TERMS

INTERVAL = (0.055, 0.945)


def spread(draws: np.ndarray) -> dict[str, np.ndarray]:
    """Over the first axis."""
    draws = draws.astype(float)
    low, high = np.quantile(draws, INTERVAL, axis=0)
    return {"mean": draws.mean(axis=0), "sd": draws.std(axis=0, ddof=1), "low": low, "high": high}


def estimates(draws: np.ndarray, emotions: tuple[str, ...]) -> list[dict[str, Any]]:
    """From (..., term, emotion): one record for each emotion and term."""
    columns = spread(draws.reshape(-1, *draws.shape[-2:]))
    return [
        {"emotion": emotion, "term": TERMS[term]}
        | {name: float(values[term, place]) for name, values in columns.items()}
        for place, emotion in enumerate(emotions)
        for term in range(draws.shape[-2])
    ]


def excludes_zero(estimate: dict[str, Any]) -> bool:
    return estimate["low"] > 0 or estimate["high"] < 0
