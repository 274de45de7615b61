"""Receive files in chunks, so that an upload of any size can stop and go on."""

import io
from bisect import bisect_right
from collections.abc import Collection
from datetime import timedelta
from pathlib import Path
from typing import IO, Any, NotRequired, TypedDict

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Count, F, QuerySet, Sum
from django.utils import timezone

from analysis.base.errors import InputError
from analysis.base.wording import counted
from analysis.reading import sources
from analysis.reading.check.local import Found
from analysis.reading.files import archives
from analysis.reading.problems import Problems
from registry.core import storage
from registry.core.limits import reading_limits
from registry.core.models import Action
from registry.intake import mail
from registry.intake.drafting import editing, require_owner
from registry.intake.models import EDITABLE, Chunk, Kind, State, Submission, Upload
from registry.intake.signals import rows_deleted
from registry.intake.uploads import quotas


class AnnouncedFile(TypedDict):
    """A file that is about to be sent, as the API takes it."""

    path: str
    size: int
    stamp: str  # tells a changed file from one whose upload is resumed
    loose: NotRequired[bool]  # given by itself; by default, if its path has no folder


def _wanted(
    submission: Submission, files: list[AnnouncedFile], skipped: Problems
) -> dict[str, Upload]:
    """Return an unsaved upload for each of the files that would be read, by its path."""
    wanted = {}
    for file in files:
        path = sources.safe_path(file["path"])
        loose = file.get("loose", "/" not in path)
        is_packed = sources.is_archive(path) and not sources.is_junk(path)
        if is_packed or archives.wanted(path, skipped, loose=loose):
            wanted[path] = Upload(
                submission=submission,
                path=path,
                loose=loose,
                size=file["size"],
                stamp=file["stamp"],
                after_job=submission.job_id or 0,
            )
    return wanted


def namesakes(
    submission: Submission, *, by: User, files: list[AnnouncedFile]
) -> dict[str, list[str]]:
    """Say which of these files `begin` would find here already, and which it would replace."""
    require_owner(submission, by)
    wanted = _wanted(submission, files, Problems())
    found: dict[str, list[str]] = {"same": [], "different": []}
    for old in submission.uploads.filter(path__in=wanted):
        found["same" if old.is_same_file(wanted[old.path]) else "different"].append(old.path)
    return found


def begin(submission: Submission, *, by: User, files: list[AnnouncedFile]) -> list[Upload]:
    """Announce files by `path`, `size` and `stamp`.

    One that is already there goes on or stays. Another file under the same path is replaced.
    """
    skipped = Problems()
    wanted = _wanted(submission, files, skipped)
    with editing(submission, by):
        _refuse_wrong_kind(submission, list(wanted))
        present = {upload.path: upload for upload in submission.uploads.filter(path__in=wanted)}
        same = {path: old for path, old in present.items() if old.is_same_file(wanted[path])}
        _delete(submission.uploads.filter(path__in=present.keys() - same.keys()))
        new = [upload for path, upload in wanted.items() if path not in same]
        _note(submission, skipped)
        budget = archives.UnpackingBudget(
            reading_limits(),
            **submission.uploads.aggregate(files=Count("pk"), size=Sum("size", default=0)),
        )
        budget.limits.require_few_files(budget.files)
        for upload in new:
            budget.spend(
                upload.path,
                upload.size,
                loose=upload.loose,
                may_hold_audio=submission.kind == Kind.AUDIO,
            )
        quotas.require_space(by, sum(upload.size for upload in new))
        return [*same.values(), *Upload.objects.bulk_create(new)]


def _note(submission: Submission, skipped: Problems) -> None:
    """Keep an empty upload for each file that is skipped, so that the report can name it."""
    empty = {"submission": submission, "loose": False, "size": 0, "is_unpacked": True}
    notes = [
        Upload(path=problem.where, problems=[problem.as_json()], **empty) for problem in skipped
    ]
    Upload.objects.bulk_create(notes, ignore_conflicts=True)


def _refuse_wrong_kind(submission: Submission, paths: list[str]) -> None:
    if submission.kind == Kind.LISTING:
        raise InputError("A listing takes no files.")
    packed = [path for path in paths if sources.is_audio(path) or sources.is_archive(path)]
    if submission.kind == Kind.TABLE and packed:
        raise InputError(
            f"{packed[0]} is not a sheet. With a feature table, no audio leaves your hands."
        )


def receive(upload: Upload, *, by: User, offset: int, content: IO[bytes], size: int) -> None:
    """Store a chunk if it is the one that comes next; `upload.received` says which that is."""
    if offset + size > upload.size:
        raise InputError(f"{upload.path} is longer than was announced.")
    if offset != upload.received or not size:
        return
    name = storage.save(upload.folder, content)
    kept = False
    try:
        with editing(upload.submission, by):
            if Upload.objects.filter(pk=upload.pk, received=offset).update(received=offset + size):
                upload.chunks.create(offset=offset, name=name)
                kept = True
    finally:
        if not kept:
            default_storage.delete(name)
    upload.received = (
        Upload.objects.filter(pk=upload.pk).values_list("received", flat=True).first() or 0
    )


