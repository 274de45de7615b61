"""A score table arranged for one model: rows sorted into cells that share all their groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.emotions import MODELLED_EMOTIONS
from analysis.errors import UnfittableError
from analysis.mapping.formulas import FACTORS, Formula
from analysis.mapping.levels import GROUPINGS, groupings
from analysis.mapping.specification import Specification


@dataclass(frozen=True)
class Level:
    name: str
    terms: int
    groups: tuple[str, ...]
    group_of_cell: np.ndarray


@dataclass(frozen=True)
class Design:
    pivot: str
    emotions: tuple[str, ...]  # without the pivot
    levels: tuple[Level, ...]  # the global level comes first
    predictors: np.ndarray  # (row, term), with ones for the intercept
    outcomes: np.ndarray  # (row,): 0 for the pivot, else 1 + the place in `emotions`
    cell_starts: np.ndarray  # (cell + 1,)
    order: np.ndarray  # (row,): each row's place in the score table

    @property
    def cells(self) -> int:
        return len(self.cell_starts) - 1

    def rows_by_cell(self) -> Iterator[slice]:
        return map(slice, self.cell_starts[:-1], self.cell_starts[1:])

    def level(self, name: str) -> Level:
        return next(level for level in self.levels if level.name == name)

    def produced(self, level: Level, *, with_pivot: bool = False) -> np.ndarray:
        """Whether a group has recordings of an emotion, and of the pivot: (group, emotion)."""
        found = np.zeros((len(level.groups), 1 + len(self.emotions)), bool)
        found[level.group_of_cell.repeat(np.diff(self.cell_starts)), self.outcomes] = True
        return found[:, 1:] & found[:, :1] if with_pivot else found[:, 1:]


def present_emotions(labels: pd.Series, outcomes: Sequence[str]) -> tuple[str, ...]:
    """Those that get a predictor: the ones among the labels, apart from the pivot."""
    (pivot, *others), present = outcomes, set(labels)
    if unknown := sorted(present - set(outcomes)):
        raise UnfittableError(
            f'The emotion "{unknown[0]}" is not modelled. Use {", ".join(outcomes)}.'
        )
    if pivot not in present:
        raise UnfittableError(
            f"There is no {pivot} recording, and the models measure every emotion against {pivot}."
        )
    if present == {pivot}:
        raise UnfittableError(f"All recordings are {pivot}, so there is nothing to tell apart.")
    return tuple(emotion for emotion in others if emotion in present)


def arrange(
    scores: pd.DataFrame, formula: Formula, outcomes: Sequence[str] = MODELLED_EMOTIONS
) -> Design:
    """`outcomes` begin with the pivot."""
    emotions = present_emotions(scores.emotion, outcomes)
    groups = groupings(scores)
    coded = {name: pd.factorize(groups[name], sort=True) for name in formula.terms_by_level}
    cells, cell_of_row, sizes = np.unique(
        np.column_stack([codes for codes, _ in coded.values()]),
        axis=0,
        return_inverse=True,
        return_counts=True,
    )
    order = np.argsort(cell_of_row, kind="stable")
    rows = scores.iloc[order]
    return Design(
        pivot=outcomes[0],
        emotions=emotions,
        levels=tuple(
            Level(name, terms, tuple(coded[name][1]), group_of_cell)
            for (name, terms), group_of_cell in zip(
                formula.terms_by_level.items(), cells.T, strict=True
            )
        ),
        predictors=np.column_stack([np.ones(len(rows)), rows[list(FACTORS)]]),
        outcomes=pd.Index((outcomes[0], *emotions)).get_indexer(rows.emotion),
        cell_starts=np.concatenate([[0], sizes.cumsum()]),
        order=order,
    )


def twins(rows: pd.DataFrame, specification: Specification) -> dict[str, str]:
    """The models that this pool makes identical to an earlier one, each with that one's name."""
    groups = groupings(rows)
    first: dict[tuple[tuple[int, bytes], ...], str] = {}
    names = {}
    for name, formula in specification.formulas.items():
        splits = tuple(
            (terms, pd.factorize(groups[level])[0].tobytes())
            for level, terms in formula.terms_by_level.items()
        )
        names[name] = first.setdefault(splits, name)
    # These are fitted in any case, since their quantities name their own levels.
    fitted = {specification.reliability, specification.generalisability}
    return {name: original for name, original in names.items() if name not in {original, *fitted}}


def confounded_with_corpus(rows: pd.DataFrame) -> list[str]:
    """The levels that split the rows exactly as corpus does."""
    splits = groupings(rows)[list(GROUPINGS)].apply(lambda groups: pd.factorize(groups)[0])
    return [level for level in splits.drop(columns="corpus") if splits[level].equals(splits.corpus)]
