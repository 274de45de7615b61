"""The columns of a table that one formula needs. No row is left out."""

from pathlib import Path

import pandas as pd

from analysis.emotions import MODELLED_EMOTIONS
from analysis.errors import InputError
from analysis.mapping.formulas import FACTORS, Formula, factors_among
from analysis.mapping.levels import columns_of
from analysis.mapping.pool import GROUPS
from analysis.reading.limits import Limits
from analysis.reading.named_columns import (
    CODED_WITHIN,
    LARGEST_SCORE,
    column_names,
    opened,
    places_of,
    read_labels,
    read_values,
    refuse_gaps,
    refuse_respellings,
    require_columns,
)
from analysis.reading.numerals import MISSING, NUMBER
from analysis.reading.sheets import Sheet
from analysis.reading.values import person

LARGEST_NUMBER = 1e15
DEFAULT_LIMITS = Limits()
ALWAYS_LABELS = {*GROUPS, "culture", "sentence"}  # even where they are written as numbers


def read_scores(path: Path, limits: Limits = DEFAULT_LIMITS) -> pd.DataFrame:
    """For the paper's models, with its emotions and factors."""
    with opened(path, limits) as sheet:
        require_columns(sheet, (*GROUPS, *FACTORS))
        labels = _labels(sheet, GROUPS)
        if (strange := ~labels.emotion.isin(MODELLED_EMOTIONS)).any():
            row = strange.idxmax()
            raise InputError(
                f'Row {row}: emotion "{labels.emotion[row]}" is not modelled. Use '
                f"{', '.join(MODELLED_EMOTIONS)}."
            )
        return labels.join(read_values(sheet, FACTORS, LARGEST_SCORE)).reset_index(drop=True)


def read_columns(path: Path, formula: Formula, limits: Limits = DEFAULT_LIMITS) -> pd.DataFrame:
    """Under the formula's names: labels as text, and numbers as floats."""
    with opened(path, limits) as sheet:
        levels = [name for part in formula.varying for name in part.level.split(":")]
        predictors = list(dict.fromkeys(variable.column for variable in formula.variables))
        needed = [c for name in ("emotion", *levels, *predictors) for c in _sources(sheet, name)]
        require_columns(sheet, needed := list(dict.fromkeys(needed)))
        counted = [name for name in predictors if name in needed and _is_number(sheet, name)]
        factors = factors_among(counted)
        labels = _labels(sheet, [name for name in needed if name not in counted])
        others = read_values(sheet, [n for n in counted if n not in factors], LARGEST_NUMBER)
        values = read_values(sheet, factors, LARGEST_SCORE).join(others)
        if "language" in labels and "country" not in labels and places_of(sheet, "country"):
            labels = labels.join(read_labels(sheet, ["country"]))  # it tells varieties apart
        return labels.join(values).reset_index(drop=True)


def _field(sheet: Sheet, name: str) -> str:
    places = places_of(sheet, name)
    return column_names(sheet)[places[0]] if places else name


def _sources(sheet: Sheet, name: str) -> list[str]:
    """A table's own column goes before ours, and codes are within a corpus if it has that."""
    if not places_of(sheet, name):
        return [name] if name in CODED_WITHIN else columns_of(name)
    within = CODED_WITHIN.get(_field(sheet, name), [])
    return [*(other for other in within if places_of(sheet, other)), name]


def _is_number(sheet: Sheet, name: str) -> bool:
    """If most values look like numbers, so that a slip among them is reported as one."""
    cells = sheet.cells[places_of(sheet, name)[0]]
    looks = cells[~cells.str.lower().isin(MISSING)].str.fullmatch(NUMBER + r"[\d\s.,']*([eE].*)?")
    is_label = _field(sheet, name) in ALWAYS_LABELS
    return bool(factors_among([name]) or (not is_label and looks.mean() > 0.5))


def _labels(sheet: Sheet, names: list[str]) -> pd.DataFrame:
    labels = read_labels(sheet, names)
    refuse_gaps(pd.DataFrame({n: _is_gap(labels[n], _field(sheet, n)) for n in names}))
    for name in names:
        if name != (field := _field(sheet, name)) and field in CODED_WITHIN and "corpus" in labels:
            labels[name] = labels.corpus + "/" + labels[name]
    refuse_respellings(labels, names)
    return labels


def _is_gap(labels: pd.Series, field: str) -> pd.Series:
    """R writes a gap as NA, which is also Namibia and somebody's initials."""
    if field == "speaker":
        return labels.map(person) == ""
    return labels.isin([""] if field in {"corpus", "country"} else ["", "NA", "N/A", "#N/A", "NaN"])
