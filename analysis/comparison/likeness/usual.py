"""How emotions usually sound: the other corpora's profiles, and how their speakers vary."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd
import scipy

from analysis.base.errors import UnfittableError
from analysis.base.values import Table
from analysis.base.wording import spelled
from analysis.corpus.emotions import in_order
from analysis.features.measures import MEASURES
from analysis.findings.emotions.covariation import key
from analysis.findings.emotions.results import Profile
from analysis.stats.intervals import Interval

FEWEST_CORPORA = 3
MOST_SPEAKERS = 30  # that one corpus counts for among human speakers
LEAST_UNIT = 0.25  # as a share of a measure's usual shifts, in case the corpora hardly differ


@dataclass(frozen=True)
class Speakers:
    """The distribution of one figure among human speakers: a normal one for each corpus."""

    centres: np.ndarray
    counts: np.ndarray
    sd: float

    def percentile(self, value: float) -> float:
        """Return the percentage of speakers who lie below the value."""
        below = scipy.special.ndtr((value - self.centres) / self.sd)
        return 100 * float(np.average(below, weights=self.counts))

    @property
    def middle(self) -> Interval:
        """The median, and the range in which 90% of speakers lie."""
        grid = np.linspace(self.centres.min() - 4 * self.sd, self.centres.max() + 4 * self.sd, 400)
        below = (
            scipy.special.ndtr((grid[:, None] - self.centres) / self.sd)
            @ self.counts
            / self.counts.sum()
        )
        low, median, high = np.interp([0.05, 0.5, 0.95], below, grid)
        return Interval(mean=median, low=low, high=high)


@dataclass(frozen=True)
class Usual:
    """What a corpus is compared with. Every table has emotions as rows and measures as columns."""

    profiles: Sequence[Profile]  # of the other corpora
    pivot: str
    covariation: Table | None

    @cached_property
    def corpora(self) -> dict[str, pd.DataFrame]:
        """Each corpus's shifts from the pivot, by slug."""
        emotions = in_order([self.pivot, *self._rows.emotion])
        corpora = {}
        for slug, own in self._rows.groupby("corpus"):
            shifts = own.pivot(index="emotion", columns="measure", values="mean")
            shifts.loc[self.pivot] = 0
            corpora[str(slug)] = shifts.reindex(index=emotions, columns=list(MEASURES))
        return corpora

    @cached_property
    def shifts(self) -> pd.DataFrame:
        """The median of the corpora's shifts, where enough of them have one."""
        if len(self.corpora) < FEWEST_CORPORA:
            raise UnfittableError(
                f"It takes a release with the profiles of {spelled(FEWEST_CORPORA)} other corpora "
                "to say how emotions usually sound."
            )
        by_emotion = pd.concat(self.corpora.values()).groupby(level=0, sort=False)
        medians = by_emotion.median().where(by_emotion.count() >= FEWEST_CORPORA)
        medians = medians.loc[:, medians.count() > 1]
        return medians.dropna(thresh=max(medians.shape[1] // 2, 1)).dropna(axis=1)

    @cached_property
    def units(self) -> pd.Series:
        """How much corpora differ in each measure. Divided by that, the measures can be added."""
        corpora = [own.reindex_like(self.shifts) for own in self.corpora.values()]
        misses = [centred(own - self.shifts) for own in corpora]
        between = pd.concat([(miss**2).mean() for miss in misses], axis=1).median(axis=1) ** 0.5
        return between.clip(lower=LEAST_UNIT * self.shifts.std(ddof=0))

    def knows(self, emotions: Sequence[str], measure: str) -> bool:
        """Return whether enough corpora show how these emotions usually sound in the measure."""
        if len(self.corpora) < FEWEST_CORPORA:
            return False
        return measure in self.shifts and set(emotions) <= set(self.shifts.index)

    def among_speakers(self, weights: pd.DataFrame) -> Speakers | None:
        """Return how a weighted sum of shifts is distributed, if the release can tell.

        Each measure's weights must add up to zero. A corpus takes part if it has the shifts that
        carry half of the weight, and stands in for the others with the usual ones.
        """
        if (covariance := self.covariance_of(weights)) is None:
            return None
        flat = weights.to_numpy().ravel()
        places = self._places(weights)
        is_shift = np.repeat(weights.index != self.pivot, weights.shape[1])
        importance = is_shift * (flat * np.resize(self.units, self.shifts.size)[places]) ** 2
        own = self._by_corpus[:, places]
        takes_part = np.isfinite(own) @ importance >= importance.sum() / 2
        if (variance := flat @ covariance @ flat) <= 0 or takes_part.sum() < FEWEST_CORPORA:
            return None
        centres = np.where(np.isnan(own), self.shifts.to_numpy().ravel()[places], own) @ flat
        return Speakers(centres[takes_part], self._speakers[takes_part], float(np.sqrt(variance)))

    def covariance_of(self, cells: pd.DataFrame) -> np.ndarray | None:
        """Return the speakers' covariance for a table's cells, row by row. The pivot's is zero."""
        places = self._places(cells)
        return None if self._covariance is None else self._covariance[np.ix_(places, places)]

    def _places(self, cells: pd.DataFrame) -> list[int]:
        """Return where a table's cells stand among those of `shifts`, both read row by row."""
        return [self._keys[key(*cell)] for cell in product(cells.index, cells.columns)]

    @cached_property
    def _keys(self) -> dict[str, int]:
        cells = product(self.shifts.index, self.shifts.columns)
        return {key(*cell): place for place, cell in enumerate(cells)}

    @cached_property
    def _rows(self) -> pd.DataFrame:
        return pd.DataFrame(map(dict, self.profiles), columns=list(Profile.model_fields))

    @cached_property
    def _speakers(self) -> np.ndarray:
        return self._rows.groupby("corpus").speakers.max().clip(upper=MOST_SPEAKERS).to_numpy()

    @cached_property
    def _covariance(self) -> np.ndarray | None:
        if not self.covariation:
            return None
        keys = list(self._keys)
        return self.covariation.frame.reindex(index=keys, columns=keys, fill_value=0).to_numpy()

    @cached_property
    def _by_corpus(self) -> np.ndarray:
        """A row for each corpus, with its own value for each cell of `shifts`."""
        corpora = self.corpora.values()
        return np.array([own.reindex_like(self.shifts).to_numpy().ravel() for own in corpora])


def centred(table: pd.DataFrame) -> pd.DataFrame:
    """Return each emotion's distance from the average of the table's emotions."""
    return table - table.mean()
