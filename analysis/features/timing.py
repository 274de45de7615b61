"""Find where the speech in a clip begins and ends, and how fast it is.

Syllables are peaks in the level of the band that holds the vowels' first two formants. Every
threshold is set by the loudest syllable, so neither the gain nor the length of any silence around
the speech changes a result. `docs/explanation/emotions.md` has the method and its trials.
"""

import functools

import numpy as np
import scipy

from analysis.audio.decoding import FULL_SCALE, SAMPLE_RATE

UNITS = {"speech_onset": "seconds", "speech_duration": "seconds", "tempo": "syllables per second"}
NAMES = list(UNITS)

FRAME = SAMPLE_RATE // 200  # 5 ms
VOWEL_BAND = (300, 2500)  # Hz
SMOOTHING = 1.5  # frames: the SD of a window that just evens out the pulses of a low voice
SPEECH_RANGE = 30  # dB: a frame that lies further below the loudest one is silence
SHORTEST_SOUND = 14  # frames: a shorter one, such as a click, does not begin or end the speech
SYLLABLE_SMOOTHING = 0.04  # the SD of a second window, as a share of the mean syllable
USUAL_SYLLABLE = 40  # frames, from which that mean is estimated in a few rounds
ROUNDS = 4
LONGEST_SYLLABLE = 70  # frames; without a limit, a wider window and a lower count feed each other
DIPS = (3, 9)  # dB: a peak counts as no syllable beside the first dip, and as one beside the second

EDGE = 30  # frames at either end of a clip, which are taken for noise if they are steady and soft
STEADY = 3.5  # dB: their largest SD
SOFT = 10  # dB: how far below the loudest frame they must lie
ABOVE_NOISE = 6  # dB: by how much speech must exceed them


def measure(samples: np.ndarray) -> tuple[float, float, float]:
    """Return the speech's onset and duration in seconds, and its syllables per second.

    The samples are at 16 kHz. All three are zero for a clip without a sound as long as a syllable.
    """
    audible = np.flatnonzero(np.abs(samples) >= 1 / FULL_SCALE)
    if not len(audible) or audible[-1] - audible[0] < SHORTEST_SOUND * FRAME:
        return 0, 0, 0
    levels = _levels(samples[audible[0] : audible[-1] + 1])
    silence = levels.max() - SPEECH_RANGE
    first = _first_sound(levels, silence)
    end = len(levels) - _first_sound(levels[::-1], silence)
    if end <= first:
        return 0, 0, 0
    onset = (audible[0] + first * FRAME) / SAMPLE_RATE
    duration = (end - first) * FRAME / SAMPLE_RATE
    return onset, duration, _count_syllables(levels[first:end], silence) / duration


@functools.cache
def _vowel_filter() -> np.ndarray:
    return scipy.signal.butter(2, VOWEL_BAND, "bandpass", fs=SAMPLE_RATE, output="sos")


def _levels(samples: np.ndarray) -> np.ndarray:
    """Return the level of the vowel band in each frame, in dB."""
    band = scipy.signal.sosfilt(_vowel_filter(), samples[: len(samples) // FRAME * FRAME])
    powers = (band**2).reshape(-1, FRAME).mean(axis=1)
    return 10 * np.log10(scipy.ndimage.gaussian_filter1d(powers, SMOOTHING) + 1e-14)


def _first_sound(levels: np.ndarray, silence: float) -> int:
    """Return the first frame of a lasting sound above both silence and any noise before it."""
    edge = levels[:EDGE]
    noise = float(np.median(edge))
    if edge.std() < STEADY and noise < levels.max() - SOFT:
        silence = max(silence, noise + ABOVE_NOISE)
    lasting = scipy.ndimage.binary_opening(levels > silence, np.ones(SHORTEST_SOUND))
    return int(lasting.argmax()) if lasting.any() else len(levels)


def _count_syllables(levels: np.ndarray, silence: float) -> float:
    """Count the peaks. A shallow one counts in part, so that no small change adds a whole one.

    The levels are smoothed in proportion to the syllables' length. A fixed window would merge more
    peaks in faster speech, and so understate every change of tempo.
    """
    heights = np.pad(np.maximum(levels - silence, 0), 1)
    count = len(levels) / USUAL_SYLLABLE
    for _ in range(ROUNDS):
        window = SYLLABLE_SMOOTHING * min(len(levels) / count, LONGEST_SYLLABLE)
        smoothed = scipy.ndimage.gaussian_filter1d(heights, window, mode="constant")
        _, peaks = scipy.signal.find_peaks(smoothed, prominence=DIPS[0])
        count = max(1, float(np.interp(peaks["prominences"], DIPS, (0, 1)).sum()))
    return count
