"""The one reader of tables for models, whether they come as a file or as a data frame.

`read_table` serves a whole analysis, which leaves out and counts the rows that a release would.
`read_columns` and `read_scores` serve a single fit, which refuses a faulty row instead.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from analysis.base.errors import InputError
from analysis.corpus import flags
from analysis.corpus.collection import GROUPS, CorpusCollection, CorpusVersion
from analysis.corpus.emotions import MODELLED_EMOTIONS
from analysis.corpus.laboratories import SEPARATOR
from analysis.corpus.protocols.protocol import IDENTITY
from analysis.corpus.vocabulary import VOCABULARIES
from analysis.factors.keys import FACTORS, factor_keys, factors_among
from analysis.features import capture, plausibility, signal
from analysis.models.formulas import Formula
from analysis.models.levels import PROTOCOL, SENTENCE, columns_of
from analysis.models.measure_columns import read_measures, units_of
from analysis.models.norm_columns import with_norms
from analysis.models.term_columns import SPELLINGS, is_gap, is_number
from analysis.reading.annotate.values import person
from analysis.reading.check import duplicates
from analysis.reading.limits import ReadingLimits
from analysis.reading.problems import Problems
from analysis.reading.sheets.feature_tables import read_extraction, read_features
from analysis.reading.sheets.numerals import read_numbers
from analysis.reading.sheets.reader import Sheet
from analysis.reading.tables.named_columns import (
    CODED_WITHIN,
    READERS,
    Readers,
    TableSource,
    column_names,
    declared_order,
    field_of,
    opened,
    places_of,
    read_labels,
    read_marks,
    read_values,
    refuse_gaps,
    refuse_respellings,
    require_columns,
)

DEFAULT_LIMITS = ReadingLimits()


def read_table(path: TableSource, limits: ReadingLimits = DEFAULT_LIMITS) -> CorpusCollection:
    """Read recordings of several corpora, with their 88 features or their factor scores.

    A repeated or impossible row is flagged, so that an analysis leaves it out and counts it. A
    table without a column of corpora is one corpus, which takes the name of the file.
    """
    with opened(path, limits) as sheet:
        has_features = any("sma3" in header.lower() for header in sheet.headers)
        keys = () if has_features else _factors(sheet)
        is_one_corpus = not places_of(sheet, "corpus")
        require_columns(sheet, (*GROUPS[1:], *keys) if is_one_corpus else (*GROUPS, *keys))
        rows = read_labels(sheet, (*GROUPS, "intensity", "age", "simulated", "synthetic"))
        if is_one_corpus:
            rows["corpus"] = "table" if isinstance(path, pd.DataFrame) else Path(path).stem
        refuse_respellings(rows, ("corpus", "speaker"))
        if (nameless := rows.corpus == "").any():
            raise InputError(f"Row {nameless.idxmax()}: corpus is missing.")
        rows = rows.assign(
            speaker=rows.speaker.map(person),
            sex=rows.sex.replace("", "unknown"),
            duration=_durations(sheet),
            age=pd.to_numeric(rows.age.astype("str").str.replace(",", "."), errors="coerce"),
            flags=capture.marks(read_labels(sheet, [capture.COLUMN]).set_axis(["flags"], axis=1)),
            position=rows.groupby("corpus").cumcount(),
        )
        _check_sexes(rows)
        rows = rows.join(_further(sheet, rows))
        values = _features(sheet, rows) if has_features else read_values(sheet, keys)
        if has_features:
            rows["flags"] = flags.of_features(rows, values)
        rows["flags"] = rows["flags"].mask(_repeated(rows, values), "duplicate")
        measured = _signal(sheet)
        laboratories = _laboratories(sheet, rows.corpus)
        protocols = _protocols(sheet, rows.corpus)
        own_devices = read_marks(sheet, "own_devices").groupby(rows.corpus).any()
        simulated = read_marks(sheet, "simulated").groupby(rows.corpus).any()
        synthetic = read_marks(sheet, "synthetic").groupby(rows.corpus).any()
    corpora = [
        CorpusVersion(
            slug=slug,
            name=slug,
            simulated=bool(simulated[slug]),
            synthetic=bool(synthetic[slug]),
            laboratory=laboratories[slug],
            protocol=protocols[slug],
            own_devices=bool(own_devices[slug]),
        )
        for slug in rows.corpus.unique()
    ]
    declared = (
        name
        for name, header in zip(column_names(sheet), sheet.headers, strict=True)
        if header in sheet.orders
    )
    orders = {name: declared_order(sheet, name, rows[name]) for name in declared if name in rows}
    return CorpusCollection(corpora, rows, values, orders=orders, signal=measured)


def _laboratories(sheet: Sheet, corpora: pd.Series) -> pd.Series:
    """Return all that the optional column `laboratory` says of each corpus, as one text."""
    given = read_labels(sheet, ["laboratory"]).laboratory
    return given.groupby(corpora).agg(lambda names: f"{SEPARATOR} ".join(sorted(set(names) - {""})))


def _protocols(sheet: Sheet, corpora: pd.Series) -> pd.Series:
    """Return each corpus's protocol, from the optional column `protocol`. It is empty for none."""
    given = read_labels(sheet, [PROTOCOL])[PROTOCOL]
    # A table's own column of that name can hold anything, and then it names no protocol of ours.
    identities = given.where(given.str.fullmatch(IDENTITY), "").groupby(corpora)
    return identities.first().where(identities.nunique() == 1, "")


