"""Decode any audio file to the standard copy: one channel, 16 kHz, 16 bits, gain untouched."""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

import av
import numpy as np
import soundfile
import soxr

from analysis.audio import short_headers, truncation
from analysis.audio.channels import ChannelError, ChannelSums
from analysis.base.errors import InputError
from analysis.base.wording import counted

SAMPLE_RATE = 16_000
FULL_SCALE = 32768
SUFFIXES = frozenset(
    ".wav .wave .w64 .rf64 .flac .mp3 .ogg .oga .opus .m4a .aac .aif .aiff .aifc .sph .nist .au"
    " .caf .wma .mp4 .m4v .mov .mkv .webm .avi .flv .mpg .mpeg .wmv .3gp"
    " .weba .mka .m4b .m4r .3ga .3gpp .3g2 .f4a .f4v .qt .ogv .ogx .spx .mp2 .mpa .mpga .adts"
    " .bwf .snd .asf".split()
)
# Plain containers only: a playlist named .wav would otherwise make FFmpeg read other files.
FORMATS = "wav,w64,flac,mp3,ogg,mov,aac,aiff,nistsphere,au,caf,asf,matroska,avi,flv,mpeg"
OPTIONS = {"protocol_whitelist": "none", "format_whitelist": FORMATS}
# FFmpeg would search all of a 16-bit WAV for hidden surround sound, which takes most of its time.
WAV_OPTIONS = OPTIONS | {"max_probe_packets": "1"}
MP3_TAGS = (b"ID3", b"TAG", b"LYRICSBEGIN")
# Floating-point samples may peak up to OVERSHOOT in a loud take. A peak within INTEGER_PEAKS shows
# that they are 16-bit integers which were never scaled.
OVERSHOOT = 8
INTEGER_PEAKS = (256, 1.5 * FULL_SCALE)
BLOCK = 2**16  # samples of each channel; a codec's own frames are so short that they waste time
KEPT_BLOCKS = 8  # a file with fewer is decoded only once

Block = tuple[int, np.ndarray]  # the sample rate, and samples shaped (sample, channel)
# The channels' weights for each number of channels, since that can change within a file.
Weights = dict[int, np.ndarray]


class TooLongError(InputError):
    """A file's sound lasts longer than the caller allows."""


class Original(NamedTuple):
    """What decoding showed about the original file."""

    channels: int
    rate: int  # in hertz; the lowest, if it changes within the file
    has_short_header: bool  # it holds more sound than its header says


def standardise(
    source: Path, target: Path, most_seconds: float, channels: tuple[int, ...] = ()
) -> Original:
    """Write a file's 16 kHz mono copy to `target`, in the format that its suffix names.

    The copy is made from the given `channels`, which count from 1, or else from all of them.
    """
    with source.open("rb") as stored:
        truncation.check_size(stored, source.stat().st_size)
        file = short_headers.with_true_length(stored, source.stat().st_size)
        try:
            to_survey, to_mix = _blocks_twice(file)
            weights, rates = _survey(to_survey, most_seconds, channels)
            with soundfile.SoundFile(target, "w", SAMPLE_RATE, 1, "PCM_16") as copy:
                for samples in _mixed(to_mix, weights):
                    # opensmile would wrap +1.0 round to −32768. It truncates, so this does too.
                    scaled = np.clip(samples * FULL_SCALE, -FULL_SCALE, FULL_SCALE - 1)
                    copy.write(scaled.astype(np.int16))
                if not copy.frames:
                    raise InputError("It has a header but no samples.")
        except (av.FFmpegError, soundfile.LibsndfileError, OSError) as error:
            raise InputError("It cannot be decoded: it is damaged, or it is not audio.") from error
        return Original(max(weights), min(rates), has_short_header=file is not stored)


def read_span(
    source: Path, start: float, seconds: float, channels: tuple[int, ...] = ()
) -> tuple[np.ndarray, int]:
    """Return a span of a file that has been standardised before, and the file's own sample rate.

    The channels are mixed as for the standard copy. The samples may pass full scale.
    """
    with source.open("rb") as stored:
        file = short_headers.with_true_length(stored, source.stat().st_size)
        try:
            to_survey, to_mix = _blocks_twice(file)
            weights, rates = _survey(to_survey, np.inf, channels)
            pieces = []
            passed = 0
            for rate, block in to_mix:
                first = round(start * rate) - passed
                # The standard copy's length was rounded to its own samples.
                last = first + round((seconds + 1 / SAMPLE_RATE) * rate)
                pieces.append(block[max(0, first) : max(0, last)] @ weights[block.shape[1]])
                passed += len(block)
        except (av.FFmpegError, soundfile.LibsndfileError, OSError) as error:
            raise InputError("It cannot be decoded: it is damaged, or it is not audio.") from error
    if len(rates) != 1:
        raise InputError("It has no single sample rate.")
    return np.concatenate(pieces), rates.pop()


