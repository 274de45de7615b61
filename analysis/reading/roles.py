"""Open a submission's sheets, and work out what each of them lists."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from analysis.errors import InputError
from analysis.features import egemaps
from analysis.ratings import DIMENSIONS
from analysis.reading import audformat_header, columns, sources
from analysis.reading.limits import Limits
from analysis.reading.options import RECORDING_FIELDS, Reading
from analysis.reading.problems import Problems, quoted
from analysis.reading.sheets import Sheet, read_sheets
from analysis.reading.sources import Source

RECORDINGS, SPEAKERS, RATINGS, FEATURES = "recordings", "speakers", "ratings", "features"
USED_BY_RATINGS = set(columns.FIELDS) - set(RECORDING_FIELDS) | {"emotion"}
DOUBTFUL = "?"
MOST_COLUMNS_SHOWN = 40  # beside those that are used


@dataclass
class Table:
    """A sheet whose columns have been matched to fields."""

    sheet: Sheet
    fields: list[str]  # by place; "" for a column that is not used
    loose: bool
    role: str = ""
    is_set_aside: bool = False  # by the submitter, or for a cause that has been reported
    doubtful: set[int] = field(default_factory=set)  # the places that the submitter must decide

    @property
    def has_ratings(self) -> bool:
        return bool({"rater", *DIMENSIONS, *columns.WIDE} & set(self.fields))

    @property
    def is_only_split(self) -> bool:
        return "split" in self.fields and set(self.fields) <= {"", "file", "speaker", "split"}

    @property
    def is_bare(self) -> bool:
        """It names recordings, and says nothing of them."""
        return self.role == RECORDINGS and set(self.fields) <= {"", "file"}

    @property
    def unused_headers(self) -> list[str]:
        """A speaker sheet's other columns are kept as attributes."""
        if self.role == SPEAKERS:
            return []
        used = USED_BY_RATINGS if self.role == RATINGS else set(columns.FIELDS)
        used = used if self.has_ratings else used - {"role", "scale", "value"}
        matched = zip(self.sheet.headers, self.fields, strict=True)
        return [h for h, name in matched if h and name not in used and not self._is_feature(h)]

    def _is_feature(self, header: str) -> bool:
        return self.role == FEATURES and columns.squeeze(header) in _feature_headers()

    def place(self, name: str) -> int:
        return self.fields.index(name)

    def given(self, names: Iterable[str]) -> pd.DataFrame:
        """Those of the fields that it has, as text, with `where`."""
        cells = self.sheet.cells
        found = {name: cells[self.place(name)] for name in names if name in self.fields}
        return pd.DataFrame({"where": cells.index.map(self.sheet.where), **found}, cells.index)

    def describe(self) -> dict[str, Any]:
        first = self.sheet.cells.head(1).to_numpy().ravel().tolist() or [""] * len(self.fields)
        fields = [DOUBTFUL if at in self.doubtful else name for at, name in enumerate(self.fields)]
        shown = enumerate(zip(self.sheet.headers, fields, first, strict=True))
        return {
            "name": self.sheet.name,
            "role": self.role,
            "rows": len(self.sheet.cells),
            "unused": [header[:100] for header in self.unused_headers] if self.role else [],
            "columns": [
                {"header": header, "field": name, "example": example[:60]}
                for place, (header, name, example) in shown
                if header and (name or place < MOST_COLUMNS_SHOWN) and not self._is_feature(header)
            ],
        }


@dataclass
class Tables:
    all: list[Table] = field(default_factory=list)
    language: str = ""  # of an audformat database

    def of(self, *roles: str) -> list[Table]:
        return [table for table in self.all if table.role in roles]


def open_tables(
    files: list[Source],
    read: Callable[[str], bytes],
    reading: Reading,
    limits: Limits,
    problems: Problems,
) -> Tables:
    tables = Tables()
    audio = sorted(file for file in files if file.is_audio)
    for loose in (True, False):
        candidates = [file for file in files if file.loose == loose and not file.is_audio]
        sheets, language = _read_all(_distinct(candidates, audio), read, limits, problems)
        tables.language = tables.language or language
        replaced = {
            table.role for table in tables.all if not (table.is_only_split or table.is_bare)
        }
        for sheet in sheets:
            fields = columns.match_columns(sheet.headers, reading.columns, sheet.name)
            table = Table(sheet, fields, loose)
            tables.all.append(table)
            role = _role(table)
            if sheet.name in reading.skipped_sheets:
                table.is_set_aside = True
            elif role in replaced - {""} and not table.is_only_split:
                message = f"It is not used, because a sheet of {role} was given by itself."
                problems.warn("Sheets that are not used", sheet.name, message)
                table.is_set_aside = True
            elif role and not _is_unambiguous(table, problems):
                table.is_set_aside = True
            else:
                table.role = role
    return tables


def _distinct(files: list[Source], audio: list[Source]) -> list[Source]:
    """Copies are read once, unless each lies with clips of its own."""

    def identity(file: Source) -> tuple[str, str]:
        folder = sources.folder(file.path)
        return file.sha256, folder if sources.within(folder, audio) else ""

    return list({identity(file): file for file in reversed(files)}.values())


def _read_all(
    files: list[Source], read: Callable[[str], bytes], limits: Limits, problems: Problems
) -> tuple[list[Sheet], str]:
    sheets: list[Sheet] = []
    language = ""
    for file in sorted(files, key=lambda file: (sources.suffix(file.path) == ".yaml", file.path)):
        try:
            if sources.suffix(file.path) == ".yaml":
                sheets, language = audformat_header.apply_header(file.path, read(file.key), sheets)
            else:
                sheets += read_sheets(file.path, read(file.key), limits)
        except InputError as error:
            # Among the clips it may be anything; what it should have said is then missed loudly.
            report = problems.error if file.loose else problems.warn
            report("Sheets that cannot be read", file.path, str(error))
    return sheets, language


@functools.cache
def _feature_headers() -> set[str]:
    """With the time of the frame that openSMILE adds, which is always the first."""
    return {*map(columns.squeeze, egemaps.names()), "frametime"}


def _role(table: Table) -> str:
    fields = set(table.fields)
    if "file" not in fields:
        return SPEAKERS if "speaker" in fields and "emotion" not in fields else ""
    if any("sma3" in header.lower() for header in table.sheet.headers):
        return FEATURES
    if "rater" in fields or (table.has_ratings and not fields & set(RECORDING_FIELDS)):
        return RATINGS
    return RECORDINGS if table.loose or fields & {*RECORDING_FIELDS, "start", "end"} else ""


def _is_unambiguous(table: Table, problems: Problems) -> bool:
    for name in dict.fromkeys(filter(None, table.fields)):
        headers = [h for h, f in zip(table.sheet.headers, table.fields, strict=True) if f == name]
        if name in columns.WIDE:
            raters = Counter(map(columns.rater_in, headers))
            headers = [h for h in headers if raters[columns.rater_in(h)] > 1]
        if len(headers) > 1:
            message = (
                f"The columns {quoted(headers)} could each be the {name}. Choose or rename one."
            )
            problems.error("Columns that clash", table.sheet.name, message)
            return False
    return True
