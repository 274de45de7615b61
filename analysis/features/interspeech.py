"""The 6,373 functionals of the INTERSPEECH 2013 challenge, by opensmile."""

import numpy as np

from analysis.features import egemaps

FEATURE_SET = "IS13"  # ComParE 2016 has the same names, and other values
EXTRACTOR = egemaps.EXTRACTOR


def names() -> list[str]:
    return egemaps.names(FEATURE_SET)


def extract(copy: bytes) -> np.ndarray:
    """One row, from a standardised FLAC copy."""
    return egemaps.extract(copy, FEATURE_SET)[None]