def _survey(
    blocks: Iterator[Block], most_seconds: float, channels: tuple[int, ...]
) -> tuple[Weights, set[int]]:
    """Check the samples. Return the weights that mix them and scale them to ±1, and their rates."""
    rates = set()
    seen: dict[int, ChannelSums] = {}
    seconds = 0.0
    peak = 0.0
    for rate, block in blocks:
        if (seconds := seconds + len(block) / rate) > most_seconds + 0.5 / SAMPLE_RATE:
            raise TooLongError(
                f"It is longer than the limit of {counted(most_seconds / 60, 'minute')}."
            )
        if not np.isfinite(block).all():
            raise InputError("It holds samples that are not numbers.")
        rates.add(rate)
        peak = max(peak, np.abs(block).max(initial=0))
        columns = _columns(channels, count := block.shape[1])
        seen.setdefault(count, ChannelSums(len(columns))).add(block[:, columns], rate)
    if not channels and any(sums.hold_different_voices for sums in seen.values()):
        raise ChannelError("Its channels hold different sounds, as with a speaker on each.")
    weights = {count: np.zeros(count) for count in seen}
    for count, sums in seen.items():
        weights[count][_columns(channels, count)] = sums.weights / _full_scale(peak)
    return weights, rates


def _columns(channels: tuple[int, ...], count: int) -> list[int]:
    """Return the columns to use. A mono file is taken for the channel that it was split from."""
    if not channels or count == 1:
        return list(range(count))
    if max(channels) > count:
        raise ChannelError(
            f"It has {counted(count, 'channel')}, so there is no channel {max(channels)}."
        )
    return [channel - 1 for channel in channels]


def _full_scale(peak: float) -> int:
    """Return the value that stands for full scale in samples with this peak.

    Scripts often save 16-bit values as floating point without dividing them.
    """
    if peak <= OVERSHOOT:
        return 1
    if INTEGER_PEAKS[0] <= peak <= INTEGER_PEAKS[1]:
        return FULL_SCALE
    raise InputError(
        f"Its samples reach {peak:,.0f} where full scale is 1, so its level is not known. "
        "Save it with samples between −1 and 1."
    )


def _mixed(blocks: Iterator[Block], weights: Weights) -> Iterator[np.ndarray]:
    """Yield the blocks mixed to one channel and resampled to 16 kHz."""
    for rate, run in groupby(blocks, lambda block: block[0]):
        resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1)
        for _, block in run:
            yield resampler.resample_chunk((block @ weights[block.shape[1]]).astype(np.float32))
        yield resampler.resample_chunk(np.empty(0, np.float32), last=True)


def _blocks_twice(file: BinaryIO) -> tuple[Iterator[Block], Iterator[Block]]:
    """Return two passes over a file's blocks, to be made one after the other.

    A long file is decoded for each, so that memory does not grow with its length.
    """
    blocks = _blocks(file)
    first = list(islice(blocks, KEPT_BLOCKS))
    return chain(first, blocks), iter(first) if len(first) < KEPT_BLOCKS else _blocks(file)


def _blocks(file: BinaryIO) -> Iterator[Block]:
    """Yield the first sound track in blocks of floats, and raise at the end if it is truncated."""
    file.seek(0)
    head = file.read(12)
    file.seek(0)
    if head.startswith(b"RIFX"):  # FFmpeg takes its big-endian samples for little-endian ones
        with soundfile.SoundFile(file) as sound:
            for block in sound.blocks(BLOCK, dtype="float32", always_2d=True):
                yield sound.samplerate, block
        return
    options = WAV_OPTIONS if head.endswith(b"WAVE") else OPTIONS
    with av.open(file, "r", options=options, metadata_errors="ignore") as container:
        if not container.streams.audio:
            raise InputError("It has no sound track.")
        seconds = 0.0
        runs = groupby(_frames(container), lambda f: (f.sample_rate, f.layout.name, f.format.name))
        for (rate, *_), frames in runs:
            to_float = av.AudioResampler("flt")
            for frame in chain.from_iterable(map(to_float.resample, _joined(frames))):
                seconds += frame.samples / rate
                yield rate, frame.to_ndarray().reshape(frame.samples, -1)
        truncation.check_length(file, container, seconds)


def _joined(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """Join frames of one format into frames of about `BLOCK` samples."""
    waiting = av.AudioFifo()
    for frame in frames:
        frame.pts = None  # the queue would refuse a gap in the timestamps
        waiting.write(frame)
        if block := waiting.read(BLOCK):
            yield block
    if rest := waiting.read():
        yield rest


def _frames(container: av.container.InputContainer) -> Iterator[av.AudioFrame]:
    """Yield the decoded frames, and raise if the sound is damaged.

    Bytes that are not audio are allowed at the end of MP3 and of plain samples, and tags are
    allowed between two joined MP3s.
    """
    stream = container.streams.audio[0]
    junk: av.InvalidDataError | None = None
    is_tag = False
    for packet in container.demux(stream):
        try:
            frames = stream.decode(packet)
        except av.InvalidDataError as error:
            if not stream.codec_context.name.startswith(("mp3", "pcm_")):
                raise
            junk = error
            is_tag = is_tag or any(tag in bytes(packet) for tag in MP3_TAGS)
            continue
        if frames and junk and not is_tag:
            raise junk
        junk = None
        is_tag = False
        yield from frames


def read(copy: Path | BinaryIO) -> np.ndarray:
    """Return the samples of a standardised copy, which run from −1 to just under 1."""
    return soundfile.read(copy, dtype="float32")[0]
