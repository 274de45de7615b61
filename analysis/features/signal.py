"""Measure what only a clip's audio shows: how it was recorded, and the timing of its speech."""

import io

import numpy as np
import pandas as pd
import scipy

from analysis.audio import clipping, decoding
from analysis.audio.decoding import FULL_SCALE, SAMPLE_RATE
from analysis.features import timing

FEATURE_SET = "signal"
EXTRACTOR = "prosody-atlas 2"
FRAME = SAMPLE_RATE // 50
WINDOW = 512
QUIETEST = 1 / FULL_SCALE**2 / 12  # the power of rounding to 16 bits
BELOW_SPEECH = 30  # a frame is silent if it is this many dB below the loud ones
BELOW_SPECTRUM = 60  # a frequency is absent if it is this many dB below the strongest

# For the audit: four levels in dB re full scale, a frequency in hertz, and two shares.
AUDITED = ["peak", "level", "speech", "floor", "bandwidth", "clipped", "silent_ends"]
# Each one's column in a feature table, where "level" is taken.
COLUMNS = {name: name for name in timing.NAMES} | {name: f"signal_{name}" for name in AUDITED}


def names() -> list[str]:
    return [*AUDITED, *timing.NAMES]


def as_columns(signal: pd.DataFrame) -> pd.DataFrame:
    """Return the measurements as a feature table has them. A clip without speech gets no timing."""
    if signal.empty:
        return signal
    table = signal[list(COLUMNS)].rename(columns=COLUMNS)
    return table.assign(**table[timing.NAMES].where(table.speech_duration > 0))


def from_columns(table: pd.DataFrame) -> pd.DataFrame:
    """Return the measurements of those rows of a feature table that have any.

    A column called tempo is ours only beside the duration of the speech. It could mean anything.
    """
    signal = table.reindex(columns=list(COLUMNS.values())).set_axis(list(COLUMNS), axis=1)
    signal["tempo"] = signal.tempo.where(signal.speech_duration.notna())
    return signal[names()].astype(float).dropna(how="all")


def measure(samples: np.ndarray) -> np.ndarray:
    """Return the features of 16 kHz samples, in the order of `names`."""
    samples = np.pad(samples.astype(float), (0, max(0, WINDOW - len(samples))))
    powers = (samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME) ** 2).mean(axis=1)
    frames = _decibels(powers)
    floor, loud = np.percentile(frames, [5, 95])
    sounding = np.flatnonzero(frames >= max(loud - BELOW_SPEECH, floor + (loud - floor) / 3))
    # This is Welch's estimate. SciPy's `welch` loops over the windows, and takes ten times as long.
    hertz, _, densities = scipy.signal.spectrogram(
        samples, SAMPLE_RATE, "blackmanharris", WINDOW, noverlap=WINDOW // 2
    )
    density = densities.mean(axis=1)
    return np.array(
        [
            *_decibels(np.array([(samples**2).max(), powers.mean(), powers[sounding].mean()])),
            floor,
            hertz[density >= density.max() * 10 ** (-BELOW_SPECTRUM / 10)].max(),
            clipping.share_at_full_scale(samples),
            1 - (sounding[-1] - sounding[0] + 1) / len(frames),
            *timing.measure(samples),
        ]
    )


def _decibels(power: np.ndarray) -> np.ndarray:
    return 10 * np.log10(np.maximum(power, QUIETEST))


def extract(copy: bytes) -> np.ndarray:
    """Return the features of a standardised FLAC copy."""
    values = measure(decoding.read(io.BytesIO(copy)))
    if (as_recorded := clipping.noted_share(copy)) is not None:
        values[AUDITED.index("clipped")] = as_recorded
    return values
