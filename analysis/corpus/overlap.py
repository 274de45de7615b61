"""The one rule for recordings that two corpora share."""

import numpy as np
import pandas as pd
import scipy

from analysis.factors.keys import factors_among

# In standard deviations per feature. No two recordings of different real corpora come this close.
SAME_RECORDING = 0.1
# Features that resampling and lossy coding hardly move. They pick the candidates.
STEADY = r"^(?:F0semi.*|loudness|mfcc\d|F1frequency)_sma3(?:nz)?_amean$|SoundLevel"
CANDIDATES = [1, 2, 3]  # the nearest, the second nearest and so on


def in_earlier_corpus(corpus: pd.Series, features: pd.DataFrame) -> pd.Series:
    """Return whether each recording is also in an earlier corpus, judged by its features.

    Checksums will not do, since a table and the audio that it was made from share none. Corpora
    count in the order in which they first appear. Factor scores are too few to tell a near copy
    from a neighbour, so they must be equal.
    """
    if features.empty:
        return pd.Series(False, features.index)
    rank, names = pd.factorize(corpus)
    spread = (features - features.groupby(rank).transform("mean")).std()
    values = (features / spread.where(spread > 0, 1)).to_numpy(np.float32)
    is_steady = features.columns.str.contains(STEADY)
    reach = 0 if factors_among(features) else SAME_RECORDING * np.sqrt(values.shape[1])
    coarse = values[:, is_steady] if is_steady.any() else values
    repeated = np.zeros(len(values), bool)
    for number in range(1, len(names)):
        earlier = np.flatnonzero(rank < number)
        later = np.flatnonzero(rank == number)
        _, nearest = scipy.spatial.KDTree(coarse[earlier]).query(
            coarse[later], CANDIDATES[: len(earlier)]
        )
        for near in earlier[nearest].T:
            repeated[later] |= np.linalg.norm(values[later] - values[near], axis=1) <= reach
    return pd.Series(repeated, features.index)
