"""Open a submission's sheets, and work out what each of them lists."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from analysis.errors import InputError
from analysis.features import egemaps
from analysis.ratings import DIMENSIONS
from registry.intake.reading import audformat_header, columns, sources
from registry.intake.reading.options import RECORDING_FIELDS, Reading
from registry.intake.reading.problems import Problems, quoted
from registry.intake.reading.sheets import Sheet, read_sheets
from registry.intake.reading.sources import Source

RECORDINGS, SPEAKERS, RATINGS, FEATURES = "recordings", "speakers", "ratings", "features"


@dataclass
class Table:
    """A sheet whose columns have been matched to fields."""

    sheet: Sheet
    fields: list[str]  # by place; "" for a column that is not used
    loose: bool
    role: str = ""

    @property
    def has_ratings(self) -> bool:
        return bool({"rater", *DIMENSIONS, *columns.WIDE} & set(self.fields))

    @property
    def is_only_split(self) -> bool:
        return "split" in self.fields and set(self.fields) <= {"", "file", "speaker", "split"}

    def place(self, name: str) -> int:
        return self.fields.index(name)

    def given(self, names: Iterable[str]) -> pd.DataFrame:
        """Those of the fields that it has, as text, with `where`."""
        cells = self.sheet.cells
        found = {name: cells[self.place(name)] for name in names if name in self.fields}
        return pd.DataFrame({"where": cells.index.map(self.sheet.where), **found}, cells.index)

    def describe(self) -> dict[str, Any]:
        first = self.sheet.cells.head(1).to_numpy().ravel().tolist() or [""] * len(self.fields)
        shown = zip(self.sheet.headers, self.fields, first, strict=True)
        return {
            "name": self.sheet.name,
            "role": self.role,
            "rows": len(self.sheet.cells),
            "columns": [
                {"header": header, "field": name, "example": example[:60]}
                for header, name, example in list(shown)[:40]
                if header and not (self.role == FEATURES and _is_feature(header))
            ],
        }


@dataclass
class Tables:
    all: list[Table] = field(default_factory=list)
    language: str = ""  # of an audformat database

    def of(self, *roles: str) -> list[Table]:
        return [table for table in self.all if table.role in roles]


def open_tables(
    files: list[Source], read: Callable[[str], bytes], reading: Reading, problems: Problems
) -> Tables:
    tables = Tables()
    for loose in (True, False):
        own = [file for file in files if file.loose == loose and not file.is_audio]
        sheets, language = _read_all(own, read, reading, problems)
        tables.language = tables.language or language
        replaced = {table.role for table in tables.all if not table.is_only_split}
        for sheet in sheets:
            fields = columns.match_columns(sheet.headers, reading.columns, sheet.name)
            table = Table(sheet, fields, loose)
            tables.all.append(table)
            if sheet.name in reading.skipped_sheets:
                continue
            if (role := _role(table)) in replaced - {""} and not table.is_only_split:
                message = f"It is not used, because a sheet of {role} was given by itself."
                problems.warn("Sheets that are not used", sheet.name, message)
            elif role and _is_unambiguous(table, problems):
                table.role = role
            elif not role:
                _report_unused(table, problems)
    return tables


def _read_all(
    files: list[Source], read: Callable[[str], bytes], reading: Reading, problems: Problems
) -> tuple[list[Sheet], str]:
    sheets: list[Sheet] = []
    language = ""
    distinct = {file.sha256: file for file in reversed(files)}.values()
    for file in sorted(
        distinct, key=lambda file: (sources.suffix(file.path) == ".yaml", file.path)
    ):
        try:
            if sources.suffix(file.path) == ".yaml":
                sheets, language = audformat_header.apply_header(file.path, read(file.key), sheets)
            else:
                sheets += read_sheets(file.path, read(file.key))
        except InputError as error:
            # Among the clips it may be anything; what it should have said is then missed loudly.
            report = problems.error if file.loose else problems.warn
            report("Sheets that cannot be read", file.path, str(error))
    return sheets, language


def _is_feature(header: str) -> bool:
    return columns.squeeze(header) in set(map(columns.squeeze, egemaps.names()))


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


def _report_unused(table: Table, problems: Problems) -> None:
    if "file" in table.fields:
        problems.warn("Sheets that are not used", table.sheet.name, "It holds no annotation.")
        return
    # A worksheet of notes beside the data is common, and so is a stray sheet among the clips.
    expected = table.loose and ("emotion" in table.fields or not table.sheet.name.endswith(")"))
    (problems.error if expected else problems.warn)(
        "Missing columns" if expected else "Sheets that are not used",
        table.sheet.name,
        f'It has no column "file". Its columns are {quoted(table.sheet.headers, 12)}. '
        "Rename or map the one that names the recordings.",
    )
