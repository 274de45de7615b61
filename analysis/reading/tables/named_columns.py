"""Columns of a table of recordings, by their names, as labels or as numbers."""

import os
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from analysis.base.errors import InputError
from analysis.base.wording import quoted
from analysis.corpus.vocabulary import VOCABULARIES, fold
from analysis.factors.keys import factors_among
from analysis.reading.files.archives import UnpackingBudget
from analysis.reading.limits import ReadingLimits
from analysis.reading.sheets import columns
from analysis.reading.sheets.numerals import read_numbers
from analysis.reading.sheets.reader import Sheet, read_sheets

TableSource: TypeAlias = Path | str | pd.DataFrame
Readers = Mapping[str, Callable[[str], str | None]]

READERS: Readers = {field: vocabulary.read for field, vocabulary in VOCABULARIES.items()}
LARGEST_SCORE = 1000
LARGEST_NUMBER = 1e15
CODED_WITHIN = {"speaker": ["corpus"], "sentence": ["corpus"]}


@contextmanager
def opened(source: TableSource | Sheet, limits: ReadingLimits) -> Iterator[Sheet]:
    """Open a file or a data frame as a sheet. A refusal within the block names the file."""
    if isinstance(source, Sheet | pd.DataFrame):
        yield source if isinstance(source, Sheet) else as_sheet(source)
        return
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"Give a data frame or the path of a table, not a {type(source).__name__}."
        )
    path = Path(source)
    UnpackingBudget(limits).spend(path.name, path.stat().st_size, loose=True)
    try:
        yield read_sheets(path.name, path.read_bytes(), limits)[0]
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def as_sheet(table: pd.DataFrame) -> Sheet:
    """Return a data frame as a sheet, so that it is read like a file. Its rows count from 0."""
    return Sheet.of("table", table)


def column_names(sheet: Sheet) -> list[str]:
    """Return the field that each header names, or else the header without case or separators."""
    return _column_names(tuple(sheet.headers))


@lru_cache(4)  # each column that is looked up needs them all
def _column_names(headers: tuple[str, ...]) -> list[str]:
    matched = zip(columns.match_columns(list(headers), {}), headers, strict=True)
    return [name or columns.squeeze(header) for name, header in matched]


def places_of(sheet: Sheet, name: str) -> list[int]:
    """Return the columns that match `name`, by field or else by header. An exact spelling wins."""
    squeezed = [*map(columns.squeeze, sheet.headers)]
    for known in (column_names(sheet), squeezed):
        if found := [place for place, one in enumerate(known) if one == columns.squeeze(name)]:
            is_field = name in columns.FIELDS
            return [p for p in found if sheet.headers[p] == name and not is_field] or found
    return []


def require_columns(sheet: Sheet, names: Sequence[str]) -> None:
    """Refuse a sheet that has no rows, or not exactly one column for each name."""
    if odd := [name for name in names if len(places_of(sheet, name)) != 1]:
        raise InputError(
            f"It needs exactly one column each for {quoted(odd, 13)}. "
            f"It has {quoted(sheet.headers, 20)}."
        )
    if not len(sheet.cells):
        raise InputError("It has no rows.")


def field_of(sheet: Sheet, name: str) -> str:
    """Return the field that the named column holds, or the name if another column holds it too."""
    places = places_of(sheet, name)
    known = column_names(sheet)
    return known[places[0]] if places and known.count(known[places[0]]) == 1 else name


def read_labels(sheet: Sheet, names: Sequence[str], readers: Readers = READERS) -> pd.DataFrame:
    """Read columns as labels, in the spelling of our vocabularies. A missing column is empty."""
    labels = pd.DataFrame(index=sheet.cells.index)
    for name in names:
        places = places_of(sheet, name)
        labels[name] = sheet.cells[places[0]] if places else ""
        if read := readers.get(field_of(sheet, name)):
            # A value only names a group here, so one that is not known may stand as it is.
            meanings = {text: read(text) for text in labels[name].unique()}
            labels[name] = labels[name].map(
                {k: k.lower() if v is None else v for k, v in meanings.items()}
            )
    return labels


def read_marks(sheet: Sheet, name: str) -> pd.Series:
    """Return whether each row says yes in a column such as `synthetic`, which may be missing."""
    return read_labels(sheet, [name])[name].str.lower().isin(["true", "yes", "y", "1", "1.0"])


def declared_order(sheet: Sheet, name: str, labels: pd.Series) -> list[str]:
    """Return the `labels` read from a column in the order that the table declares, if it does."""
    places = places_of(sheet, name)
    order = sheet.orders.get(sheet.headers[places[0]]) if places else None
    if not order:
        return []
    ranks = (
        sheet.cells[places[0]].str.strip().map({kind.strip(): at for at, kind in enumerate(order)})
    )
    return list(ranks.groupby(labels).min().sort_values(kind="stable").index)


def refuse_respellings(labels: pd.DataFrame, names: Sequence[str]) -> None:
    """Refuse two labels that differ only in spelling, since they would make two groups of one."""
    for name in names:
        codes = labels.filter([*CODED_WITHIN.get(name, ()), name]).drop_duplicates()
        folded = codes.map(fold if name in {"corpus", "speaker"} else _without_case)
        if (alike := folded.duplicated() & (folded[name] != "")).any():
            row = alike.idxmax()
            raise InputError(
                f'Row {row}: {name} "{codes[name][row]}" is spelled another way further up.'
            )


def _without_case(text: str) -> str:
    """Normalise case and spaces. Unlike `fold`, keep A+ apart from A−, and −1 from 1."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().rstrip(".").split())


def read_values(sheet: Sheet, names: Sequence[str]) -> pd.DataFrame:
    """Read columns as numbers, and refuse one that is missing or absurdly large."""
    places = [places_of(sheet, name)[0] for name in names]
    values = read_numbers(sheet, places).set_axis(list(names), axis=1)
    largest = [LARGEST_SCORE if factors_among([name]) else LARGEST_NUMBER for name in names]
    refuse_gaps(~(np.abs(values) <= largest))
    return values


def refuse_gaps(faults: pd.DataFrame) -> None:
    """Raise an error that names the first cell which is marked in `faults`, if there is one."""
    if (faulty := faults.any(axis=1)).any():
        row = faulty.idxmax()
        name = faults.loc[row].idxmax()
        count = faults[name].sum()
        others = f", as in {count - 1:,} more. No row is left out unasked" if count > 1 else ""
        raise InputError(f"Row {row}: {name} is missing or out of range{others}.")
