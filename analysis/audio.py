"""The one path for every clip: decode, mean of channels, 16 kHz, 16 bits, gain untouched."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Literal

import av
import numpy as np
import soundfile
import soxr

from analysis.errors import InputError

SAMPLE_RATE = 16_000
FULL_SCALE = 32768
SUFFIXES = frozenset(
    ".wav .wave .w64 .flac .mp3 .ogg .oga .opus .m4a .aac .aif .aiff .aifc .sph .nist .au .caf .wma"
    " .mp4 .m4v .mov .mkv .webm .avi .flv .mpg .mpeg .wmv .3gp".split()
)
# Plain containers only: a playlist named .wav would otherwise make FFmpeg read other files.
FORMATS = "wav,w64,flac,mp3,ogg,mov,aac,aiff,nistsphere,au,caf,asf,matroska,avi,flv,mpeg"
OPTIONS = {"protocol_whitelist": "none", "format_whitelist": FORMATS}
EXACT_LENGTH = {"flac", "nistsphere", "aiff", "mov"}  # other headers give only an estimate
BYTE_ORDER: dict[bytes, Literal["little", "big"]] = {b"RIFF": "little", b"FORM": "big"}
UNKNOWN_SIZE = 0x7F000000  # programs that write to a pipe put this much or more in the header


def standardise(source: Path, target: Path, most_seconds: float) -> None:
    """Write the 16 kHz mono FLAC copy, in flat memory."""
    with source.open("rb") as file:
        _check_header(file, source.stat().st_size)
        try:
            with av.open(file, "r", options=OPTIONS, metadata_errors="ignore") as container:
                _convert(container, target, most_seconds)
        except (av.FFmpegError, OSError) as error:
            raise InputError("It cannot be decoded: it is damaged, or it is not audio.") from error


def _check_header(file: BinaryIO, size: int) -> None:
    head = file.read(64)
    file.seek(0)
    if not head:
        raise InputError("The file is empty.")
    if head.startswith(b"version https://git-lfs"):
        raise InputError('It is a Git LFS pointer, not audio. Fetch the file with "git lfs pull".')
    if order := BYTE_ORDER.get(head[:4]):
        promised = int.from_bytes(head[4:8], order)
        if size + 64 < promised < UNKNOWN_SIZE:
            raise InputError(
                f"It is truncated: its header promises {promised + 8:,} bytes, and it has {size:,}."
            )


def _convert(container: av.container.InputContainer, target: Path, most_seconds: float) -> None:
    if not container.streams.audio:
        raise InputError("It has no sound track.")
    stream = container.streams.audio[0]
    with soundfile.SoundFile(target, "w", SAMPLE_RATE, 1, "PCM_16", format="FLAC") as copy:
        for samples in _resampled(container.decode(stream)):
            if not np.isfinite(samples).all():
                raise InputError("It holds samples that are not numbers.")
            # opensmile would wrap +1.0 round to −32768. It truncates, so this does too.
            copy.write(np.clip(samples * FULL_SCALE, -FULL_SCALE, FULL_SCALE - 1).astype(np.int16))
            if copy.frames > most_seconds * SAMPLE_RATE:
                raise InputError(f"It is longer than the limit of {most_seconds / 60:g} minutes.")
        seconds = copy.frames / SAMPLE_RATE
    if not seconds:
        raise InputError("It has a header but no samples.")
    if container.format.name.split(",")[0] in EXACT_LENGTH and stream.duration and stream.time_base:
        promised = float(stream.duration * stream.time_base)
        if seconds < 0.98 * promised - 0.1:
            raise InputError(
                f"It is truncated: its header promises {promised:.2f} s, and it has {seconds:.2f}."
            )


def _resampled(frames: Iterator[av.AudioFrame]) -> Iterator[np.ndarray]:
    to_float, resampler = av.AudioResampler("flt"), None
    for frame in frames:
        resampler = resampler or soxr.ResampleStream(frame.sample_rate, SAMPLE_RATE, 1)
        for block in to_float.resample(frame):
            mono = block.to_ndarray().reshape(block.samples, -1).mean(axis=1, dtype=np.float32)
            yield resampler.resample_chunk(mono)
    if resampler:
        yield resampler.resample_chunk(np.empty(0, np.float32), last=True)


def read(copy: Path | BinaryIO) -> np.ndarray:
    """The samples of a standardised copy, from −1 to just under 1."""
    return soundfile.read(copy, dtype="float32")[0]
