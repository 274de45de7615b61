"""The files of a submission, and which of them matter."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePosixPath

from analysis import audio
from analysis.errors import InputError

WORKBOOKS = frozenset({".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"})
SHEETS = WORKBOOKS | {".csv", ".tsv", ".tab", ".parquet"}
ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
OTHER_ARCHIVES = (".7z", ".rar", ".gz")
AUDFORMAT_HEADER = "db.yaml"
LONGEST_PATH = 1000


@dataclass(frozen=True)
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


def is_audio(path: str) -> bool:
    return suffix(path) in audio.SUFFIXES


def is_archive(path: str) -> bool:
    return path.lower().endswith(ARCHIVES)


def is_junk(path: str) -> bool:
    """What operating systems, editors and version control leave beside people's files."""
    return any(part.startswith((".", "~$")) or part == "__MACOSX" for part in path.split("/"))


def is_wanted(path: str, *, loose: bool = False) -> bool:
    """A text file is a sheet only when it is given by itself; among the clips it is a README."""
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
