"""Attach the rows of sheets to the files that they name."""

from collections.abc import Iterable
from itertools import islice

import numpy as np
import pandas as pd

from analysis.errors import InputError
from analysis.reading import sources
from analysis.reading.matching import FileIndex, are_one_take, likely_match
from analysis.reading.numerals import read_seconds
from analysis.reading.problems import Problems, quoted
from analysis.reading.roles import Table
from analysis.reading.sources import Source

TIMES = ("start", "end", "duration")
MOST_OFFERS = 20


def _names(table: Table) -> list[str]:
    return table.given(["file"]).file.tolist()


class Linker:
    def __init__(self, files: list[Source], tables: list[Table], problems: Problems) -> None:
        self.files, self.problems = sorted(files), problems
        self.index = FileIndex(files, (name for table in tables for name in _names(table)))
        self.folders = tuple({f"{sources.folder(table.sheet.name)}/" for table in tables})
        self.stray_rows: list[tuple[str, str]] = []  # where, and the name that it gives
        self._located: dict[int, pd.DataFrame] = {}  # a sheet may list recordings and ratings

    def link(self, table: Table, fields: Iterable[str]) -> pd.DataFrame:
        """A row with `key` for each file found. Times are numbers; the rest is as given."""
        if id(table) not in self._located:
            self._located[id(table)] = self._locate(table)
        return self._located[id(table)].join(table.given(fields).drop(columns="where"))

    def _locate(self, table: Table) -> pd.DataFrame:
        given = table.given(["file"]).join(self._times(table))
        speakers = table.given(["speaker"]).get("speaker", [""] * len(given))
        keys = map(self._keys, given["where"], given.file, self._files(table, list(speakers)))
        linked = given.assign(key=pd.Series(list(keys), given.index, dtype=object)).explode("key")
        return linked.dropna(subset="key").drop(columns="file").astype({"key": "str"})

    def _files(self, table: Table, speakers: list[str]) -> list[list[Source]]:
        """A sheet that names clips in its own folder means no others, unless it names theirs."""
        names, beside = _names(table), sources.within(sources.folder(table.sheet.name), self.files)
        if 0 < len(beside) < len(self.files):
            near = FileIndex(beside, names)
            found = [
                (self.index if self.index.has_folder(name) > near.has_folder(name) else near).find(
                    name, speaker
                )
                for name, speaker in zip(names, speakers, strict=True)
            ]
            if any(found):
                return [
                    files or self._unclaimed(name) for name, files in zip(names, found, strict=True)
                ]
        return list(map(self.index.find, names, speakers))

    def _unclaimed(self, name: str) -> list[Source]:
        """The one clip of that name, if it has no sheet beside it."""
        found = self.index.find(name)
        is_free = len(found) == 1 and not found[0].path.startswith(self.folders)
        return found if is_free else []

    def _keys(self, where: str, name: str, files: list[Source]) -> list[str]:
        if not files:
            self.stray_rows.append((where, name))
        elif len(files) > 1 and (len(files) > 10 or not are_one_take(files)):
            paths = quoted(file.path for file in files[:3])
            message = f'"{name}" fits {len(files):,} files, such as {paths}. Give its folder too.'
            self.problems.error("Rows that fit several files", where, message)
            return []
        return [file.key for file in files]

    def _times(self, table: Table) -> pd.DataFrame:
        names = [name for name in TIMES if name in table.fields]
        if names == ["duration"] and table.role != "features":
            names = []  # it is measured instead
        times = pd.DataFrame(np.nan, table.sheet.cells.index, TIMES)
        try:
            if names and len(times):
                times[names] = read_seconds(table.sheet, [table.place(name) for name in names])
        except InputError as error:
            self.problems.error("Cells that are not numbers", table.sheet.name, str(error))
        times["start"] = times.start.mask(times.start.isna() & times.end.notna(), 0)
        times["end"] = times.end.fillna(times.start + times.duration)
        times["duration"] = (times.end - times.start).fillna(times.duration)
        times["end"] = times.end.mask(times.start.notna() & times.end.isna(), np.inf)
        wrong = (times.start < 0) | (times.duration <= 0) | np.isinf(times.duration)
        for row in times.index[wrong]:
            message = "Its start must be 0 or more, and its end must come after its start."
            self.problems.error("Times that make no span", table.sheet.where(row), message)
        return times.mask(wrong)

    def report_stray_rows(self, stray_files: list[str]) -> None:
        strays = iter(self.stray_rows)
        offered = [
            (*row, likely_match(row[1], stray_files[:5000])) for row in islice(strays, MOST_OFFERS)
        ]
        for where, name, match in offered + [(*row, "") for row in strays]:
            cause = f'There is no file "{name}"' if name else "It names no file"
            offer = f' Did you mean "{match}"?' if match else ""
            self.problems.warn("Rows without a file", where, f"{cause}, so it is left out.{offer}")
