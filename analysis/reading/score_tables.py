"""A table of recordings from several corpora, with their features or their factor scores."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

from analysis import flags
from analysis.emotions import MODELLED_EMOTIONS
from analysis.errors import InputError
from analysis.features import plausibility
from analysis.mapping.formulas import FACTORS
from analysis.mapping.pool import GROUPS, Holdings
from analysis.mapping.results import CorpusVersion
from analysis.reading import columns, duplicates
from analysis.reading.archives import Budget
from analysis.reading.feature_tables import read_extraction, read_features
from analysis.reading.limits import Limits
from analysis.reading.numerals import read_numbers
from analysis.reading.problems import Problems, quoted
from analysis.reading.sheets import Sheet, read_sheets
from analysis.reading.values import person
from analysis.vocabulary import VOCABULARIES, fold

LARGEST_SCORE = 1000
DEFAULT_LIMITS = Limits()


def read_scores(path: Path, limits: Limits = DEFAULT_LIMITS) -> pd.DataFrame:
    """For one fit, which leaves no row out."""
    with _opened(path, limits) as sheet:
        groups = _groups(sheet, FACTORS)
        faults = groups[GROUPS] == ""
        if (faulty := faults.any(axis=1)).any():
            raise InputError(_missing(faults.loc[faulty.idxmax()]))
        if (strange := ~groups.emotion.isin(MODELLED_EMOTIONS)).any():
            row = strange.idxmax()
            raise InputError(
                f'Row {row}: emotion "{groups.emotion[row]}" is not modelled. Use '
                f"{', '.join(MODELLED_EMOTIONS)}."
            )
        return groups[GROUPS].join(_scores(sheet)).reset_index(drop=True)


def read_table(path: Path | str, limits: Limits = DEFAULT_LIMITS) -> Holdings:
    """For an analysis, which leaves out and counts the rows that a release would."""
    with _opened(Path(path), limits) as sheet:
        has_features = any("sma3" in header.lower() for header in sheet.headers)
        rows = _groups(sheet, () if has_features else FACTORS)
        if (nameless := rows.corpus == "").any():
            raise InputError(f"Row {nameless.idxmax()}: corpus is missing.")
        rows = rows.assign(
            speaker=rows.speaker.map(person),
            sex=rows.sex.replace("", "unknown"),
            duration=_durations(sheet),
            age=pd.to_numeric(rows.age.astype("str").str.replace(",", "."), errors="coerce"),
            flags="",
            position=rows.groupby("corpus").cumcount(),
        )
        _check_sexes(rows)
        values = _features(sheet, rows) if has_features else _scores(sheet)
        if has_features:
            rows["flags"] = flags.of_features(rows, values)
        rows["flags"] = rows["flags"].mask(_repeated(rows, values), "duplicate")
    simulated = rows.simulated.str.lower().isin(["true", "yes", "1"]).groupby(rows.corpus).any()
    corpora = [
        CorpusVersion(slug=slug, name=slug, simulated=bool(simulated[slug]))
        for slug in rows.corpus.unique()
    ]
    return Holdings(corpora, rows, values)


@contextmanager
def _opened(path: Path, limits: Limits) -> Iterator[Sheet]:
    Budget(limits).spend(path.name, path.stat().st_size, loose=True)
    try:
        yield read_sheets(path.name, path.read_bytes(), limits)[0]
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def _names(sheet: Sheet) -> list[str]:
    matched = zip(columns.match_columns(sheet.headers, {}), sheet.headers, strict=True)
    return [name or columns.squeeze(header) for name, header in matched]


def _groups(sheet: Sheet, scores: tuple[str, ...]) -> pd.DataFrame:
    names = _names(sheet)
    if odd := [name for name in (*GROUPS, *scores) if names.count(name.lower()) != 1]:
        raise InputError(f"It needs exactly one column each for {quoted(odd, 13)}.")
    if not len(sheet.cells):
        raise InputError("It has no rows.")
    groups = pd.DataFrame(
        {
            name: sheet.cells[names.index(name)] if name in names else ""
            for name in (*GROUPS, "intensity", "age", "simulated")
        }
    )
    for name in groups.columns.intersection(list(VOCABULARIES)):
        # A value only names a group here, so one that is not known may stand as it is.
        meanings = {text: VOCABULARIES[name].read(text) for text in groups[name].unique()}
        groups[name] = groups[name].map(
            {k: k.lower() if v is None else v for k, v in meanings.items()}
        )
    for name, within in {"corpus": [], "speaker": ["corpus"]}.items():
        codes = groups[[*within, name]].drop_duplicates()
        if (alike := codes.map(fold).duplicated() & (codes[name].map(fold) != "")).any():
            row = alike.idxmax()
            raise InputError(
                f'Row {row}: {name} "{codes[name][row]}" is spelled another way further up.'
            )
    return groups


def _check_sexes(rows: pd.DataFrame) -> None:
    sexes = VOCABULARIES["sex"]
    for row, sex in rows.sex.drop_duplicates().items():
        if sexes.read(sex) is None:
            raise InputError(f'Row {row}: sex "{sex}" is not known. Use {sexes.advice}.')
    known = rows[(rows.speaker != "") & (rows.sex != "unknown")]
    stated = known.drop_duplicates(["corpus", "speaker", "sex"])
    if (second := stated.duplicated(["corpus", "speaker"])).any():
        row = second.idxmax()
        raise InputError(
            f'Row {row}: speaker "{rows.speaker[row]}" has another sex further up. If they are '
            "two people, give each a code."
        )


def _missing(faults: pd.Series) -> str:
    return f"Row {faults.name}: {faults.idxmax()} is missing or out of range."


def _scores(sheet: Sheet) -> pd.DataFrame:
    places = [_names(sheet).index(name.lower()) for name in FACTORS]
    scores = read_numbers(sheet, places).set_axis(list(FACTORS), axis=1)
    faults = ~(np.abs(scores) <= LARGEST_SCORE)
    if (faulty := faults.any(axis=1)).any():
        raise InputError(_missing(faults.loc[faulty.idxmax()]))
    return scores


def _features(sheet: Sheet, rows: pd.DataFrame) -> pd.DataFrame:
    if "feature_set" in sheet.notes and not read_extraction(sheet, {}).comparable:
        raise InputError("Its header says that its features are not eGeMAPSv02 at 16,000 Hz.")
    features = read_features(sheet).drop(columns="checksum")
    for corpus, part in features.groupby(rows.corpus):
        if fault := plausibility.table_fault(part):
            raise InputError(f"In the corpus {corpus}, {fault}")
    return features


def _durations(sheet: Sheet) -> pd.Series | float:
    names = _names(sheet)
    return (
        read_numbers(sheet, [names.index("duration")]).iloc[:, 0] if "duration" in names else np.nan
    )


def _repeated(rows: pd.DataFrame, values: pd.DataFrame) -> pd.Series:
    """Within a corpus, as the check of a submission finds them."""
    content = rows.corpus + pd.util.hash_pandas_object(values, index=False).astype("str")
    sound = rows.assign(file="", checksum=content)[flags.is_sound(rows)]
    return duplicates.find(sound, Problems()).reindex(rows.index, fill_value=False)
