"""Keep a formula from using a measure that a corpus's recordings make meaningless.

A model of the level of normalised clips would converge, and say that anger is quiet.
"""

from collections.abc import Iterable

import pandas as pd

from analysis.base.errors import UnfittableError
from analysis.base.wording import listed
from analysis.corpus.emotions import MODELLED_EMOTIONS
from analysis.features import signal
from analysis.features.measures import FEATURES, MEASURES, measures_of
from analysis.findings.emotions.profiles import audit_of
from analysis.findings.emotions.results import Note, ruled_out
from analysis.findings.verdicts.gain import FOLLOWING_GAIN
from analysis.models.formulas import Formula
from analysis.models.tables import read_columns
from analysis.reading.limits import ReadingLimits
from analysis.reading.sheets.columns import squeeze
from analysis.reading.sheets.numerals import read_numbers
from analysis.reading.sheets.reader import Sheet
from analysis.reading.tables.named_columns import TableSource, opened, places_of, read_labels

CorpusNote = tuple[str, Note]  # the corpus's name is empty if the table has none


def read_trusted_columns(
    source: TableSource, formula: Formula, limits: ReadingLimits, *, only_rated: bool = False
) -> pd.DataFrame:
    """Do as `read_columns`, and refuse a measure that the audit of a corpus rules out.

    A feature under its own name is read even then. `attrs["cautions"]` says if it follows a level
    that is ruled out.
    """
    with opened(source, limits) as sheet:
        table = read_columns(sheet, formula, limits, only_rated=only_rated)
        measures = [name for name in table.attrs["units"] if name.lower() in MEASURES]
        following = [name for name in table if squeeze(name) in map(squeeze, FOLLOWING_GAIN)]
        notes = _notes_on(sheet) if measures or following else []
        _refuse(measures, notes)
    table.attrs["cautions"] = [
        f"In {corpus or 'these recordings'}, {listed(following)} may reflect how the clips were "
        f"recorded or edited, and not the voices. {note.message}"
        for corpus, note in notes
        if following and "level" in ruled_out([note])
    ]
    return table


def refuse_untrusted(
    names: Iterable[str], rows: pd.DataFrame, features: pd.DataFrame, signals: pd.DataFrame
) -> None:
    """Audit each corpus among these recordings, and refuse the measures that it rules out."""
    _refuse(names, _notes(rows, features, signals))


def _notes(rows: pd.DataFrame, features: pd.DataFrame, signals: pd.DataFrame) -> list[CorpusNote]:
    return [
        (str(corpus), note)
        for corpus, own in rows.groupby("corpus")
        for note in audit_of(own, measures_of(own, features, signals), signals, MODELLED_EMOTIONS)
    ]


def _notes_on(sheet: Sheet) -> list[CorpusNote]:
    rows = read_labels(sheet, ["corpus", "speaker", "emotion"])
    signals = signal.from_columns(_numbers(sheet, signal.COLUMNS.values()))
    return _notes(rows, _numbers(sheet, FEATURES), signals)


def _numbers(sheet: Sheet, names: Iterable[str]) -> pd.DataFrame:
    """Read these columns as numbers. One that the sheet lacks is empty."""
    places = {name: places_of(sheet, name) for name in names}
    present = {name: own[0] for name, own in places.items() if own}
    numbers = read_numbers(sheet, list(present.values())).set_axis(list(present), axis=1)
    return numbers.reindex(index=sheet.cells.index, columns=list(places))


def _refuse(names: Iterable[str], notes: list[CorpusNote]) -> None:
    used = {name.lower() for name in names}
    for corpus, note in notes:
        if spoiled := used & ruled_out([note]):
            raise UnfittableError(_refusal(min(spoiled), corpus, note.message))


def _refusal(name: str, corpus: str, reason: str) -> str:
    said = f"The formula cannot use {name} for {corpus or 'these recordings'}. {reason}"
    if corpus:
        said += " Leave that corpus out."
    if feature := MEASURES[name].feature:
        said += f" To model the files as they are, write {feature} in place of {name}."
    return said
