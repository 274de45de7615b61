"""A score table arranged for one model: rows sorted into cells that share all their groups."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.emotions import BASIC_EMOTIONS, MODELLED_EMOTIONS, PIVOT
from analysis.errors import UnfittableError
from analysis.mapping.models import FACTORS, MODELS, MappingModel


@dataclass(frozen=True)
class Level:
    name: str
    terms: int
    groups: tuple[str, ...]
    group_of_cell: np.ndarray


@dataclass(frozen=True)
class Design:
    model: MappingModel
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

    def produced(self, level: Level) -> np.ndarray:
        """Whether a group has recordings of an emotion: (group, emotion)."""
        found = np.zeros((len(level.groups), 1 + len(self.emotions)), bool)
        found[level.group_of_cell.repeat(np.diff(self.cell_starts)), self.outcomes] = True
        return found[:, 1:]


def groupings(scores: pd.DataFrame) -> pd.DataFrame:
    """Each row's group at every level. A speaker's code is unique within its corpus only."""
    return scores[["corpus", "sex", "country", "language"]].assign(
        culture=scores.country + "-" + scores.language,
        speaker=scores.corpus + "/" + scores.speaker,
        **{"global": "all"},
    )


def modelled_emotions(labels: pd.Series) -> tuple[str, ...]:
    """The emotions that get a predictor: those present, apart from the pivot."""
    present = set(labels)
    if unknown := sorted(present - set(MODELLED_EMOTIONS)):
        raise UnfittableError(
            f'The emotion "{unknown[0]}" is not modelled. Use {", ".join(MODELLED_EMOTIONS)}.'
        )
    if PIVOT not in present:
        raise UnfittableError(
            "There is no neutral recording, and the models measure every emotion against neutral."
        )
    if present == {PIVOT}:
        raise UnfittableError("All recordings are neutral, so there is nothing to tell apart.")
    return tuple(emotion for emotion in BASIC_EMOTIONS if emotion in present)


def arrange(scores: pd.DataFrame, model: MappingModel) -> Design:
    emotions = modelled_emotions(scores.emotion)
    groups = groupings(scores)
    coded = {name: pd.factorize(groups[name], sort=True) for name in model.terms_by_level}
    cells, cell_of_row, sizes = np.unique(
        np.column_stack([codes for codes, _ in coded.values()]),
        axis=0,
        return_inverse=True,
        return_counts=True,
    )
    order = np.argsort(cell_of_row, kind="stable")
    rows = scores.iloc[order]
    return Design(
        model=model,
        emotions=emotions,
        levels=tuple(
            Level(name, terms, tuple(coded[name][1]), group_of_cell)
            for (name, terms), group_of_cell in zip(
                model.terms_by_level.items(), cells.T, strict=True
            )
        ),
        predictors=np.column_stack([np.ones(len(rows)), rows[list(FACTORS)]]),
        outcomes=pd.Index((PIVOT, *emotions)).get_indexer(rows.emotion),
        cell_starts=np.concatenate([[0], sizes.cumsum()]),
        order=order,
    )


def twins(scores: pd.DataFrame) -> dict[str, str]:
    """The models that this pool makes identical to an earlier one, each with that one's name."""
    groups = groupings(scores)
    first: dict[tuple[tuple[int, bytes], ...], str] = {}
    names = {}
    for name, model in MODELS.items():
        splits = tuple(
            (terms, pd.factorize(groups[level])[0].tobytes())
            for level, terms in model.terms_by_level.items()
        )
        names[name] = first.setdefault(splits, name)
    return {name: original for name, original in names.items() if name != original}


def confounded_with_corpus(scores: pd.DataFrame) -> list[str]:
    """The levels that split the rows exactly as corpus does."""
    splits = groupings(scores).apply(lambda groups: pd.factorize(groups)[0])
    levels = ("country", "language", "culture", "sex", "speaker")
    return [level for level in levels if splits[level].equals(splits.corpus)]
