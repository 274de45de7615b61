"""Guess an emotion from the shift between two takes of one speaker, the first of them ordinary.

The pivot is an answer like the others, and means that nothing changed.
`docs/explanation/predictions.md` has the method.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy
from pydantic import Field

from analysis.base.values import Value
from analysis.features.measures import MEASURES
from analysis.findings.emotions.shift_model import Likelihoods, Moments, ShiftDistribution
from analysis.stats.calibration import is_clear
from analysis.stats.intervals import Interval, of_mean

# Level is left out: two clips do not show whether the gain or the distance changed between them.
CUES = [name for name in MEASURES if name != "level"]
FEWEST_CORPORA = 3  # so that two remain to differ when one is left out
FEWEST_PAIRS = 4  # of one emotion in one corpus
MOST_PAIRS = 300
RAREST = 0.01  # a shift is strange if it lies in a smaller tail of every emotion's shifts


class Guess(Value):
    """What a guesser makes of one pair of takes."""

    probabilities: dict[str, Interval]  # with the likeliest first
    answer: str | None  # None if it cannot tell
    is_strange: bool  # the shift is unlike those of every emotion, so there is no answer


class TrackRecord(Value):
    """How guesses fared with each corpus left out in turn. Every emotion counts equally."""

    corpora: int
    pairs: int
    recall: Interval = Field(description="How often the likeliest is right, over corpora.")
    answered: float = Field(description="The share of pairs for which it gave an answer.")
    confidence: float | None = Field(description="The mean probability of those answers.")
    accuracy: float | None = Field(description="The share of those answers that were right.")


class Guesser(Value):
    """A rule for guessing, and its record. It holds no figure of any one corpus or speaker."""

    measures: list[str]
    distributions: dict[str, ShiftDistribution]  # by emotion, beginning with the pivot
    sharpness: float  # chosen so that the probabilities hold in corpora that were left out
    record: TrackRecord

    def guess(self, shifts: Mapping[str, float]) -> Guess | None:
        """Return the guess for these shifts by measure, or None if it can use none of them."""
        values = np.array([[shifts.get(name, np.nan) for name in self.measures]])
        if np.isnan(values).all():
            return None
        likelihoods = Likelihoods.of(self.distributions, values)
        [means] = likelihoods.probabilities(self.sharpness)
        [lows], [highs] = likelihoods.intervals(self.sharpness)
        emotions = list(self.distributions)
        probabilities = {
            emotions[at]: Interval(mean=means[at], low=lows[at], high=highs[at])
            for at in np.argsort(-means, kind="stable")
        }
        [is_answered] = _is_answered(likelihoods, self.sharpness)
        return Guess(
            probabilities=probabilities,
            answer=emotions[means.argmax()] if is_answered else None,
            is_strange=_is_strange(likelihoods)[0],
        )


def _is_strange(likelihoods: Likelihoods) -> np.ndarray:
    return likelihoods.tails.max(axis=1) < RAREST


def _is_answered(likelihoods: Likelihoods, sharpness: float) -> np.ndarray:
    means = likelihoods.probabilities(sharpness)
    return is_clear(means, *likelihoods.intervals(sharpness)) & ~_is_strange(likelihoods)


def learn(table: pd.DataFrame, outcomes: Sequence[str], seed: int) -> Guesser | None:
    """Return a guesser, or None unless three corpora have the pivot and the same other emotion.

    `table` has each recording's `corpus`, `speaker`, `emotion` and measures, with NaN for a measure
    that cannot be trusted. `outcomes` begins with the pivot.
    """
    pairs = draw_pairs(table, outcomes, seed)
    corpora = pairs.groupby("emotion").corpus.nunique()
    emotions = [name for name in outcomes if corpora.get(name, 0) >= FEWEST_CORPORA]
    if len(emotions) < 2 or emotions[0] != outcomes[0]:
        return None
    pairs = pairs[pairs.emotion.isin(emotions)]
    is_measured = pairs.groupby(["emotion", "corpus"])[CUES].count() >= FEWEST_PAIRS
    fewest = is_measured.groupby("emotion").sum().min()
    if not (measures := [name for name in CUES if fewest[name] >= FEWEST_CORPORA]):
        return None
    pairs = pairs.dropna(subset=measures, how="all")
    shifts = pairs[measures].to_numpy()
    moments: dict[str, dict[str, Moments]] = {emotion: {} for emotion in emotions}
    for (emotion, corpus), rows in pairs.groupby(["emotion", "corpus"]).indices.items():
        moments[emotion][corpus] = Moments.of(shifts[rows])
    truth = pd.Index(emotions).get_indexer(pairs.emotion)
    weights = equal_weights(pairs)
    tests = [
        LeftOut(Likelihoods.of(_pool(moments, corpus), shifts[rows]), truth[rows], weights[rows])
        for corpus, rows in pairs.groupby("corpus").indices.items()
    ]
    return Guesser(
        measures=measures,
        distributions=_pool(moments),
        sharpness=_best_sharpness(tests),
        record=_track_record(tests),
    )


def draw_pairs(table: pd.DataFrame, outcomes: Sequence[str], seed: int) -> pd.DataFrame:
    """Set takes against one other take of the pivot each, by the same speaker and drawn at random.

    Return the `corpus`, `emotion` and shifts of up to `MOST_PAIRS` for each corpus and emotion.
    """
    random = np.random.default_rng(seed)
    takes = table[table.emotion.isin(outcomes) & (table.speaker != "")]
    takes = takes.reindex(columns=["corpus", "speaker", "emotion", *CUES])
    takes = takes.dropna(subset=CUES, how="all").sample(frac=1, random_state=random)
    is_pivot = (takes.emotion == outcomes[0]).to_numpy()
    partners = np.full(len(takes), -1)
    for rows in takes.groupby(["corpus", "speaker"]).indices.values():
        ordinary = rows[is_pivot[rows]]
        if len(ordinary):
            partners[rows] = random.choice(ordinary, len(rows))
            partners[ordinary] = np.roll(ordinary, 1) if len(ordinary) > 1 else -1
    values = takes[CUES].to_numpy(float)
    shifts = dict(zip(CUES, (values - values[partners]).T, strict=True))
    pairs = takes[["corpus", "emotion"]].astype(str).assign(**shifts)[partners >= 0]
    cells = pairs.groupby(["corpus", "emotion"]).emotion
    return pairs[(cells.transform("size") >= FEWEST_PAIRS) & (cells.cumcount() < MOST_PAIRS)]


def equal_weights(pairs: pd.DataFrame) -> np.ndarray:
    """Return weights by which all emotions count equally, and so do the corpora of each."""
    in_corpus = pairs.groupby(["emotion", "corpus"]).emotion.transform("size")
    corpora = pairs.groupby("emotion").corpus.transform("nunique")
    return (1 / (in_corpus * corpora)).to_numpy(float)


def _pool(
    moments: Mapping[str, Mapping[str, Moments]], without: object = None
) -> dict[str, ShiftDistribution]:
    """Pool the moments, which go by emotion and then by corpus, perhaps without one corpus."""
    return {
        emotion: ShiftDistribution.of(
            [own for corpus, own in corpora.items() if corpus != without], is_pivot=at == 0
        )
        for at, (emotion, corpora) in enumerate(moments.items())
    }


@dataclass(frozen=True)
class LeftOut:
    """One corpus's pairs, scored by the distributions of the other corpora."""

    likelihoods: Likelihoods
    truth: np.ndarray  # the position of each pair's emotion
    weights: np.ndarray

    def log_loss(self, sharpness: float) -> float:
        probabilities = self.likelihoods.probabilities(sharpness)
        return float(-self.weights @ np.log(probabilities[np.arange(len(self.truth)), self.truth]))


