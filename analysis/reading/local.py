"""Read a corpus from this machine's disk, for the commands that store nothing."""

import hashlib
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from tqdm import tqdm

from analysis.clips import Clip
from analysis.errors import InputError
from analysis.reading import archives, sources
from analysis.reading.annotations import annotate
from analysis.reading.decoding import decode
from analysis.reading.options import Reading
from analysis.reading.problems import Problems
from analysis.reading.sources import Source
from registry.core.limits import reading_limits
from registry.core.scratch import scratch_folder
from registry.intake.report import Checked, conclude


class Found(NamedTuple):
    name: str  # within the corpus
    path: Path
    loose: bool  # given by itself


def find_files(path: Path, sheets: list[Path], problems: Problems) -> list[Found]:
    for given in (path, *sheets):
        if not given.exists():
            raise InputError(f"{given} does not exist.")
        is_known = sources.is_archive(given.name) or sources.is_wanted(given.name, loose=True)
        if not (given == path if given.is_dir() else is_known):
            raise InputError(
                f"{given} is not a sheet ({sources.SHEET_FORMATS}), an audio file, or a zip or "
                "tar file."
            )
    apart = {file.resolve(): file.name for file in (path, *sheets) if file.is_file()}
    found = []
    for file in sorted(filter(Path.is_file, path.rglob("*"))):
        name = sources.safe_path(file.relative_to(path).as_posix())
        if file.resolve() in apart:
            apart[file.resolve()] = name  # its folder says which clips it means
        elif archives.wanted(name, problems):
            found.append(Found(name, file, loose=False))
    found[:0] = [Found(sources.safe_path(name), file, loose=True) for file, name in apart.items()]
    budget = archives.Budget(reading_limits())
    for entry in found:
        budget.spend(entry.name, entry.path.stat().st_size, loose=entry.loose)
    return found


@contextmanager
def check_locally(
    path: Path, sheets: list[Path], reading: Reading, facts: dict[str, Any]
) -> Iterator[Checked]:
    """The standardised copies exist while the context lasts."""
    with scratch_folder() as scratch:
        early, limits = Problems(), reading_limits()
        files = list(_sources(find_files(path, sheets, early), scratch, early))
        annotations = annotate(files, lambda key: Path(key).read_bytes(), reading, limits)
        annotations.problems.extend(early)

        def clips_of(key: str) -> list[Clip]:
            return decode(
                Path(key), Path(tempfile.mkdtemp(dir=scratch)), annotations.cuts[key], limits
            )

        with threads() as pool:
            results = pool.map(clips_of, annotations.cuts)
            shown = tqdm(results, "Decoding", len(annotations.cuts), leave=False, disable=None)
            decoded = dict(zip(annotations.cuts, shown, strict=True))
        yield conclude(annotations, decoded, facts, {})


@contextmanager
def threads() -> Iterator[ThreadPoolExecutor]:
    """One for each core. Ctrl-C drops the work that has not begun."""
    pool = ThreadPoolExecutor(settings.CORES)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _sources(found: list[Found], scratch: Path, problems: Problems) -> Iterator[Source]:
    for name, path, loose in found:
        with path.open("rb") as file:
            if not sources.is_archive(name):
                sha256 = hashlib.file_digest(file, "sha256").hexdigest()
                yield Source(name, str(path.absolute()), sha256, loose)
                continue
            try:
                members = archives.list_members(
                    file, name, archives.Budget(reading_limits()), problems
                )
            except InputError as error:
                problems.error("Archives that are refused", name, str(error))
                continue
            for member in members:
                with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as target:
                    if unpacked := archives.unpack(member, target, problems):
                        yield Source(member.path, target.name, unpacked)