def add_from_disk(submission: Submission, found: list[Found], skipped: Problems) -> None:
    """Upload files from this machine, as `local.find_files` lists them."""
    _note(submission, skipped)
    paths = {file.name: file.path for file in found}
    if len(paths) < len(found):
        raise InputError("Two of the given files have the same name. Rename one.")
    files = [
        AnnouncedFile(path=name, size=path.stat().st_size, stamp="", loose=loose)
        for name, path, loose in found
    ]
    for first in range(0, len(files), settings.UPLOAD_BATCH_FILES):
        batch = files[first : first + settings.UPLOAD_BATCH_FILES]
        uploads = begin(submission, by=submission.submitter, files=batch)
        _receive_whole(submission, [one for one in uploads if one.size and not one.received], paths)


def _receive_whole(submission: Submission, uploads: list[Upload], paths: dict[str, Path]) -> None:
    """Store each upload as a single chunk, and record them all in one transaction."""
    chunks = []
    try:
        for upload in uploads:
            with paths[upload.path].open("rb") as content:
                name = storage.save(upload.folder, content)
            chunks.append(Chunk(upload=upload, offset=0, name=name))
        with editing(submission, submission.submitter):
            Chunk.objects.bulk_create(chunks)
            Upload.objects.filter(pk__in=[one.pk for one in uploads]).update(received=F("size"))
    except BaseException:  # a file that no row names could never be found again
        for chunk in chunks:
            default_storage.delete(chunk.name)
        raise


def remove(submission: Submission, *, by: User, tops: list[str]) -> None:
    """Remove files, or folders with all that is in them, by their top-level names."""
    names = set(tops)
    with editing(submission, by):
        inside = [
            u.pk
            for u in submission.uploads.only("path", "submission")
            if u.path.split("/")[0] in names
        ]
        for first in range(0, len(inside), settings.UPLOAD_BATCH_FILES):
            _delete(
                Upload.objects.filter(pk__in=inside[first : first + settings.UPLOAD_BATCH_FILES])
            )


def replace_folder(
    submission: Submission, *, by: User, folder: str, files: list[AnnouncedFile]
) -> list[Upload]:
    """Announce any number of files in a folder, as `begin` does, and remove its other files."""
    paths = {file["path"] for file in files}
    size = settings.UPLOAD_BATCH_FILES
    with editing(submission, by):
        present = submission.uploads.filter(path__startswith=f"{folder}/").values_list("pk", "path")
        others = [pk for pk, path in present if path not in paths]
        for first in range(0, len(others), size):
            _delete(Upload.objects.filter(pk__in=others[first : first + size]))
        batches = (files[first : first + size] for first in range(0, len(files), size))
        return [upload for batch in batches for upload in begin(submission, by=by, files=batch)]


def expire(spared: Collection[int] = ()) -> None:
    """Delete the files of abandoned submissions, but not the `spared`. Facts and timeline stay."""
    line = timezone.now() - timedelta(days=settings.ABANDONED_DAYS)
    abandoned = Submission.objects.filter(
        state__in=[*EDITABLE, State.REJECTED],
        changed_at__lt=line,
        pk__in=Upload.objects.values("submission"),
    ).exclude(pk__in=spared)
    for pk in list(abandoned.values_list("pk", flat=True)):
        with transaction.atomic():
            if submission := abandoned.select_for_update().filter(pk=pk).first():
                cause = f"Nothing had happened for {counted(settings.ABANDONED_DAYS, 'day')}."
                take_away(submission, submission.uploads.all(), cause)


def take_away(submission: Submission, uploads: QuerySet[Upload], cause: str) -> None:
    """Delete uploads of an unpublished submission with all that was read from them, and say so."""
    checked = list(submission.tables.values())
    _delete(uploads)
    submission.change(is_checked=False, has_same_rows=False, tables={}, report={}, audio_matches={})
    rows_deleted.send(Submission, instance=submission)
    transaction.on_commit(lambda: list(map(default_storage.delete, checked)))
    text = f"{cause} Its check and any analyses of it went with them. All that was typed in stays."
    mail.announce(submission.record(Action.EXPIRED, None, text), submission)


def _delete(uploads: QuerySet[Upload]) -> None:
    folders = [upload.folder for upload in uploads]
    uploads.delete()
    transaction.on_commit(lambda: list(map(storage.delete_folder, folders)))


class ChunkReader(io.RawIOBase):
    """An upload's chunks as one seekable file, with one of them open at a time."""

    def __init__(self, upload: Upload) -> None:
        chunks = list(upload.chunks.all())
        self._offsets = [c.offset for c in chunks]
        self._names = [c.name for c in chunks]
        self._size = upload.size
        self._position = 0
        self._open: dict[int, IO[bytes]] = {}

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if (position := offset + (0, self._position, self._size)[whence]) < 0:
            raise OSError("The position lies before the start of the file.")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._size:
            return 0
        index = bisect_right(self._offsets, self._position) - 1
        if index not in self._open:
            self._close_chunk()
            self._open[index] = default_storage.open(self._names[index])
        self._open[index].seek(self._position - self._offsets[index])
        data = self._open[index].read(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def _close_chunk(self) -> None:
        while self._open:
            self._open.popitem()[1].close()

    def close(self) -> None:
        self._close_chunk()
        super().close()
