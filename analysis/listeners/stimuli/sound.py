"""Prepare one clip for listening: take it from its original, and trim it if that is asked."""

import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy
import soxr

from analysis.audio import decoding, originals
from analysis.audio.decoding import SAMPLE_RATE
from analysis.audio.originals import Origin
from analysis.features import timing
from analysis.listeners.stimuli.demands import Demands

FRAME = SAMPLE_RATE // 100  # 10 ms
BANDS = ((80, 2500), (2500, 7900))  # Hz: the voice, and the hiss of consonants
SILENCE = 45  # dB: a frame that lies further below the loudest is silent
ABOVE_NOISE = 6  # dB: by how much a sound must exceed the quietest tenth of its band's frames
LONGEST_CLOSURE = 20  # frames: a sound this close to the speech belongs to it, as a final "t" does
# A sound further away is kept if it could be a soft word, by its length and its level.
SHORTEST_WORD = 10  # frames
SOFTEST_WORD = 35  # dB below the loudest frame
MARGIN = 0.05  # seconds that are kept before and after the sound
FADE = 0.01  # seconds


class Prepared(NamedTuple):
    """What is known of a clip whose samples have been saved."""

    rate: int
    is_original: bool  # or else it is the standard copy
    length: int
    start: float  # how many seconds were cut from its beginning
    peak: float  # as a share of what 16 bits can hold
    speech_level: float  # the root mean square of the speech


def prepare(copy: bytes, origin: Origin | None, demands: Demands, target: Path) -> Prepared:
    """Save a clip's samples as a NumPy file. It decodes a user's file, so run it `isolated`."""
    standard = decoding.read(io.BytesIO(copy))
    original = origin and originals.read(origin, standard)
    samples, rate = original or (standard.astype(float), SAMPLE_RATE)
    if demands.sample_rate not in {None, rate}:
        samples = soxr.resample(samples, rate, demands.sample_rate, "VHQ")
        rate = demands.sample_rate or rate
    onset, seconds, _ = timing.measure(standard.astype(float))
    speech = samples[round(onset * rate) : round((onset + seconds) * rate)] if seconds else samples
    first = 0
    if demands.trim:
        start, end = sounding_span(standard, onset, seconds)
        first = round(start * rate)
        samples = _faded(samples[first : round(end * rate)], rate)
    np.save(target, samples.astype(np.float32))
    highest = (decoding.FULL_SCALE - 1) / decoding.FULL_SCALE
    peak = max(samples.max() / highest, -samples.min())
    return Prepared(rate, bool(original), len(samples), first / rate, peak, float(speech.std()))


def sounding_span(standard: np.ndarray, onset: float, seconds: float) -> tuple[float, float]:
    """Return the seconds between which a trimmed clip lies, given those of its speech.

    The speech is found by its vowels, so the span is widened to any soft sound that adjoins it.
    """
    length = len(standard) / SAMPLE_RATE
    if not seconds:
        return 0, length
    levels = np.array([_levels(standard, band) for band in BANDS])  # (band, frame)
    is_recorded = _frames(standard).any(axis=1)  # digital silence says nothing about the noise
    noise = np.percentile(levels[:, is_recorded], 10, axis=1, keepdims=True)
    sounds = levels > np.maximum(noise + ABOVE_NOISE, levels.max() - SILENCE)
    could_be_word = (sounds & (levels > levels.max() - SOFTEST_WORD)).any(axis=0)
    is_speech = scipy.ndimage.binary_opening(could_be_word, np.ones(SHORTEST_WORD))
    per_second = SAMPLE_RATE / FRAME
    is_speech[int(onset * per_second) : int(np.ceil((onset + seconds) * per_second))] = True
    frames = np.flatnonzero(sounds.any(axis=0) | is_speech)
    runs = np.split(frames, np.flatnonzero(np.diff(frames) > LONGEST_CLOSURE) + 1)
    kept = np.concatenate([run for run in runs if is_speech[run].any()])
    return max(0, kept[0] / per_second - MARGIN), min(length, (kept[-1] + 1) / per_second + MARGIN)


def _frames(samples: np.ndarray) -> np.ndarray:
    return samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)


def _levels(samples: np.ndarray, band: tuple[int, int]) -> np.ndarray:
    """Return the level of a band in each frame, in dB."""
    sections = scipy.signal.butter(4, band, "bandpass", fs=SAMPLE_RATE, output="sos")
    powers = (_frames(scipy.signal.sosfiltfilt(sections, samples)) ** 2).mean(axis=1)
    return 10 * np.log10(scipy.ndimage.uniform_filter1d(powers, 3).clip(0) + 1e-14)


def _faded(samples: np.ndarray, rate: int) -> np.ndarray:
    """Return the samples without an offset, and rising from zero and falling to it."""
    size = min(round(FADE * rate), len(samples) // 2)
    rise = np.sin(np.linspace(0, np.pi / 2, size)) ** 2
    gains = np.concatenate([rise, np.ones(len(samples) - 2 * size), rise[::-1]])
    return (samples - samples.mean()) * gains
