"""The mean of each emotion within speakers, and an interval for any comparison between them.

It is the least-squares fit of speaker plus emotion to each speaker's means. So it needs no neutral,
and a speaker who lacks an emotion does not bias the others. With every emotion from every speaker,
the interval of a difference is the paired t interval, and for one voice it is Welch's.
"""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
import pandas as pd
import scipy

from analysis.base.errors import UnfittableError
from analysis.base.wording import spelled
from analysis.corpus.emotions import in_order
from analysis.findings.emotions.measured import linked_to_pivot
from analysis.stats.intervals import Interval, around

Over = Literal["speakers", "clips"]

MANY_SPEAKERS = 5  # with fewer, intervals are over clips and hold for those speakers alone
FEWEST_WITH_EMOTION = 3  # speakers, for an interval over speakers
TINY = 1e-12


@dataclass(frozen=True)
class EmotionMeans:
    """How far each emotion lies from the average of them all, in each measure."""

    means: pd.DataFrame  # (emotion, measure)
    covariance: np.ndarray  # of their errors, as (emotion, measure, emotion, measure)
    freedom: pd.Series  # the degrees of freedom of each emotion
    over: Over
    by_speaker: pd.DataFrame  # the measures' means, indexed by speaker and emotion
    clips: pd.Series  # how many stand behind each row of `by_speaker`

    @classmethod
    def of(cls, rows: pd.DataFrame, values: pd.DataFrame) -> Self:
        """Fit the `values` of the rows that `comparable` kept.

        A measure that some emotion lacks altogether is left out.
        """
        emotions = in_order(rows.emotion)
        grouped = values.loc[rows.index].groupby([rows.speaker, rows.emotion])
        clips = grouped.size()
        cells = as_cube(grouped.mean(), emotions)
        weights, is_estimable = _least_squares(np.isfinite(cells))
        measures = values.columns[is_estimable]
        cells = cells[..., is_estimable]
        weights = weights[..., is_estimable]
        means = np.einsum("sfem,sem->fm", weights, np.nan_to_num(cells))
        over = _unit_of_intervals(clips)
        if over == "speakers":
            covariance = _over_speakers(cells, means, weights)
            freedom = clips.groupby(level="emotion").size() - 1
        else:
            covariance = _over_clips(rows, values[measures], weights)
            freedom = (clips - 1).groupby(level="emotion").sum()
        frame = pd.DataFrame(means, emotions, measures)
        return cls(frame, covariance, freedom[emotions], over, grouped.mean()[measures], clips)

    @property
    def speakers(self) -> pd.Series:
        """The number of speakers who have each emotion."""
        return self.clips.groupby(level="emotion").size()

    def interval(self, weights: pd.DataFrame) -> Interval:
        """Return a weighted sum of the means. Each measure's weights must add up to zero."""
        filled = weights.reindex_like(self.means).fillna(0).to_numpy()
        variance = np.einsum("em,emfk,fk", filled, self.covariance, filled)
        mean = float((filled * self.means.to_numpy()).sum())
        return around(mean, np.sqrt(max(variance, 0)), self._freedom_of((filled**2).sum(axis=1)))

    def difference(self, emotion: str, others: list[str]) -> dict[str, Interval]:
        """Return how far an emotion lies above the average of the others, in each measure."""
        every = self.means.index
        weights = (every == emotion) - every.isin(others) / len(others)
        variances = np.einsum("e,emfm,f->m", weights, self.covariance, weights).clip(0)
        freedom = self._freedom_of(weights**2)
        means = weights @ self.means.to_numpy()
        return {
            measure: around(mean, np.sqrt(variance), freedom)
            for measure, mean, variance in zip(self.means, means, variances, strict=True)
        }

    def length(self, contrasts: pd.DataFrame, units: pd.Series) -> tuple[float, float]:
        """Return the length of some contrasts without their noise, and its p-value under no effect.

        `contrasts` has a row for each, with the emotions as columns. Each is taken of every measure
        in `units`, and divided by that measure's unit. The test is Box's approximate F.
        """
        of_emotions = contrasts.reindex(columns=self.means.index, fill_value=0).to_numpy()
        of_measures = np.diag((1 / units).reindex(self.means.columns, fill_value=0))
        both = np.kron(of_emotions, of_measures)
        squares = float(((both @ self.means.to_numpy().ravel()) ** 2).sum())
        covariance = both @ self.covariance.reshape(both.shape[1], -1) @ both.T
        noise = max(np.trace(covariance), TINY)
        directions = max(noise**2 / max((covariance**2).sum(), TINY**2), 1)
        freedom = directions * self._freedom_of((of_emotions**2).sum(axis=0))
        chance = float(scipy.special.fdtrc(directions, freedom, squares / noise))
        return float(np.sqrt(max(squares - noise, 0))), chance

    def _freedom_of(self, squared_weights: np.ndarray) -> float:
        """Combine the emotions' degrees of freedom. Emotions share speakers, but not clips."""
        freedom = self.freedom.to_numpy()
        shares = squared_weights / (freedom + 1) + TINY
        shares /= shares.sum()
        power = 1 if self.over == "speakers" else 2
        return float(1 / (shares**power / freedom).sum())


