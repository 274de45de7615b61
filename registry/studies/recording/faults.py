"""Find the faults of a take while its speaker is still there to repeat it.

No fault of a prompt's take depends on how softly it was spoken, as long as it can be heard at all.
Otherwise people would learn to act sadness more loudly. `bench/take_faults.py` counts the false
alarms and the misses.
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import scipy
import soxr

from analysis.audio import clipping
from analysis.audio.clips import SILENT_PEAK
from analysis.audio.decoding import SAMPLE_RATE
from analysis.features import timing
from analysis.features.signal import FRAME, QUIETEST
from analysis.findings.emotions.audit import LEAST_HEADROOM
from registry.studies.recording.sound import Sound

FRAMES_A_SECOND = SAMPLE_RATE // FRAME
RUMBLE = 100  # Hz: what lies below counts neither as noise nor as speech
LASTING = 5  # frames: a shorter sound, such as a click, is no speech
AUDIBLE = 6  # dB by which speech exceeds the take's own pauses
ECHO_SECONDS = 0.3  # so much around the speech is left out of the background
FEWEST_FRAMES = 10  # of background
MARGIN_FRAMES = (45, 20)  # at the ends of a take, from before Record and after Stop
NOISIER = 10  # dB by which the background may exceed the sitting's silence
FAINTEST_NOISE = -75  # dB re full scale: a quieter silence, as behind a noise gate, counts as this
EDGE_SECONDS = 0.15  # speech this close to an end of the take has probably lost something
GAP_SECONDS = 0.002  # browsers fill what they have lost with zeros, in longer blocks than this
CLOCK_SECONDS = 0.05  # the samples may differ from the clock by this,
CLOCK_SHARE = 0.01  # and by this share of the take

# For setting the level on the loudest emotion, in dB
HIGHEST_PEAK = -3
LOWEST_PEAK = -30
SOFTER = 15  # the soft emotions lie about so far below the loudest


class Fault(StrEnum):
    CLIPPED = "clipped"
    SILENT = "silent"
    NOISY = "noisy"
    CUT_START = "cut_start"
    CUT_END = "cut_end"
    DROPOUT = "dropout"
    # Only while a sitting is set up
    LEVEL_HIGH = "level_high"
    LEVEL_LOW = "level_low"
    NOT_SILENT = "not_silent"
    NOISY_ROOM = "noisy_room"


@dataclass(frozen=True)
class Examination:
    """What was found in a take. Levels are in dB re full scale, and times in seconds."""

    faults: list[Fault]
    level: float  # of the speech or, in a take of silence, of that
    speech_start: float | None = None
    speech_end: float | None = None


def examine(sound: Sound, noise: float | None = None, clock: float | None = None) -> Examination:
    """Examine a spoken take.

    `noise` is the level of the sitting's silence, and `clock` the seconds that passed in the
    browser while it recorded.
    """
    samples = _standard(sound)
    levels = _levels(samples)
    too_noisy = np.inf if noise is None else max(noise, FAINTEST_NOISE) + NOISIER
    start, end = _find_speech(samples, levels)
    if end <= start or np.abs(samples).max() < SILENT_PEAK or not _holds_a_sound(levels):
        # Soft speech may be drowned in a noise, and is then not at fault.
        level = float(np.median(levels))
        return Examination([Fault.NOISY if level > too_noisy else Fault.SILENT], level)
    found = {
        Fault.CLIPPED: _is_clipped(sound, samples, start, end),
        Fault.NOISY: _background(levels, start, end) > too_noisy,
        Fault.CUT_START: start < EDGE_SECONDS or _begins_in_a_sound(levels),
        Fault.CUT_END: end > sound.seconds - EDGE_SECONDS or _begins_in_a_sound(levels[::-1]),
        Fault.DROPOUT: _is_out_of_step(sound, clock) or _has_gap(sound, start, end),
    }
    level = float(_decibels(np.mean(10 ** (_span(levels, FRAMES_A_SECOND, start, end) / 10))))
    faults = [fault for fault, is_found in found.items() if is_found]
    return Examination(faults, level, start, end)


def examine_level(sound: Sound, clock: float | None = None) -> Examination:
    """Examine the loudest emotion, by which the microphone's level is set."""
    spoken = examine(sound, clock=clock)
    if spoken.speech_start is None or spoken.speech_end is None:
        return spoken
    speech = _span(sound.samples, sound.rate, spoken.speech_start, spoken.speech_end)
    peak = _decibels(np.abs(speech).max() ** 2)
    found = {
        Fault.LEVEL_HIGH: peak > HIGHEST_PEAK,
        Fault.LEVEL_LOW: peak < LOWEST_PEAK,
        Fault.DROPOUT: _is_out_of_step(sound, clock),
    }
    faults = [fault for fault, is_found in found.items() if is_found]
    return Examination(faults, spoken.level, spoken.speech_start, spoken.speech_end)


