"""The cells of a workbook as text. This runs in a child process, whose memory it limits.

calamine lays a worksheet out as one rectangle, so a small file with one far-off cell can ask for
gigabytes, and it aborts the process when it does not get them.
"""

import io
import resource
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from analysis.errors import InputError

MEMORY_TO_START, MEMORY_PER_BYTE = 10**9, 4
UNREADABLE = "It is not a workbook that can be read. Save it as .xlsx or CSV."
TOO_LARGE = (
    "It is too large to read, or a cell lies far from the rest. Copy the table alone into a new "
    "workbook, or save it as CSV."
)


def read_workbook(content: bytes, most_bytes: int) -> dict[str, list[list[str]]]:
    """The rows of each worksheet, from its first. An empty row has no cells."""
    try:
        with _memory_limit(MEMORY_TO_START + MEMORY_PER_BYTE * most_bytes):
            if zipfile.is_zipfile(file := io.BytesIO(content)):
                size = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
                check_unpacked(size, most_bytes)
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            return {name: _rows(book, name, most_bytes) for name in book.sheet_names}
    except MemoryError as error:
        raise InputError(TOO_LARGE) from error
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(TOO_LARGE if "Cell limit" in str(error) else UNREADABLE) from error


def _rows(book: CalamineWorkbook, name: str, most_bytes: int) -> list[list[str]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    height, width = (last + 1 for last in sheet.end or (0, 0))
    if height * width * 8 > most_bytes:
        raise InputError(
            f'The worksheet "{name}" reaches to row {height:,} and column {width:,}, which is more '
            f"than the limit of {most_bytes // 8:,} cells. Delete what is not part of the table."
        )
    rows = sheet.to_python(skip_empty_area=False)
    return [list(map(as_text, row)) if row.count("") < len(row) else [] for row in rows]


@contextmanager
def _memory_limit(size: int) -> Iterator[None]:
    before = soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if sys.platform == "linux" and not 0 <= soft < size:  # elsewhere it does not cover mmap
        resource.setrlimit(resource.RLIMIT_DATA, (size, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


def check_unpacked(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        limit = most_bytes / 10**6
        raise InputError(f"Unpacked, it is larger than the limit of {limit:g} MB for a sheet.")


def as_text(cell: Any) -> str:
    """A spreadsheet holds the speaker 3 as 3.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).replace("\0", "")
