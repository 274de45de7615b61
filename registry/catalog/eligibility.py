"""Which corpora, and which of their recordings, enter the models."""

from typing import Any

import numpy as np
import pandas as pd

from analysis.audio import SAMPLE_RATE
from analysis.emotions import MODELLED_EMOTIONS
from analysis.features import plausibility
from analysis.features.egemaps import FEATURE_SET, is_unvoiced
from registry.catalog.display import fact_label, fact_text

REQUIRED = {
    "utterance_type": "sentences",
    "population": "healthy_adults",
    "label_source": "intended",
}
EXCLUDING_FLAGS = {
    "too_short": "too short for features",
    "no_features": "no features",
    "impossible": "impossible feature value",
    "silent": "silent",
    "unvoiced": "no voiced sound",
    "duplicate": "duplicate",
}


def obstacles(facts: dict[str, Any], *, comparable: bool = True) -> list[str]:
    """Why a corpus is not eligible; empty if it is. A reviewer can override all but the last."""
    found = [
        f"Its {fact_label(name)} is “{fact_text(name, facts.get(name)) or 'unknown'}”, "
        f"and the models take “{fact_text(name, wanted)}”."
        for name, wanted in REQUIRED.items()
        if facts.get(name) != wanted
    ]
    if not comparable:
        found.append(
            f"Its features are not {FEATURE_SET} at {SAMPLE_RATE:,} Hz, as the pool’s are."
        )
    return found


def verdict(facts: dict[str, Any], *, comparable: bool) -> dict[str, Any]:
    found = obstacles(facts, comparable=comparable)
    return {"eligible": not found, "obstacles": found, "comparable": comparable}


def reasons_left_out(recordings: pd.DataFrame) -> pd.Series:
    """The first reason that keeps each recording out of the models, or ""."""
    tests = {
        "no emotion label": recordings.emotion == "",
        "emotion not modelled": ~recordings.emotion.isin(MODELLED_EMOTIONS),
        "speaker unknown": recordings.speaker == "",
        "sex unknown": recordings.sex == "unknown",
        "language unknown": recordings.language == "",
        "country unknown": recordings.country == "",
        **{text: recordings["flags"].str.contains(flag) for flag, text in EXCLUDING_FLAGS.items()},
    }
    reasons = pd.Series("", recordings.index)
    return reasons.case_when([(test, reason) for reason, test in tests.items()])


def count_usable(recordings: pd.DataFrame) -> dict[str, Any]:
    reasons = reasons_left_out(recordings)
    return {
        "usable": int((reasons == "").sum()),
        "left_out": reasons[reasons != ""].value_counts().to_dict(),
    }


def data_obstacle(recordings: pd.DataFrame) -> str:
    """Why not one of them can enter the models, or ""."""
    return nothing_left(reasons_left_out(recordings))


def nothing_left(reasons: pd.Series) -> str:
    counts = ", ".join(f"{reason} ({count:,})" for reason, count in reasons.value_counts().items())
    return "" if (reasons == "").any() else f"All its recordings are left out: {counts}."


def flags(
    recordings: pd.DataFrame, features: pd.DataFrame, *, is_faulty: bool = False
) -> pd.Series:
    """The recordings' flags, with those that their features show. `is_faulty` is of the table."""
    shown = {
        "no_features": np.isnan(features).any(axis=1),
        "unvoiced": is_unvoiced(features),
        "impossible": (plausibility.row_faults(features, recordings.duration) != "") | is_faulty,
    }
    words = recordings["flags"]
    for flag, marked in shown.items():
        words = words.mask(marked & ~words.str.contains(flag), words + f" {flag}")
    return words.str.strip()
