"""A table of factor scores, for `fit_scores`."""

from pathlib import Path

import numpy as np
import pandas as pd

from analysis.emotions import MODELLED_EMOTIONS
from analysis.errors import InputError
from analysis.mapping.models import FACTORS
from registry.catalog.vocabulary import VOCABULARIES, fold
from registry.intake.reading import columns
from registry.intake.reading.archives import Budget
from registry.intake.reading.numerals import read_numbers
from registry.intake.reading.problems import quoted
from registry.intake.reading.sheets import Sheet, read_sheets

GROUPS = ("corpus", "speaker", "sex", "language", "country", "emotion")
LARGEST_SCORE = 1000


def read_scores(path: Path) -> pd.DataFrame:
    Budget().spend(path.name, path.stat().st_size, loose=True)
    try:
        return _scores(read_sheets(path.name, path.read_bytes())[0])
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def _scores(sheet: Sheet) -> pd.DataFrame:
    matched = zip(columns.match_columns(sheet.headers, {}), sheet.headers, strict=True)
    names = [name or columns.squeeze(header) for name, header in matched]
    if odd := [name for name in (*GROUPS, *FACTORS) if names.count(name.lower()) != 1]:
        raise InputError(f"It needs exactly one column each for {quoted(odd, 13)}.")
    groups = pd.DataFrame({name: sheet.cells[names.index(name)] for name in GROUPS})
    for name in groups.columns.intersection(list(VOCABULARIES)):
        # A value only names a group here, so one that is not known may stand as it is.
        meanings = {text: VOCABULARIES[name].read(text) for text in groups[name].unique()}
        groups[name] = groups[name].map(
            {k: k.lower() if v is None else v for k, v in meanings.items()}
        )
    scores = read_numbers(sheet, [names.index(name.lower()) for name in FACTORS])
    scores.columns = list(FACTORS)
    if not len(groups):
        raise InputError("It has no rows.")
    faults = pd.concat([groups == "", ~(np.abs(scores) <= LARGEST_SCORE)], axis=1)
    if (faulty := faults.any(axis=1)).any():
        row = faulty.idxmax()
        raise InputError(f"Row {row}: {faults.loc[row].idxmax()} is missing or out of range.")
    if (strange := ~groups.emotion.isin(MODELLED_EMOTIONS)).any():
        row = strange.idxmax()
        raise InputError(
            f'Row {row}: emotion "{groups.emotion[row]}" is not modelled. Use '
            f"{', '.join(MODELLED_EMOTIONS)}."
        )
    for name in ("corpus", "speaker"):
        codes = groups[name].drop_duplicates()
        if (alike := codes.map(fold).duplicated()).any():
            row = alike.idxmax()
            raise InputError(f'Row {row}: {name} "{codes[row]}" is spelled another way further up.')
    return groups.join(scores).reset_index(drop=True)
