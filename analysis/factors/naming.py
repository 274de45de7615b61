"""Put rotated components in the paper's order and direction, and name them by their loadings."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy


@dataclass(frozen=True)
class Markers:
    """The features that the paper's text names for one of its factors.

    `rising` is a regular expression for those that load positively, and `falling` for those that
    load negatively.
    """

    name: str
    rising: str
    falling: str = "$^"  # matches no feature

    def signs(self, features: pd.Index) -> np.ndarray:
        """Return 1 for each rising feature, −1 for each falling one, and 0 for the others."""
        is_rising = features.str.match(self.rising)
        is_falling = features.str.match(self.falling)
        return is_rising.astype(int) - is_falling.astype(int)


PAPER_FACTORS = (
    Markers("voice quality", r"alphaRatio.*amean", r"(hammarbergIndex|mfcc[124]).*amean"),
    Markers("loudness", r"loudness_(?!.*stddevNorm)|spectralFlux.*amean|equivalentSoundLevel"),
    Markers("pitch and formants", r"F0.*(amean|percentile)|(F\d(frequency|bandwidth)|HNR).*amean"),
    Markers("rhythm and tempo", r".*PerSec", r".*UnvoicedSegmentLength"),
    Markers("shimmer", r"shimmer.*stddevNorm|HNR.*amean", r"shimmer.*amean"),
    Markers("pitch variation", r"F0.*(stddevNorm|pctlrange|Slope)|jitter.*amean"),
    Markers("MFCC 3", r"mfcc3.*amean"),
)

# A feature belongs to the family of the first pattern that matches its name.
FAMILIES = {
    r"F0.*(amean|percentile)": "pitch",
    r"F0": "pitch movement",
    r".*PerSec": "tempo",
    r"loudness|equivalentSoundLevel": "loudness",
    r"spectralFlux": "spectral flux",
    r"mfcc(\d)": r"MFCC \1",
    r"jitter": "jitter",
    r"shimmer": "shimmer",
    r"HNR": "HNR",
    r"logRelF0": "harmonic differences",
    r"F\dfrequency": "formant frequencies",
    r"F\dbandwidth": "formant bandwidths",
    r"F\damplitude": "formant amplitudes",
    r"alphaRatio": "alpha ratio",
    r"hammarberg": "Hammarberg index",
    r"slope": "spectral slope",
    r".*UnvoicedSegment": "unvoiced length",
    r".*VoicedSegment": "voiced length",
}


def family(feature: str) -> str:
    """Return the plain name of what an eGeMAPS feature measures, such as "pitch"."""
    quantity = next(
        found.expand(name) for rule, name in FAMILIES.items() if (found := re.match(rule, feature))
    )
    return f"{quantity} spread" if "stddev" in feature.lower() else quantity


def _match(loadings: np.ndarray, features: pd.Index) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pair the paper's factors with the columns of `loadings` that resemble their markers most.

    Return the indices into `PAPER_FACTORS`, the column for each, and the sign that makes the column
    point the paper's way.
    """
    markers = np.array([factor.signs(features) for factor in PAPER_FACTORS])
    # Among only some of the features, a factor may have no marker.
    lengths = np.maximum(np.linalg.norm(markers, axis=1, keepdims=True), 1)
    match = (markers / lengths) @ (loadings / np.linalg.norm(loadings, axis=0))
    places, columns = scipy.optimize.linear_sum_assignment(match**2, maximize=True)
    return places, columns, np.where(match[places, columns] < 0, -1, 1)


def align(loadings: np.ndarray, features: pd.Index) -> np.ndarray:
    """Return the loadings with their columns in the order and direction of the paper's factors.

    Any further columns follow, in order of the variance that they explain.
    """
    _, columns, signs = _match(loadings, features)
    rest = np.delete(loadings, columns, axis=1)
    rest = rest[:, np.argsort(-(rest**2).sum(axis=0))]
    return np.hstack([loadings[:, columns] * signs, rest * np.sign((rest**3).sum(axis=0))])


def names(loadings: pd.DataFrame) -> dict[str, str]:
    """Return the name of each factor, by its key."""
    places, columns, _ = _match(loadings.to_numpy(), loadings.index)
    markers = {loadings.columns[c]: PAPER_FACTORS[p] for p, c in zip(places, columns, strict=True)}
    return {key: name(loadings[key], markers.get(key)) for key in loadings}


def name(loadings: pd.Series, markers: Markers | None) -> str:
    """Return the paper's name for a factor if most of its ten largest loadings are its markers.

    Otherwise name it after the first two families among those loadings, as in "MFCC 3 ↑, pitch ↓".
    """
    largest = loadings.abs().nlargest(10).index
    if markers and np.count_nonzero(markers.signs(largest)) > len(largest) / 2:
        return markers.name
    # The arrow matters: a factor that rises as pitch falls must not read as "pitch".
    directions = np.where(loadings[largest] > 0, "↑", "↓")
    named = dict.fromkeys(map("{} {}".format, map(family, largest), directions))
    return ", ".join(list(named)[:2])