def _further(sheet: Sheet, rows: pd.DataFrame) -> pd.DataFrame:
    """Return the other columns as text, since a formula may name them."""
    cells = sheet.cells.set_axis(column_names(sheet), axis=1)
    is_known = cells.columns.isin(["", *rows]) | cells.columns.str.contains(r"sma3|^rc\d+$")
    return cells.loc[:, ~is_known & ~cells.columns.duplicated(keep=False)]


def _signal(sheet: Sheet) -> pd.DataFrame:
    """Return the measures of the audio that `extract_features` writes, if the table has them."""
    names = [name for name in signal.COLUMNS.values() if places_of(sheet, name)]
    if names in ([], ["tempo"]):
        return pd.DataFrame()
    numbers = read_numbers(sheet, [places_of(sheet, name)[0] for name in names])
    return signal.from_columns(numbers.set_axis(names, axis=1))


def _factors(sheet: Sheet) -> tuple[str, ...]:
    """Return the keys of the table's factors. With fewer than three, ask for the usual seven."""
    found = factors_among(name.upper() for name in column_names(sheet))
    return factor_keys(len(found)) if len(found) >= 3 else FACTORS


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


def _features(sheet: Sheet, rows: pd.DataFrame) -> pd.DataFrame:
    if "feature_set" in sheet.notes and not read_extraction(sheet, {}).comparable:
        raise InputError("Its header says that its features are not eGeMAPSv02 at 16,000 Hz.")
    features = read_features(sheet).drop(columns="checksum")
    for corpus, part in features.groupby(rows.corpus):
        if fault := plausibility.table_fault(part):
            raise InputError(f"In the corpus {corpus}, {fault}")
    return features


def _durations(sheet: Sheet) -> pd.Series | float:
    names = column_names(sheet)
    return (
        read_numbers(sheet, [names.index("duration")]).iloc[:, 0] if "duration" in names else np.nan
    )


def _repeated(rows: pd.DataFrame, values: pd.DataFrame) -> pd.Series:
    """Mark the rows that repeat another of their corpus, as the check of a submission does."""
    content = rows.corpus + pd.util.hash_pandas_object(values, index=False).astype("str")
    sound = rows.assign(file="", checksum=content)[flags.is_sound(rows)]
    return duplicates.find(sound, Problems()).reindex(rows.index, fill_value=False)


