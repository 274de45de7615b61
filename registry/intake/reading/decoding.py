"""Decode and extract one file within the limits, in a child process."""

from pathlib import Path

import numpy as np
from django.conf import settings

from analysis.clips import Clip, Cut, make_clips
from analysis.errors import InputError
from analysis.features import egemaps
from analysis.isolation import CrashError, isolated


def decode(source: Path, folder: Path, cut: Cut) -> list[Clip]:
    limits = settings.MAX_RECORDING_SECONDS, settings.MAX_UNCUT_SECONDS
    try:
        return isolated(make_clips, source, folder, cut, *limits, seconds=settings.DECODER_SECONDS)
    except InputError as error:
        return [Clip(error=str(error), has_crashed=isinstance(error, CrashError))]


def extract(copy: bytes) -> np.ndarray:
    """A clip that crashes or hangs the extractor gets no features, and the rest goes on."""
    try:
        return isolated(egemaps.extract, copy, seconds=settings.DECODER_SECONDS)
    except InputError:
        return np.full(len(egemaps.names()), np.nan)