def examine_silence(sound: Sound, loudest: float) -> Examination:
    """Examine the room's silence. `loudest` is the level of the take that set the level."""
    levels = _levels(_standard(sound))
    noise = float(np.median(levels))
    quietest = max(float(np.percentile(levels, 10)), FAINTEST_NOISE)
    if np.percentile(levels, 75) > quietest + NOISIER:
        return Examination([Fault.NOT_SILENT], quietest)
    is_noisy = loudest - SOFTER - noise < LEAST_HEADROOM
    return Examination([Fault.NOISY_ROOM] if is_noisy else [], noise)


def _standard(sound: Sound) -> np.ndarray:
    return soxr.resample(sound.samples, sound.rate, SAMPLE_RATE).astype(float)


def _span(values: np.ndarray, rate: int, start: float, end: float) -> np.ndarray:
    return values[int(start * rate) : int(end * rate)]


def _decibels(power: np.ndarray | np.floating) -> np.ndarray:
    return 10 * np.log10(np.maximum(power, QUIETEST))


def _levels(samples: np.ndarray) -> np.ndarray:
    """Return the level of each frame, without rumble and any DC offset."""
    sections = scipy.signal.butter(2, RUMBLE, "highpass", fs=SAMPLE_RATE, output="sos")
    whole_frames = samples[: len(samples) // FRAME * FRAME]
    filtered = scipy.signal.sosfilt(sections, whole_frames - whole_frames.mean())
    return _decibels((filtered**2).reshape(-1, FRAME).mean(axis=1))


def _find_speech(samples: np.ndarray, levels: np.ndarray) -> tuple[float, float]:
    """Return where the speech begins and ends, as the measure of tempo finds it.

    That takes a clip's steady ends for its noise, which they are not if it was cut in a vowel. So
    the take's quietest stretch is put at both ends.
    """
    quietest = np.lib.stride_tricks.sliding_window_view(levels, FEWEST_FRAMES).max(axis=1).argmin()
    pause = samples[quietest * FRAME : (quietest + FEWEST_FRAMES) * FRAME]
    onset, duration, _ = timing.measure(np.concatenate([pause, samples, pause]))
    start = float(onset) - len(pause) / SAMPLE_RATE
    return max(0.0, start), min(start + float(duration), len(samples) / SAMPLE_RATE)


def _holds_a_sound(levels: np.ndarray) -> bool:
    loudest = scipy.ndimage.grey_opening(levels, size=LASTING).max()
    return bool(loudest > np.percentile(levels, 10) + AUDIBLE)


def _is_clipped(sound: Sound, standard: np.ndarray, start: float, end: float) -> bool:
    """Judge the speech alone, since the margins would thin out the share.

    The check of a corpus sees the 16 kHz copy, in which the share can be higher or lower.
    """
    spans = (_span(sound.samples, sound.rate, start, end), _span(standard, SAMPLE_RATE, start, end))
    return max(map(clipping.share_at_full_scale, spans)) > clipping.CLIPPED_SHARE


def _background(levels: np.ndarray, start: float, end: float) -> float:
    """Return the level of what can be heard beside the speech."""
    times = np.arange(len(levels)) / FRAMES_A_SECOND
    around = levels[(times < start - ECHO_SECONDS) | (times > end + ECHO_SECONDS)]
    pauses = np.median(around) if len(around) >= FEWEST_FRAMES else np.percentile(levels, 5)
    # Another voice passes for a part of the speech, but it sounds in both margins.
    margins = (levels[: MARGIN_FRAMES[0]], levels[-MARGIN_FRAMES[1] :])
    return float(max(pauses, min(np.percentile(margin, 75) for margin in margins)))


def _begins_in_a_sound(levels: np.ndarray) -> bool:
    """Return whether the first two frames are as loud as speech, however soon that ends."""
    least = max(levels.max() - timing.SPEECH_RANGE, np.percentile(levels, 10) + 2 * AUDIBLE)
    return bool(levels[:2].min() > least)


def _is_out_of_step(sound: Sound, clock: float | None) -> bool:
    if clock is None:
        return False
    return abs(sound.seconds - clock) > CLOCK_SECONDS + CLOCK_SHARE * sound.seconds


def _has_gap(sound: Sound, start: float, end: float) -> bool:
    """Return whether the speech breaks off into exact zeros, or comes back from them at once.

    A noise gate also leaves zeros, but only beside the faintest sounds.
    """
    width = round(GAP_SECONDS * sound.rate)
    speech = _span(sound.samples, sound.rate, max(0, start - EDGE_SECONDS), end + EDGE_SECONDS)
    changes = np.flatnonzero(np.diff(speech == 0, prepend=False, append=False)).reshape(-1, 2)
    gaps = changes[changes[:, 1] - changes[:, 0] >= width]
    loud = speech.std() * 10 ** (-timing.SPEECH_RANGE / 20)
    sides = [speech[max(0, first - width) : first] for first in gaps[:, 0]]
    sides += [speech[last : last + width] for last in gaps[:, 1]]
    return any(np.abs(side).mean() > max(loud, SILENT_PEAK) for side in sides if len(side))
