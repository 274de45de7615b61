"""How far the corpora agree on the mapping, from the corpus model."""

from typing import Any

import numpy as np
import pandas as pd

from analysis.mapping.estimates import estimates
from analysis.mapping.posterior import Posterior

FEWEST_CORPORA = 3


def describe(posterior: Posterior) -> dict[str, list[dict[str, Any]]]:
    mappings = _slopes(posterior, posterior.mappings("corpus"))
    return {
        "corpus_mappings": mappings,
        "corpus_deviations": _slopes(posterior, posterior.effects["corpus"]),
        "heterogeneity": heterogeneity(mappings),
    }


def _slopes(posterior: Posterior, draws: np.ndarray) -> list[dict[str, Any]]:
    """Only for the emotions that a corpus has: the rest of its mapping is the prior."""
    design = posterior.design
    level = design.level("corpus")
    produced = design.produced(level)
    return [
        {"corpus": corpus} | record
        for place, corpus in enumerate(level.groups)
        for record in estimates(draws[:, :, place], design.emotions)
        if record["term"] != "Intercept"
        and produced[place, design.emotions.index(record["emotion"])]
    ]


def heterogeneity(mappings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """For each emotion and factor, with each corpus as a study."""
    return [
        {
            "emotion": emotion,
            "term": term,
            "corpora": len(own),
            "i_squared": i_squared(own["mean"].to_numpy(), own["sd"].to_numpy()),
        }
        for (emotion, term), own in pd.DataFrame(mappings).groupby(["emotion", "term"])
    ]


def i_squared(means: np.ndarray, errors: np.ndarray) -> float | None:
    """Higgins and Thompson's share of the variation that sampling error does not explain."""
    if len(means) < FEWEST_CORPORA:
        return None
    weights, freedom = errors**-2.0, len(means) - 1
    q = weights @ (means - np.average(means, weights=weights)) ** 2
    return float((q - freedom) / q) if q > freedom else 0.0
