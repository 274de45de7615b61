"""Feature sets beyond eGeMAPS: extracted in batches, and kept for each corpus by checksum."""

import io
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd
from django.conf import settings
from django.db.models import QuerySet

from analysis.errors import InputError
from analysis.isolation import isolated
from registry.benchmarks.apps import EXTRACT
from registry.benchmarks.models import Descriptors
from registry.catalog import storage
from registry.catalog.models import Corpus
from registry.jobs.attempts import Attempt

BATCH_CLIPS = 100
ACTIVITY = "Extracting further features"


def _identity(module: str) -> dict[str, str]:
    features = import_module(module)
    return {"feature_set": features.FEATURE_SET, "extractor": features.EXTRACTOR}


def _batches(module: str, rows: pd.DataFrame) -> QuerySet[Descriptors]:
    return Descriptors.objects.filter(corpus__slug__in=set(rows.corpus), **_identity(module))


def _stored(module: str, rows: pd.DataFrame) -> Iterator[Any]:
    """The arrays of each batch that may hold some of the rows."""
    wanted = set(rows.checksum)
    for batch in _batches(module, rows):
        if not wanted.isdisjoint(batch.checksums):
            yield np.load(io.BytesIO(storage.read(batch.file.name)), allow_pickle=False)


def extract_missing(attempt: Attempt, module: str, rows: pd.DataFrame) -> None:
    """End the stage, with a part for each batch. `rows` have `corpus`, `checksum` and `audio`."""
    parts: list[dict[str, Any]] = []
    for slug, own in rows.groupby("corpus"):
        known = {checksum for arrays in _stored(module, own) for checksum in arrays["checksums"]}
        due = own[~own.checksum.isin(known)][["checksum", "audio"]].to_numpy().tolist()
        parts += [
            {"slug": slug, "module": module, "copies": dict(due[first : first + BATCH_CLIPS])}
            for first in range(0, len(due), BATCH_CLIPS)
        ]
    with attempt.finishing():
        attempt.split(EXTRACT, parts, ACTIVITY)


def extract_batch(attempt: Attempt, slug: str, module: str, copies: dict[str, str]) -> None:
    """A clip that crashes or hangs the extractor gets no row this time, and the rest goes on."""
    features = import_module(module)
    owners, blocks = [], [np.empty((0, len(features.names())))]
    for number, (checksum, copy) in enumerate(copies.items()):
        attempt.report(number / len(copies), ACTIVITY)
        try:
            values = isolated(
                features.extract, storage.read(copy), seconds=settings.DECODER_SECONDS
            )
        except InputError:
            continue
        blocks.append(values[np.isfinite(values).all(axis=1)])
        owners += [checksum] * len(blocks[-1])
    values = np.vstack(blocks, dtype=np.float32)
    np.savez(file := io.BytesIO(), checksums=np.array(owners, str), values=values)
    with attempt.finishing():
        if owners and (corpus := Corpus.objects.held().filter(slug=slug).first()):
            name = storage.save("benchmarks/descriptors", file, ".npz")
            Descriptors.objects.create(
                corpus=corpus, checksums=sorted(set(owners)), file=name, **_identity(module)
            )


def read(module: str, rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Those of the rows that have features, and the features, one or more under each's index."""
    names = import_module(module).names()
    wanted = dict(zip(rows.checksum, rows.index, strict=True))
    index, blocks = [], [np.empty((0, len(names)), np.float32)]
    for arrays in _stored(module, rows):
        own = {c: wanted.pop(c) for c in set(arrays["checksums"]) if c in wanted}
        chosen = np.isin(arrays["checksums"], list(own))
        index += [own[checksum] for checksum in arrays["checksums"][chosen]]
        blocks.append(arrays["values"][chosen])
    features = pd.DataFrame(np.vstack(blocks), index, names).sort_index(kind="stable")
    return rows[rows.index.isin(index)], features


def note_missing(wanted: pd.DataFrame, found: pd.DataFrame) -> str:
    if len(found) == len(wanted):
        return ""
    return (
        f"It leaves out {len(wanted) - len(found):,} of {len(wanted):,} recordings, whose features "
        "could not be extracted. Its next run tries them again."
    )
