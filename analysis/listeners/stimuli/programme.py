"""The choice of clips as an integer programme, which HiGHS solves.

Each clip is a variable that is 0 or 1. The solver's effort is limited by a count of nodes and never
by time, so a slow machine gives the same set as a fast one.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from analysis.listeners.stimuli.demands import Demands

MOST_NODES = 500
CLOSE_TO_BEST = 0.02  # the search ends with a set whose cost is within this share of the lowest
SAFETY = 0.999  # keeps the solver's rounding from carrying a difference past the tolerance


class Shares(Enum):
    """How several corpora share the clips, from the best way to the worst."""

    EVEN = auto()  # all give as nearly the same number as can be, and the same to each emotion
    ALIKE = auto()  # each gives the same number to each emotion
    FREE = auto()


class Solution(NamedTuple):
    """The chosen clips, or None. `is_certain` then says whether there is proof that none exist."""

    chosen: pd.Index | None
    is_certain: bool = True


@dataclass(frozen=True)
class Programme:
    """The demands on these clips. `scores` has the matched measures in standard deviations."""

    clips: pd.DataFrame
    scores: pd.DataFrame
    demands: Demands
    shares: Shares = Shares.FREE

    def cheapest(self, costs: pd.Series, kept: Collection[int] = ()) -> Solution:
        """Return the set of least cost that meets all demands, and has the `kept` clips."""
        is_kept = self.clips.index.isin(kept)
        model = _Model(np.where(is_kept, 0, costs[self.clips.index]), is_kept)
        return self._solve(model, self.demands.tolerance * SAFETY)

    def closest(self) -> Solution:
        """Return the set whose emotions are most alike, whatever the tolerance."""
        return self._solve(_Model(*np.zeros((2, len(self.clips)))), None)

    def _solve(self, model: "_Model", tolerance: float | None) -> Solution:
        self._count(model)
        self._limit_speakers(model)
        # The emotions' sums of each measure lie between a floor and that floor plus the width.
        number = self.demands.per_emotion
        if tolerance is None:
            width = model.add(0, np.inf, cost=1 / number)
        else:
            width = model.add(tolerance * number, tolerance * number)
        for name in sorted(self.scores):
            floor = model.add(-np.inf, np.inf)
            values = self.scores.loc[self.clips.index, name].to_numpy()
            for own in self._emotions:
                total = dict(zip(own, values[own], strict=True)) | {floor: -1}
                model.require(total, 0, np.inf)
                model.require(total | {width: -1}, -np.inf, 0)
        result = model.solve()
        if result.x is None:
            return Solution(None, is_certain=result.status == 2)
        return Solution(self.clips.index[result.x[: len(self.clips)] > 0.5])

    @property
    def _emotions(self) -> list[np.ndarray]:
        """The places of each emotion's clips."""
        return [np.flatnonzero(self.clips.emotion == e) for e in sorted(self.demands.emotions)]

    def _count(self, model: "_Model") -> None:
        number = self.demands.per_emotion
        for own in self._emotions:
            model.require(dict.fromkeys(own, 1), number, number)
        if self.demands.sex == "balanced":
            self._keep_alike(model, self.clips.sex == "female", number // 2, -(-number // 2))
        if self.shares is Shares.FREE:
            return
        families = self.clips.family.unique()
        even = (number // len(families), -(-number // len(families)))
        for family in families:
            bounds = even if self.shares is Shares.EVEN else (0, number)
            self._keep_alike(model, self.clips.family == family, *bounds)

    def _limit_speakers(self, model: "_Model") -> None:
        most = self.demands.per_speaker
        if self.demands.same_speakers:
            for person in self.clips.person.unique():
                self._keep_alike(model, self.clips.person == person, 0, most)
        elif self.demands.needs_speakers:
            groups = self.clips.groupby(["emotion", "person"]).indices.values()
            for own in sorted(groups, key=min):
                if len(own) > most:
                    model.require(dict.fromkeys(own, 1), 0, most)

    def _keep_alike(self, model: "_Model", marked: pd.Series, fewest: int, most: int) -> None:
        """Require the same number of marked clips in every emotion."""
        count = model.add(fewest, most, is_whole=True)
        places = np.flatnonzero(marked)
        emotions = self.clips.emotion.iloc[places].to_numpy()
        for emotion in sorted(self.demands.emotions):
            model.require(dict.fromkeys(places[emotions == emotion], 1) | {count: -1}, 0, 0)


class _Variable(NamedTuple):
    low: float
    high: float
    cost: float
    is_whole: bool


class _Model:
    """Variables and linear constraints, gathered for `scipy.optimize.milp`."""

    def __init__(self, costs: np.ndarray, is_kept: np.ndarray) -> None:
        clips = zip(is_kept, costs, strict=True)
        self.variables = [_Variable(low, 1, cost, is_whole=True) for low, cost in clips]
        self.entries: list[tuple[int, int, float]] = []  # constraint, variable and weight
        self.bounds: list[tuple[float, float]] = []

    def add(self, low: float, high: float, *, cost: float = 0, is_whole: bool = False) -> int:
        """Add a variable, and return its place."""
        self.variables.append(_Variable(low, high, cost, is_whole))
        return len(self.variables) - 1

    def require(self, weights: dict[int, float], low: float, high: float) -> None:
        """Require the weighted sum of some variables to lie from `low` to `high`."""
        self.entries += [(len(self.bounds), place, weight) for place, weight in weights.items()]
        self.bounds.append((low, high))

    def solve(self) -> "scipy.optimize.OptimizeResult":
        lows, highs, costs, is_whole = np.array(self.variables, float).T
        rows, columns, weights = zip(*self.entries, strict=True)
        shape = (len(self.bounds), len(self.variables))
        matrix = scipy.sparse.csr_array((weights, (rows, columns)), shape, float)
        return scipy.optimize.milp(
            costs,
            integrality=is_whole,
            bounds=scipy.optimize.Bounds(lows, highs),
            constraints=scipy.optimize.LinearConstraint(matrix, *np.array(self.bounds).T),
            options={"node_limit": MOST_NODES, "mip_rel_gap": CLOSE_TO_BEST},
        )
