"""Measure two takes of one speaker, and the shift from the ordinary one to the other."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module

import numpy as np
import pandas as pd
import soundfile

from analysis.audio import decoding
from analysis.audio.clips import SILENT_PEAK
from analysis.base.errors import InputError
from analysis.features import egemaps, signal
from analysis.features.measures import measures_of
from analysis.findings.emotions.audit import CAPS_LEVEL, NARROW

PEAK = 0.9  # of full scale
NO_VOICE = "There is no voice in it. Speak up, or come closer to the microphone."


@dataclass(frozen=True)
class Fault:
    """A fault of recording, with the measures that it makes meaningless."""

    message: str
    discredits: tuple[str, ...]


FAULTS = {
    "clipped": Fault(
        "A clip is overloaded, so level and voice quality are left out. Lower the gain, or step "
        "back.",
        ("level", "alpha_ratio", "hnr"),
    ),
    "narrowband": Fault(
        f"A clip has nothing above {NARROW / 1000} kHz, as on a telephone, so voice quality is "
        "left out.",
        ("alpha_ratio", "hnr"),
    ),
}


@dataclass(frozen=True)
class Measured:
    """The measures of a take, or their shifts between two, with the names of any `FAULTS`."""

    values: dict[str, float]
    faults: list[str]


def load_libraries() -> None:
    """Load what `measure_take` needs, which takes far longer than the measuring itself."""
    import_module("opensmile")
    signal.measure(np.zeros(decoding.SAMPLE_RATE))


def measure_take(copy: bytes) -> Measured:
    """Measure a standardised FLAC copy, or say in an `InputError` why that cannot be done.

    opensmile takes a soft voice for silence, which changes pitch and voice quality. So it gets each
    take at the same peak, and the gain changes nothing but the level.
    """
    samples = decoding.read(io.BytesIO(copy))
    if (peak := float(np.abs(samples).max(initial=0))) < SILENT_PEAK:
        raise InputError(NO_VOICE)
    gain = PEAK / peak
    soundfile.write(scaled := io.BytesIO(), samples * gain, decoding.SAMPLE_RATE, format="FLAC")
    features = pd.DataFrame([egemaps.extract(scaled.getvalue())], columns=egemaps.names())
    if features.isna().any(axis=None):
        raise InputError("It is too short to be measured. Say a whole sentence.")
    if egemaps.is_unvoiced(features).any():
        raise InputError(NO_VOICE)
    recorded = pd.DataFrame([signal.extract(copy)], columns=signal.names())
    values = measures_of(features, features, recorded).iloc[0].to_dict()
    values["level"] -= 20 * float(np.log10(gain))
    has_fault = {
        "clipped": recorded.clipped[0] >= CAPS_LEVEL,
        "narrowband": recorded.bandwidth[0] < NARROW,
    }
    return Measured(values, [name for name in FAULTS if has_fault[name]])


def shift_between(ordinary: Measured, other: Measured) -> Measured:
    """Return the shift in each measure that both takes have, and that no fault discredits."""
    faults = [name for name in FAULTS if name in {*ordinary.faults, *other.faults}]
    shifts = {
        name: other.values[name] - value
        for name, value in ordinary.values.items()
        if name in other.values and name not in discredited(faults)
    }
    return Measured(shifts, faults)


def discredited(faults: Iterable[str]) -> set[str]:
    return {measure for name in faults for measure in FAULTS[name].discredits}
