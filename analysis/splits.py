"""Seeded splits that never share a speaker."""

import hashlib

import numpy as np
import pandas as pd

SHARES = {"test": 0.2, "validation": 0.2, "train": 0.6}


def _uniform(*key: object) -> float:
    """From a hash, so that no library's change of generator can move a speaker."""
    return int.from_bytes(hashlib.sha256("\n".join(map(str, key)).encode()).digest()[:6]) / 2**48


def split_speakers(sexes: pd.Series, corpus: str, seed: int) -> pd.Series:
    """Each speaker's split, from their sexes by code. Each sex is divided in the same shares.

    It depends on this corpus alone, so what it is combined with changes nothing.
    """
    draws = pd.Series([_uniform(seed, corpus, code) for code in sexes.index], sexes.index, float)
    by_sex = draws.groupby(sexes)
    places = (by_sex.rank() - 1 + _uniform(seed, corpus)) / by_sex.transform("size")
    chosen = np.searchsorted(np.cumsum(list(SHARES.values()))[:-1], places, side="right")
    return pd.Series(np.array(list(SHARES))[chosen], sexes.index, "str")
