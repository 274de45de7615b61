"""Extract the 88 eGeMAPS functionals with opensmile."""

import functools
import io
import warnings
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from analysis.audio import decoding
from analysis.base.errors import InputError

if TYPE_CHECKING:
    import opensmile
    import pandas as pd

FEATURE_SET = "eGeMAPSv02"
# These versions all have the same feature names, but give different values.
FEATURE_SETS = (FEATURE_SET, "eGeMAPSv01a", "eGeMAPSv01b")
EXTRACTOR = f"opensmile {version('opensmile')}"
ALL_SEGMENTS = Path(__file__).with_name("all_segments.conf")
# Most programs need only the names, and would wait longer for opensmile than for their own work.
NAMES = Path(__file__).with_name("egemaps_names.txt").read_text("ascii").split()
PITCH = "F0semitoneFrom27.5Hz_sma3nz_amean"
LEAP_SEMITONES = 3  # no voice moves further between two frames, so a contour breaks there
MOST_POINTS = 1000  # in a contour
LICENCE = (
    "The features were extracted with openSMILE. Its licence, which covers them too, allows "
    "research and other non-commercial use only."
)


def check_installation() -> None:
    """Refuse an installation under a path that is not ASCII, from which opensmile cannot run."""
    spec = find_spec("opensmile")
    for path in (spec and spec.origin, str(ALL_SEGMENTS)):
        if path and not path.isascii():
            raise InputError(
                f"opensmile cannot run from {path}. Install Prosody Atlas under a path that "
                "has only ASCII characters."
            )


@functools.cache
def _smile(feature_set: str) -> "opensmile.Smile":
    """Return opensmile's extractor for a set. For eGeMAPSv02 it also counts past 1,000 segments."""
    import opensmile  # takes a second, which most commands need not wait

    level = opensmile.FeatureLevel.Functionals
    standard = opensmile.Smile(opensmile.FeatureSet[feature_set], level)
    if feature_set != FEATURE_SET:
        return standard
    return opensmile.Smile(str(ALL_SEGMENTS), level, options={"standard": standard.config_path})


def names(feature_set: str = FEATURE_SET) -> list[str]:
    """Return the names of the set's features, in the order in which `extract` gives them."""
    return list(NAMES if feature_set in FEATURE_SETS else _smile(feature_set).feature_names)


def extract(copy: bytes, feature_set: str = FEATURE_SET) -> np.ndarray:
    """Return the features of a standardised FLAC copy. All are NaN if the clip is too short."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Segment too short")
        return _smile(feature_set)(decoding.read(io.BytesIO(copy)), decoding.SAMPLE_RATE).ravel()


@functools.cache
def _descriptors() -> "opensmile.Smile":
    import opensmile

    level = opensmile.FeatureLevel.LowLevelDescriptors
    return opensmile.Smile(opensmile.FeatureSet[FEATURE_SET], level)


def pitch_contour(copy: bytes) -> list[dict[str, float]]:
    """Return the voiced frames behind the pitch functionals, thinned to what a chart can show.

    The points of one unbroken line have the same `stretch`.
    """
    frames = _descriptors().process_signal(decoding.read(io.BytesIO(copy)), decoding.SAMPLE_RATE)
    semitones = frames[PITCH.removesuffix("_amean")].to_numpy(float)
    seconds = frames.index.get_level_values("start").total_seconds()
    breaks = (semitones == 0) | (np.abs(np.diff(semitones, prepend=0)) > LEAP_SEMITONES)
    voiced = np.flatnonzero(semitones > 0)
    stretches = breaks.cumsum()
    return [
        {
            "seconds": round(seconds[at], 2),
            "hertz": round(27.5 * 2 ** (float(semitones[at]) / 12), 1),
            "stretch": int(stretches[at]),
        }
        for at in voiced[:: 1 + len(voiced) // MOST_POINTS]
    ]


def is_unvoiced(features: "pd.DataFrame") -> "pd.Series":
    """Return for each row whether opensmile found no voice in it.

    Silence and noise give a pitch of zero and amplitudes of −201, not NaN.
    """
    return features[PITCH] == 0
