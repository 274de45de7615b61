"""Which corpora, and which of their recordings, enter the models."""

from typing import Any

import pandas as pd

from analysis.audio import SAMPLE_RATE
from analysis.emotions import MODELLED_EMOTIONS
from analysis.features.egemaps import FEATURE_SET
from registry.catalog.display import fact_label, fact_text

REQUIRED = {
    "utterance_type": "sentences",
    "population": "healthy_adults",
    "label_source": "intended",
}
EXCLUDING_FLAGS = {
    "too_short": "too short for features",
    "no_features": "no features",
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
