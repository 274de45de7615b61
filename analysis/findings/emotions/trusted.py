"""Keep a formula from using a measure that a corpus's recordings make meaningless.

A model of the level of normalised clips would converge, and say that anger is quiet.
"""

from collections.abc import Iterable

import pandas as pd

from analysis.base.errors import UnfittableError
from analysis.corpus.emotions import MODELLED_EMOTIONS
from analysis.features import signal
from analysis.features.measures import FEATURES, MEASURES, measures_of
from analysis.findings.emotions.profiles import audit_of
from analysis.findings.emotions.results import ruled_out
from analysis.models.formulas import Formula
from analysis.models.tables import read_columns
from analysis.reading.limits import ReadingLimits
from analysis.reading.sheets.numerals import read_numbers
from analysis.reading.sheets.reader import Sheet
from analysis.reading.tables.named_columns import TableSource, opened, places_of, read_labels


def read_trusted_columns(
    source: TableSource, formula: Formula, limits: ReadingLimits, *, only_rated: bool = False
) -> pd.DataFrame:
    """Do as `read_columns`, and refuse a measure that the audit of a corpus rules out."""
    with opened(source, limits) as sheet:
        table = read_columns(sheet, formula, limits, only_rated=only_rated)
        if names := [name for name in table.attrs["units"] if name.lower() in MEASURES]:
            rows = read_labels(sheet, ["corpus", "speaker", "emotion"])
            signals = signal.from_columns(_numbers(sheet, signal.COLUMNS.values()))
            refuse_untrusted(names, rows, _numbers(sheet, FEATURES), signals)
    return table


def _numbers(sheet: Sheet, names: Iterable[str]) -> pd.DataFrame:
    """Read these columns as numbers. One that the sheet lacks is empty."""
    places = {name: places_of(sheet, name) for name in names}
    present = {name: own[0] for name, own in places.items() if own}
    numbers = read_numbers(sheet, list(present.values())).set_axis(list(present), axis=1)
    return numbers.reindex(index=sheet.cells.index, columns=list(places))


def refuse_untrusted(
    names: Iterable[str], rows: pd.DataFrame, features: pd.DataFrame, signals: pd.DataFrame
) -> None:
    """Audit each corpus among these recordings, and refuse the measures that it rules out."""
    used = {name.lower() for name in names}
    for corpus, own in rows.groupby("corpus"):
        for note in audit_of(own, measures_of(own, features, signals), signals, MODELLED_EMOTIONS):
            if spoiled := used & ruled_out([note]):
                raise UnfittableError(_refusal(min(spoiled), str(corpus), note.message))


def _refusal(name: str, corpus: str, reason: str) -> str:
    said = f"The formula cannot use {name} for {corpus or 'these recordings'}. {reason}"
    if corpus:
        said += " Leave that corpus out."
    if feature := MEASURES[name].feature:
        said += f" To model the files as they are, write {feature} in place of {name}."
    return said