def _best_sharpness(tests: Sequence[LeftOut]) -> float:
    """Return the sharpness that predicts best. It may only soften the model's probabilities."""
    best = scipy.optimize.minimize_scalar(
        lambda sharpness: sum(test.log_loss(sharpness) for test in tests),
        bounds=(0, 1),
        options={"xatol": 0.005},
    )
    return round(float(best.x), 2)


def _track_record(tests: Sequence[LeftOut]) -> TrackRecord:
    """Judge each corpus by a sharpness that was chosen on the others."""
    recalls = []
    parts = []
    for test in tests:
        sharpness = _best_sharpness([other for other in tests if other is not test])
        probabilities = test.likelihoods.probabilities(sharpness)
        is_right = probabilities.argmax(axis=1) == test.truth
        recalls.append(np.mean([is_right[test.truth == at].mean() for at in set(test.truth)]))
        is_answered = _is_answered(test.likelihoods, sharpness)
        parts.append([test.weights, is_answered, probabilities.max(axis=1), is_right])
    weights, answered, confidence, right = np.hstack(parts)
    of_answers = weights * answered
    return TrackRecord(
        corpora=len(tests),
        pairs=len(weights),
        recall=of_mean(recalls).within(0, 1),
        answered=np.average(answered, weights=weights),
        confidence=np.average(confidence, weights=of_answers) if answered.any() else None,
        accuracy=np.average(right, weights=of_answers) if answered.any() else None,
    )