def read_scores(path: TableSource, limits: ReadingLimits = DEFAULT_LIMITS) -> pd.DataFrame:
    """Read what the paper's models need: its groups, its emotions and its seven factors."""
    with opened(path, limits) as sheet:
        require_columns(sheet, (*GROUPS, *FACTORS))
        labels = _labels(sheet, GROUPS, READERS)
        if (strange := ~labels.emotion.isin(MODELLED_EMOTIONS)).any():
            row = strange.idxmax()
            raise InputError(
                f'Row {row}: emotion "{labels.emotion[row]}" is not modelled. Use '
                f"{', '.join(MODELLED_EMOTIONS)}."
            )
        return labels.join(read_values(sheet, FACTORS)).reset_index(drop=True)


def read_columns(
    path: TableSource | Sheet,
    formula: Formula,
    limits: ReadingLimits = DEFAULT_LIMITS,
    *,
    only_rated: bool = False,
) -> pd.DataFrame:
    """Read the outcome and the columns that a formula needs, under the formula's names.

    Labels come as text, or as categories if the table declares their order. Numbers are floats.
    A table with the features also has the measures, such as `pitch`. `attrs["units"]` has their
    units. `only_rated` leaves out the rows that lack a norm which the formula names.
    """
    with opened(path, limits) as sheet:
        table = _columns_for(formula, with_norms(sheet, formula.all_columns, only_rated=only_rated))
    table.attrs["units"] = units_of(table.columns, sheet.headers)
    return table


def _columns_for(formula: Formula, sheet: Sheet) -> pd.DataFrame:
    variables = [formula.outcome, *formula.variables]
    measures = read_measures(sheet, [variable.column for variable in variables])
    named = [name for name in (formula.outcome.column, *formula.columns) if name not in measures]
    needed = list(dict.fromkeys(column for name in named for column in _sources(sheet, name)))
    require_columns(sheet, needed)
    _refuse_doubles(sheet, [name for name in named if name in needed])
    measured = {variable.column for variable in variables if variable.may_be_number}
    counted = [name for name in needed if name in measured and is_number(sheet, name)]
    labels = _labels(sheet, [name for name in needed if name not in counted], SPELLINGS)
    if "language" in labels and "country" not in labels and places_of(sheet, "country"):
        labels = labels.join(read_labels(sheet, ["country"]))  # it tells varieties apart
    if {SENTENCE, "corpus"} <= set(labels) and PROTOCOL not in named:
        protocols = labels.corpus.map(_protocols(sheet, labels.corpus))
        if (protocols != "").any():
            labels[PROTOCOL] = protocols
    for name in labels.columns.intersection([variable.column for variable in variables]):
        if order := declared_order(sheet, name, labels[name]):
            labels[name] = pd.Categorical(labels[name], order, ordered=True)
    return labels.join(read_values(sheet, counted)).join(measures).reset_index(drop=True)


def _sources(sheet: Sheet, name: str) -> Sequence[str]:
    """Return the table's columns that make up a name in a formula.

    A column of that name wins over a grouping that we derive, such as culture. Codes of speakers
    and sentences hold within a corpus, if the table has that column.
    """
    if not places_of(sheet, name):
        return [name] if name in CODED_WITHIN else columns_of(name)
    within = CODED_WITHIN.get(field_of(sheet, name), [])
    return [*(other for other in within if places_of(sheet, other)), name]


def _refuse_doubles(sheet: Sheet, names: list[str]) -> None:
    first: dict[int, str] = {}
    for name in names:
        if (other := first.setdefault(places_of(sheet, name)[0], name)) != name:
            raise InputError(f'"{other}" and "{name}" are the same column. Use one name for it.')


def _labels(sheet: Sheet, names: list[str], readers: Readers) -> pd.DataFrame:
    """Read columns of labels, and refuse a gap or a second spelling in any of them."""
    labels = read_labels(sheet, names, readers)
    fields = {n: field_of(sheet, n) for n in names}
    gaps = {name: is_gap(sheet, name) for name in names}
    refuse_gaps(pd.DataFrame(gaps) | (labels == ""))
    for name, field in fields.items():
        if name != field and field in CODED_WITHIN and "corpus" in labels:
            labels[name] = labels.corpus + "/" + labels[name]
    refuse_respellings(labels, names)
    return labels
