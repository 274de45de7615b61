"""Remove a constant (DC) offset from a clip, where it is large enough to change its features.

Nobody hears an offset, but opensmile sums its spectra from 0 Hz. The offset counts most in the
pauses, where it can be all that there is, so it is measured there and compared with their noise.
"""

import numpy as np

from analysis.audio.decoding import FULL_SCALE, SAMPLE_RATE

FRAME = SAMPLE_RATE // 50
QUIET_SHARE = 0.2  # this share of the frames, the quietest, is taken for the pauses
FEWEST_FRAMES = 5
SHARE_OF_LEVEL = 0.05  # an offset above this share of the clip's SD matters, even without pauses
SMALLEST_STEPS = 2  # on the 16-bit scale; rounding alone can leave an offset of one step


def without_offset(samples: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the 16-bit samples without their offset, and that offset as a share of full scale."""
    is_padding = _is_padding(samples)
    if not (steps := _offset_that_matters(samples[~is_padding])):
        return samples, 0.0
    shifted = np.where(is_padding, 0, samples.astype(np.int32) - steps)
    return shifted.clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16), steps / FULL_SCALE


def _is_padding(samples: np.ndarray) -> np.ndarray:
    """Mark the digital silence that an editor put in after the sound card had added its offset.

    That is a run of zeros that lasts a frame or, at either end of the clip, half a frame.
    """
    is_zero = samples == 0
    starts, ends = np.flatnonzero(np.diff(is_zero, prepend=False, append=False)).reshape(-1, 2).T
    lengths = ends - starts
    is_leading = (starts == 0) & (lengths >= FRAME // 2)
    is_trailing = (ends == len(samples)) & (lengths > FRAME // 2)
    is_zero[is_zero] = np.repeat((lengths >= FRAME) | is_leading | is_trailing, lengths)
    return is_zero


def measure_pauses(samples: np.ndarray) -> tuple[float, float]:
    """Return the offset of the quietest frames, and the SD of their noise around it."""
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    count = max(FEWEST_FRAMES, round(QUIET_SHARE * len(frames)))
    pauses = frames[np.argsort(frames.std(axis=1), kind="stable")[:count]]
    offset = float(np.median(pauses.mean(axis=1)))
    return offset, float(np.sqrt(np.median(((pauses - offset) ** 2).mean(axis=1))))


def _offset_that_matters(samples: np.ndarray) -> int:
    """Return the offset in 16-bit steps, or 0 if it is too small to change the features."""
    if len(samples) < FEWEST_FRAMES * FRAME:
        return 0
    in_pauses, noise = measure_pauses(samples)
    overall = float(samples.mean())
    # A slow rumble can shift the pauses alone, and a thump the mean alone. An offset shifts both.
    size = min(abs(in_pauses), abs(overall))
    if size <= min(noise, SHARE_OF_LEVEL * samples.std()) or round(size) < SMALLEST_STEPS:
        return 0
    # The mean is the usual estimate, unless taking it away would leave an offset in the pauses.
    return round(overall if abs(overall - in_pauses) < noise / 2 else in_pauses)
