"""Aggregates of a holding that anyone may see, even where its rows are closed."""

from typing import Any

import numpy as np
import pandas as pd

from analysis.features import egemaps
from registry.catalog.eligibility import EXCLUDING_FLAGS

FEWEST = 5  # the quartiles of fewer recordings would give away single ones
MOST_EMOTIONS = 20
MEASURES = {
    egemaps.PITCH: "Pitch (semitones above 27.5 Hz)",
    "F0semitoneFrom27.5Hz_sma3nz_pctlrange0-2": "Pitch range (semitones)",
    "equivalentSoundLevel_dBp": "Level (dB re full scale)",
    "loudnessPeaksPerSec": "Tempo (loudness peaks per second)",
    "alphaRatioV_sma3nz_amean": "Alpha ratio (dB)",
    "HNRdBACF_sma3nz_amean": "Harmonics to noise (dB)",
}


def describe(recordings: pd.DataFrame, features: pd.DataFrame) -> dict[str, Any]:
    common = recordings.emotion[recordings.emotion != ""].value_counts().index[:MOST_EMOTIONS]
    labelled = recordings[recordings.emotion.isin(common)]
    sound = labelled[~labelled["flags"].str.contains("|".join(EXCLUDING_FLAGS))]
    speakers = (
        recordings[recordings.speaker != ""]
        .groupby("speaker")
        .agg(sex=("sex", "first"), age=("age", "median"))
    )
    groups = features.loc[sound.index].groupby([sound.emotion, sound.sex])
    return {
        "emotions": _counts(labelled, ["emotion", "sex"]),
        "speakers": _counts(speakers.assign(ages=speakers.age.map(_decade)), ["ages", "sex"]),
        "durations": _histogram(recordings.duration.dropna()),
        "acoustics": [
            {"measure": measure, "emotion": emotion, "sex": sex}
            | dict(
                zip(
                    ("low", "median", "high"),
                    own[name].quantile([0.25, 0.5, 0.75]).astype(float).round(2),
                    strict=True,
                )
            )
            for (emotion, sex), own in groups
            if len(own) >= FEWEST
            for name, measure in MEASURES.items()
        ],
    }


def _counts(rows: pd.DataFrame, by: list[str]) -> list[dict[str, Any]]:
    return rows.groupby(by).size().reset_index(name="count").to_dict("records")


def _decade(age: float) -> str:
    return "age unknown" if np.isnan(age) else f"{age // 10 * 10:.0f} to {age // 10 * 10 + 9:.0f}"


def _histogram(durations: pd.Series) -> list[dict[str, float]]:
    if len(durations) < FEWEST:
        return []
    width = 2.0 ** np.ceil(np.log2(max(durations.max(), 1) / 40))
    counts = (durations // width).value_counts().sort_index()
    return [
        {"start": place * width, "end": (place + 1) * width, "count": n}
        for place, n in counts.items()
    ]
