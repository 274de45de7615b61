"""The files of a submission, and which of them matter."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from pathlib import PurePosixPath

from analysis import audio
from analysis.errors import InputError

WORKBOOKS = frozenset({".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"})
JSON_LINES = frozenset({".jsonl", ".ndjson"})
SHEETS = WORKBOOKS | JSON_LINES | {".csv", ".tsv", ".tab", ".parquet"}
SHEET_FORMATS = "CSV, TSV, Excel, OpenDocument, Parquet or JSON Lines"
ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
OTHER_ARCHIVES = (".7z", ".rar", ".gz")
AUDFORMAT_HEADER = "db.yaml"
LONGEST_PATH = 1000
FOR_PEOPLE = (
    r"(?i)(read.?me|licen[cs]e|copying|citation|changelog)\b.*|.*\.(md|pdf|png|jpe?g|gif|svg)"
)
SYSTEM_FILES = frozenset({"__MACOSX", "Thumbs.db", "desktop.ini"})


@dataclass(frozen=True, order=True)
class Source:
    path: str  # as the submitter has it
    key: str  # where its bytes are
    sha256: str
    loose: bool = False  # given by itself, not found in an archive or a folder

    @property
    def is_audio(self) -> bool:
        return is_audio(self.path)


def suffix(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def without_suffix(path: str) -> str:
    """Only an audio suffix goes: the dot in `take1.2` is part of the name."""
    return path[: -len(suffix(path))] if is_audio(path) else path


def stem(path: str) -> str:
    """What stays of a file's name in another folder, format or case."""
    return "".join(parts_of(without_suffix(path).casefold())[-1:])


def folder(path: str) -> str:
    return path.rpartition("/")[0]


def within(folder: str, files: list[Source]) -> list[Source]:
    """`files` are sorted, so a folder's lie between "folder/" and "folder0"."""
    first, stop = (bisect_left(files, folder + end, key=lambda file: file.path) for end in "/0")
    return files[first:stop]


def is_audio(path: str) -> bool:
    return suffix(path) in audio.SUFFIXES


def is_archive(path: str) -> bool:
    return path.lower().endswith(ARCHIVES)


def is_junk(path: str) -> bool:
    """What operating systems, editors and version control leave beside people's files."""
    return any(part.startswith((".", "~$")) or part in SYSTEM_FILES for part in path.split("/"))


def is_for_people(path: str) -> bool:
    """Documents and pictures, which hold no annotations."""
    return bool(re.fullmatch(FOR_PEOPLE, PurePosixPath(path).name))


def is_wanted(path: str, *, loose: bool = False) -> bool:
    """A text file is a sheet only if it is given by itself; among clips it may be anything."""
    if is_junk(path):
        return False
    is_sheet = suffix(path) in SHEETS or (loose and suffix(path) == ".txt")
    return is_audio(path) or is_sheet or PurePosixPath(path).name == AUDFORMAT_HEADER


def parts_of(path: str) -> list[str]:
    """Composed Unicode, with slashes either way round."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", path))
    return [part for part in parts if part not in {"", "."}]


def safe_path(path: str) -> str:
    """Files are stored under generated names; even so, a path that leads outside is refused."""
    path = path.encode(errors="replace").decode()
    parts = parts_of(path)
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", path):
        raise InputError(f'The path "{path[:200]}" leads outside the corpus.')
    if len(path) > LONGEST_PATH or "\0" in path:
        raise InputError(f"The path {path[:200]!r} is too long, or holds a null character.")
    return "/".join(parts)
