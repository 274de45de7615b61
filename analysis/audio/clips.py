"""Turn one audio file into measured clips: the whole of it, given spans, or its sentences."""

import errno
import hashlib
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import soundfile

from analysis.audio import clipping, decoding
from analysis.audio.channels import ChannelError
from analysis.audio.decoding import FULL_SCALE, SAMPLE_RATE
from analysis.audio.offsets import without_offset
from analysis.base.errors import InputError
from analysis.base.wording import counted

Span = tuple[float, float]  # the start and the end in seconds; the end may be infinite

SHORTEST_SECONDS = 0.06  # below this opensmile gives no features
SILENT_PEAK = 0.001  # −60 dB of full scale
FRAME = SAMPLE_RATE // 100  # samples in 10 ms
SHORTEST_PAUSE = 0.5  # seconds of silence that end a sentence
SHORTEST_SENTENCE = 0.3  # seconds
MARGIN = 0.1  # seconds that are kept before and after a sentence
SLICES = 16  # the parts of equal energy by which a clip's rhythm is described


@dataclass(frozen=True)
class Cut:
    """Instructions for cutting one file into clips. By default the whole file is one clip."""

    spans: list[Span] = field(default_factory=list)
    at_silence: bool = False
    # The channels of each span or, without spans, of each recording that lasts the whole file.
    channels: list[tuple[int, ...]] = field(default_factory=list)


@dataclass(frozen=True)
class Clip:
    """A standardised copy and its measures, or the reason why there is none."""

    span: int = 0  # its index in `Cut.spans` or `Cut.channels`
    error: str = ""
    is_outside: bool = False  # the span lies outside the file, which itself is sound
    lacks_channel: bool = False  # it is not known which channel holds the recording
    has_crashed: bool = False  # the decoder crashed, which may not happen a second time
    copy: str = ""
    start: float = 0
    duration: float = 0
    checksum: str = ""  # the SHA-256 of the samples, whatever container they came in
    peak: float = 0
    clipped_share: float = 0
    rhythm: list[float] = field(default_factory=list)
    removed_offset: float = 0  # the DC offset, as a share of full scale
    has_short_header: bool = False
    original_rate: int | None = None  # the file's own sample rate, in hertz
    channels: Sequence[int] = ()  # those that it was cut from, if they were named


def make_clips(
    source: Path, folder: Path, cut: Cut, most_seconds: float, most_uncut_seconds: float
) -> list[Clip]:
    """Decode a file and cut it into clips, whose copies are written to the caller's `folder`.

    A clip may last `most_seconds`, and a file that is to be cut `most_uncut_seconds`.
    """
    try:
        return _clips(source, folder, cut, most_seconds, most_uncut_seconds)
    finally:
        # libsndfile does not report a full disk as such, and may leave a short copy without any
        # error.
        if not shutil.disk_usage(folder).free:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _clips(
    source: Path, folder: Path, cut: Cut, most_seconds: float, most_uncut_seconds: float
) -> list[Clip]:
    whole = folder / "whole.w64"  # quicker than FLAC, and without WAV's limit on the length
    limit = most_uncut_seconds if cut.spans or cut.at_silence else most_seconds
    channels = cut.channels or [()] * max(1, len(cut.spans))
    clips: list[Clip] = []
    for chosen in dict.fromkeys(channels):
        original = decoding.standardise(source, whole, limit, chosen)
        if original.channels == 1 and len(set(channels) - {()}) > 1:
            raise ChannelError("It has one channel, and its recordings are said to be on several.")
        for place in (place for place, own in enumerate(channels) if own == chosen):
            for span in _spans(whole, cut, place):
                clip = _cut_out(whole, span, folder / f"{len(clips)}.flac", most_seconds)
                clip = replace(clip, has_short_header=original.has_short_header)
                clips.append(
                    replace(clip, span=place, channels=chosen, original_rate=original.rate)
                )
    whole.unlink()
    return clips


def _spans(whole: Path, cut: Cut, place: int) -> list[Span]:
    if cut.spans:
        return [cut.spans[place]]
    return find_sentences(whole) if cut.at_silence else [(0, np.inf)]


def _cut_out(whole: Path, span: Span, copy: Path, most_seconds: float) -> Clip:
    """Write a span of the file to `copy` without its DC offset, and return the measured clip."""
    start, end = span
    length = soundfile.info(whole).duration
    if start >= length or length + 0.05 < end < np.inf:
        error = f"The span from {start:g} to {end:g} s passes the file's end at {length:.2f} s."
        return Clip(error=error, is_outside=True)
    if min(end, length) - start > most_seconds + 1 / SAMPLE_RATE:
        limit = f"{counted(most_seconds / 60, 'minute')}"
        return Clip(error=f"From {start:g} s on, it is longer than the limit of {limit}.")
    first = round(start * SAMPLE_RATE)
    last = round(min(end, length) * SAMPLE_RATE)
    recorded = soundfile.read(whole, max(1, last - first), first, dtype="int16")[0]
    samples, offset = without_offset(recorded)
    clipped_share = clipping.share_at_full_scale(recorded / FULL_SCALE)
    clipping.write_copy(copy, samples, clipped_share if offset else None)
    level = np.abs(samples / FULL_SCALE)
    return Clip(
        copy=str(copy),
        start=start,
        duration=len(samples) / SAMPLE_RATE,
        checksum=hashlib.sha256(samples.astype("<i2").tobytes()).hexdigest(),
        peak=float(level.max()),
        clipped_share=clipped_share,
        rhythm=_rhythm(level**2),
        removed_offset=offset,
    )


def _rhythm(energy: np.ndarray) -> list[float]:
    """Return when each sixteenth of the energy sounds, in milliseconds from the mean time.

    This is the clip's fingerprint. Lossy coding, gain and padding leave it alone, and no speaker
    repeats it from take to take.
    """
    shares = (np.arange(SLICES * 64) + 0.5) / (SLICES * 64)
    times = np.searchsorted(energy.cumsum(), shares * energy.sum()).reshape(SLICES, -1).mean(axis=1)
    return np.round((times - times.mean()) * 1000 / SAMPLE_RATE, 2).tolist()


def find_sentences(copy: Path) -> list[Span]:
    """Return the stretches of sound between pauses.

    The threshold of silence adapts to the file's own levels of noise and speech.
    """
    blocks = soundfile.blocks(copy, FRAME * 1000, dtype="int16")
    power = np.concatenate([_frame_powers(without_offset(block)[0]) for block in blocks])
    if not len(power) or power.max() < SILENT_PEAK**2:
        raise InputError("It is silent, so it cannot be cut into sentences.")
    level = 10 * np.log10(power + 1e-10)
    noise, speech = np.percentile(level, [5, 99])
    sounding = np.flatnonzero(level >= max(speech - 35, noise + (speech - noise) / 3)) / 100
    runs = np.split(sounding, np.flatnonzero(np.diff(sounding) > SHORTEST_PAUSE) + 1)
    spans = [
        (max(0, round(float(run[0]) - MARGIN, 2)), min(len(power) / 100, float(run[-1]) + MARGIN))
        for run in runs
        if run[-1] - run[0] >= SHORTEST_SENTENCE
    ]
    if not spans:
        raise InputError(f"It has no sound that lasts {SHORTEST_SENTENCE} s.")
    return spans


def _frame_powers(samples: np.ndarray) -> np.ndarray:
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    return ((frames / FULL_SCALE) ** 2).mean(axis=1)
