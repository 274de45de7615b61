"""Download open corpora from their publishers."""

import hashlib
import http.client
import urllib.error
import urllib.request
import zipfile
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from django.conf import settings
from tqdm import tqdm

from analysis.errors import InputError
from analysis.reading.archives import DAMAGE

BLOCK = 2**16
TIMEOUT_SECONDS = 60
NEMO_COMMIT = "66de9999a8f2f605eb5f64841790aa5cb0877782"


@dataclass(frozen=True)
class Download:
    slug: str
    layout: str
    licence: str
    url: str
    md5: str = ""
    commit: str = ""  # where no checksum is published: git names it in the zip's comment


DOWNLOADS = {
    "ravdess": Download(
        "ravdess",
        "ravdess",
        "CC BY-NC-SA 4.0 (Livingstone and Russo 2018)",
        "https://zenodo.org/records/1188976/files/Audio_Speech_Actors_01-24.zip",
        md5="bc696df654c87fed845eb13823edef8a",
    ),
    "emodb": Download(
        "emo-db",
        "emodb",
        "CC0 or CC BY 4.0, by distributor (Burkhardt et al. 2005)",
        "https://zenodo.org/records/7447302/files/emodb.zip",
        md5="9d21362dbc5676ef3ab4745d83ced0db",
    ),
    "nemo": Download(
        "nemo",
        "nemo",
        "CC BY-NC-SA 4.0 (Christop 2024)",
        f"https://github.com/amu-cai/nEMO/archive/{NEMO_COMMIT}.zip",
        commit=NEMO_COMMIT,
    ),
}


def fetch(download: Download, folder: Path) -> Path:
    """The verified zip. What an earlier run has received is not asked for again."""
    folder.mkdir(exist_ok=True)
    path = folder / f"{download.slug}.zip"
    if path.exists() and _is_intact(path, download):
        return path
    try:
        _receive(download.url, path)
    except (OSError, http.client.HTTPException) as error:
        raise InputError(
            f"The download of {download.url} stopped ({error}). Run the command again to go on."
        ) from error
    if not _is_intact(path, download):
        path.unlink()
        raise InputError(
            f"What came from {download.url} does not match its checksum, and was deleted."
        )
    return path


def _receive(url: str, path: Path) -> None:
    have = path.stat().st_size if path.exists() else 0
    request = urllib.request.Request(url, headers={"Range": f"bytes={have}-"} if have else {})  # noqa: S310
    try:
        reply = urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS)  # noqa: S310 (our own list)
    except urllib.error.HTTPError as error:
        if error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # there is nothing more
        raise
    have = have if reply.status == HTTPStatus.PARTIAL_CONTENT else 0
    total = reply.length and have + reply.length
    bar = tqdm(desc=path.name, total=total, initial=have, unit="B", unit_scale=True, disable=None)
    with reply, bar, path.open("ab" if have else "wb") as file:
        while block := reply.read(BLOCK):
            bar.update(file.write(block))
            if file.tell() > settings.MAX_SUBMISSION_BYTES:
                raise InputError(f"{url} is larger than the limit for a submission.")
    if reply.length:
        raise ConnectionError("the server closed the connection early")


def _is_intact(path: Path, download: Download) -> bool:
    if download.md5:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "md5").hexdigest() == download.md5
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == download.commit.encode() and not archive.testzip()
    except DAMAGE:
        return False
