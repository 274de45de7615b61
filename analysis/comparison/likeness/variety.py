"""Whether a corpus's voices express the emotions more alike than people do."""

import numpy as np
import scipy

from analysis.comparison.likeness.pairing import Pairing
from analysis.comparison.likeness.results import Variety
from analysis.comparison.within_speakers import as_cube
from analysis.stats.intervals import TAIL, Interval

FEWEST_VOICES = 3
MORE_ALIKE = 0.6  # the ratio of SDs below which its whole interval must lie


def variety(pairing: Pairing) -> Variety | None:
    """Set the spread of the voices that have every compared label against that of human speakers.

    The spread is of each voice's differences between the labels, over all labels and measures.
    """
    cells = as_cube(pairing.own.by_speaker[pairing.units.index], pairing.emotions)
    cells = cells[np.isfinite(cells).all(axis=(1, 2))]
    human = pairing.usual.covariance_of(pairing.expected.loc[pairing.emotions])
    if len(cells) < FEWEST_VOICES or human is None:
        return None
    centring = np.kron(pairing.against_average, np.diag(1 / pairing.units))
    human = centring @ human @ centring.T
    if np.trace(human) <= 0:
        return None
    own = (cells.reshape(len(cells), -1) @ centring.T).var(axis=0, ddof=1).sum()
    freedom = (len(cells) - 1) * np.trace(human) ** 2 / (human**2).sum()  # Satterthwaite's
    ratio = np.sqrt(own / np.trace(human))
    low, high = ratio * np.sqrt(freedom / scipy.special.chdtri(freedom, [TAIL, 1 - TAIL]))
    return Variety(
        ratio=Interval(mean=ratio, low=low, high=high),
        voices=len(cells),
        more_alike_than_people=high < MORE_ALIKE,
    )
