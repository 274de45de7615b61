"""Tables and folders in Django's storage, which may be a disk or an object store."""

import hashlib
import io
import uuid
from contextlib import suppress
from typing import IO

import pandas as pd
from django.core.files import File
from django.core.files.storage import default_storage

ROWS_AT_ONCE = 5000  # a table can be read in pieces of this size


def save(folder: str, content: IO[bytes], suffix: str = "") -> str:
    """Store under a generated name, so that no user's text and no second attempt can clash."""
    return default_storage.save(f"{folder}/{uuid.uuid4().hex}{suffix}", File(content))


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return file.read()


def sha256(name: str) -> str:
    with default_storage.open(name) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def save_table(folder: str, table: pd.DataFrame) -> str:
    return save(folder, io.BytesIO(table.to_parquet(row_group_size=ROWS_AT_ONCE)), ".parquet")


def read_table(name: str) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(read(name)))


def delete_folder(folder: str) -> None:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        for name in folders:
            delete_folder(f"{folder}/{name}")
        for name in files:
            default_storage.delete(f"{folder}/{name}")
        with suppress(OSError):  # a late worker may have written into it
            default_storage.delete(folder)
