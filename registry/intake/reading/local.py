"""Read a corpus from this machine's disk, for the commands that store nothing."""

import hashlib
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from tqdm import tqdm

from analysis.clips import Clip
from analysis.errors import InputError
from registry.intake.reading import archives, sources
from registry.intake.reading.annotations import annotate
from registry.intake.reading.decoding import decode
from registry.intake.reading.options import Reading
from registry.intake.reading.problems import Problems
from registry.intake.reading.report import Checked, conclude
from registry.intake.reading.sources import Source


def find_files(path: Path, sheets: list[Path], problems: Problems) -> list[tuple[str, Path]]:
    """Names and files. A name with a slash lies in a folder; the others are given by themselves."""
    for given in (path, *sheets):
        if not given.exists():
            raise InputError(f"{given} does not exist.")
        is_known = sources.is_archive(given.name) or sources.is_wanted(given.name, loose=True)
        if not (given == path if given.is_dir() else is_known):
            raise InputError(f"{given} is not a sheet, an audio file, or a zip or tar file.")
    found = [(file.name, file) for file in dict.fromkeys((path, *sheets)) if file.is_file()]
    given_apart = {sheet.resolve() for sheet in sheets}
    for file in sorted(path.rglob("*")):
        name = sources.safe_path(file.relative_to(path).as_posix())
        if file.is_file() and archives.wanted(name, problems) and file.resolve() not in given_apart:
            found.append((f"./{name}", file))
    budget = archives.Budget()
    for name, file in found:
        budget.spend(name.removeprefix("./"), file.stat().st_size, loose="/" not in name)
    return found


@contextmanager
def check_locally(
    path: Path, sheets: list[Path], reading: Reading, facts: dict[str, Any]
) -> Iterator[Checked]:
    """The standardised copies exist while the context lasts."""
    with tempfile.TemporaryDirectory(prefix="prosody-atlas-") as scratch:
        early = Problems()
        files = list(_sources(find_files(path, sheets, early), Path(scratch), early))
        annotations = annotate(files, lambda key: Path(key).read_bytes(), reading)
        annotations.problems.extend(early)

        def clips_of(key: str) -> list[Clip]:
            return decode(Path(key), Path(tempfile.mkdtemp(dir=scratch)), annotations.cuts[key])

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


def _sources(found: list[tuple[str, Path]], scratch: Path, problems: Problems) -> Iterator[Source]:
    for name, path in found:
        with path.open("rb") as file:
            if not sources.is_archive(name):
                sha256 = hashlib.file_digest(file, "sha256").hexdigest()
                yield Source(sources.safe_path(name), str(path.absolute()), sha256, "/" not in name)
                continue
            try:
                members = archives.list_members(file, name, archives.Budget(), problems)
            except InputError as error:
                problems.error("Archives that are refused", name, str(error))
                continue
            for member in members:
                with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as target:
                    if unpacked := archives.unpack(member, target, problems):
                        yield Source(member.path, target.name, unpacked)