def comparable(rows: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, str]]:
    """Return the rows whose emotions can be compared within speakers, and why others cannot."""
    reasons: dict[str, str] = {}
    while True:
        linked = _largest_linked_set(rows)
        for emotion in set(rows.emotion) - set(linked.emotion):
            reasons[emotion] = "None of its speakers also has one of the other labels."
        if linked.empty:
            raise UnfittableError(
                "Emotions are compared within speakers, so a speaker with two labels is needed. "
                "One voice needs at least two clips of each."
            )
        if not (thin := _thin_emotions(linked.groupby(["speaker", "emotion"]).size())):
            return linked, reasons
        reasons |= thin
        rows = linked[~linked.emotion.isin(thin)]


def as_cube(by_speaker: pd.DataFrame, emotions: list[str]) -> np.ndarray:
    """Return a table by speaker and emotion as (speaker, emotion, measure), with NaN in gaps."""
    speakers = by_speaker.index.unique("speaker")
    filled = by_speaker.reindex(pd.MultiIndex.from_product([speakers, emotions]))
    return filled.to_numpy(float).reshape(len(speakers), len(emotions), -1)


def _largest_linked_set(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of the emotions that speakers link to the most widely shared one."""
    shared = rows[rows.groupby("speaker").emotion.transform("nunique") > 1]
    if shared.empty:
        return shared
    commonest = shared.groupby("emotion").speaker.nunique().idxmax()
    return linked_to_pivot(shared.assign(corpus=""), commonest)


def _unit_of_intervals(clips: pd.Series) -> Over:
    speakers = len(clips.index.unique("speaker"))
    has_repeats = speakers == 1 or clips.min() > 1
    return "clips" if speakers < MANY_SPEAKERS and has_repeats else "speakers"


def _thin_emotions(clips: pd.Series) -> dict[str, str]:
    """Return the emotions that have too few speakers or clips for an interval, with the reason."""
    if _unit_of_intervals(clips) == "clips":
        single = clips.index[clips == 1].unique("emotion")
        return dict.fromkeys(single, "It has only one clip.")
    needed = min(FEWEST_WITH_EMOTION, len(clips.index.unique("speaker")))
    return {
        emotion: f"Only {spelled(count)} of the speakers recorded it beside another label, and it "
        f"takes {spelled(needed)}."
        for emotion, count in clips.groupby(level="emotion").size().items()
        if count < needed
    }


def _least_squares(is_known: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the weight of each cell in each emotion's mean, and which measures have all means.

    The weights are (speaker, emotion of the mean, emotion of the cell, measure).
    """
    known = is_known.transpose(0, 2, 1).astype(float)  # (speaker, measure, emotion)
    count = known.shape[-1]
    shares = known / known.sum(axis=-1, keepdims=True).clip(1)
    centring = known[..., None] * (np.eye(count) - shares[..., None, :])
    information = centring.sum(axis=0)
    weights = np.linalg.pinv(information, 1e-9) @ centring
    return weights.transpose(0, 2, 3, 1), np.linalg.matrix_rank(information, 1e-9) == count - 1


def _over_speakers(cells: np.ndarray, means: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the covariance of the means from how far each speaker pulls them."""
    counts = np.isfinite(cells).sum(axis=0)
    misses = np.ma.masked_invalid(cells - means)
    misses = (misses - misses.mean(axis=1, keepdims=True)).filled(0)
    pulls = np.einsum("sfem,sem->sfm", weights, misses * np.sqrt(counts / (counts - 1).clip(1)))
    return np.tensordot(pulls, pulls, (0, 0))


def _over_clips(rows: pd.DataFrame, values: pd.DataFrame, weights: np.ndarray) -> np.ndarray:
    """Return the covariance of the means from how each speaker's clips of an emotion vary."""
    speakers = sorted(set(rows.speaker))
    emotions = in_order(rows.emotion)
    covariance = np.zeros(weights.shape[2:] * 2)
    for (speaker, emotion), own in values.loc[rows.index].groupby([rows.speaker, rows.emotion]):
        counts = own.count()
        misses = ((own - own.mean()) / np.sqrt((counts * (counts - 1)).clip(1))).fillna(0)
        weight = weights[speakers.index(speaker), :, emotions.index(emotion)]
        covariance += np.einsum("em,fk,mk->emfk", weight, weight, (misses.T @ misses).to_numpy())
    return covariance
