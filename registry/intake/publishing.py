"""The publication of an approved submission, as a job: extract in batches, then write."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from django.db import transaction
from django.db.models import Model

from analysis.features import egemaps
from registry.catalog import storage
from registry.catalog.models import (
    Access,
    Corpus,
    FeatureTable,
    Holding,
    Rating,
    Recording,
    Speaker,
)
from registry.catalog.profile import describe
from registry.catalog.services import publish_version
from registry.intake import mail
from registry.intake.models import (
    PUBLISHING,
    Action,
    FeatureBatch,
    Kind,
    Purpose,
    State,
    Submission,
)
from registry.intake.reading.decoding import extract
from registry.intake.reading.feature_tables import Extraction
from registry.jobs.attempts import Attempt
from registry.jobs.models import Job

BATCH_CLIPS = 50
ROWS_AT_ONCE = 2000
COPIED = (
    "file language country label emotion intensity_label intensity sentence repetition transcript"
    " split duration checksum flags"
).split()


def plan(attempt: Attempt, submission_id: int, **_: Any) -> None:
    submission = Submission.objects.get(pk=submission_id)
    batches, reused = [], ""
    if submission.kind == Kind.AUDIO:
        clips = storage.read_table(submission.tables["recordings"]).drop_duplicates("checksum")
        known = pd.concat([_table({}), *_known_features(set(clips.checksum))])
        reused = storage.save_table(f"{submission.folder}/features", known)
        due = clips[~clips.checksum.isin(known.index)][["checksum", "copy"]].to_numpy().tolist()
        batches = [
            {"submission_id": submission.pk, "copies": dict(due[first : first + BATCH_CLIPS])}
            for first in range(0, len(due), BATCH_CLIPS)
        ]
    with attempt.finishing():
        submission.lock(*PUBLISHING)
        submission.change(state=State.EXTRACTING)
        if reused:
            submission.feature_batches.create(name=reused)
        attempt.split("intake.extract", batches, "Extracting features")


def _table(by_checksum: dict[str, np.ndarray]) -> pd.DataFrame:
    index = pd.Index(list(by_checksum), dtype="str")
    return pd.DataFrame(list(by_checksum.values()), index, egemaps.names(), dtype=np.float32)


def _known_features(checksums: set[str]) -> Iterator[pd.DataFrame]:
    """What we have extracted from the same audio before. Submitted tables are never trusted so."""
    for table in FeatureTable.objects.filter(extracted_here=True, **vars(Extraction())):
        own = pd.Index(table.holding.recordings.values_list("checksum", flat=True))
        if (shared := own.isin(checksums)).any():
            rows = storage.read_table(table.file.name).set_axis(own)[shared]
            checksums -= set(rows.index)
            yield rows


def extract_batch(attempt: Attempt, submission_id: int, copies: dict[str, str]) -> None:
    features: dict[str, np.ndarray] = {}
    for checksum, copy in copies.items():
        attempt.report(len(features) / len(copies), "Extracting features")
        features[checksum] = extract(storage.read(copy))
    name = storage.save_table(f"submissions/{submission_id}/features", _table(features))
    with attempt.finishing():
        FeatureBatch.objects.create(submission_id=submission_id, name=name)


def write(attempt: Attempt, submission_id: int, refit: bool) -> None:
    submission = Submission.objects.get(pk=submission_id)
    if submission.has_data:
        _write_holding(attempt, submission)
    with attempt.finishing():
        submission.lock(State.EXTRACTING)
        _publish(submission, refit=refit)
        submission.feature_batches.all().delete()
    storage.delete_folder(f"{submission.folder}/features")


def _write_holding(attempt: Attempt, submission: Submission) -> None:
    """Nobody can see these rows until a version points at their holding."""
    rows = storage.read_table(submission.tables["recordings"])
    features = _features(submission, rows)
    profile = describe(rows, features)
    extraction, measured = (
        Extraction(**submission.report["extraction"]),
        submission.report["measured"],
    )
    with attempt.holding():
        _drop_holding(submission)
        holding = Holding.objects.create(
            has_audio=submission.kind == Kind.AUDIO,
            comparable=extraction.comparable,
            n_recordings=len(rows),
            n_speakers=measured["n_speakers"],
            seconds=measured["hours"] and measured["hours"] * 3600,
            measured=measured,
            profile=profile,
            ranges=submission.report["ranges"],
        )
        submission.change(holding=holding)
    speakers = _speakers(holding, rows, storage.read_table(submission.tables["speakers"]).extra)
    _insert(attempt, list(speakers.values()))
    recordings = [
        Recording(
            holding=holding,
            position=position,
            speaker=speakers.get(row["speaker"]),
            audio=row["copy"],
            **{name: row[name] for name in COPIED},
        )
        for position, row in enumerate(rows.replace({np.nan: None}).to_dict("records"))
    ]
    _insert(attempt, recordings)
    ratings = storage.read_table(submission.tables["ratings"]).to_dict("records")
    _insert(attempt, [Rating(recording=recordings[row.pop("position")], **row) for row in ratings])
    name = storage.save_table(f"holdings/{holding.pk}", features)
    with attempt.holding():
        holding.feature_tables.create(
            extracted_here=holding.has_audio,
            file=name,
            sha256=storage.sha256(name),
            **vars(extraction),
        )


def _features(submission: Submission, rows: pd.DataFrame) -> pd.DataFrame:
    """One row per recording. What only extraction can show is added to the flags of `rows`."""
    if submission.kind == Kind.TABLE:
        return storage.read_table(submission.tables["features"])
    batches = pd.concat(
        storage.read_table(batch.name) for batch in submission.feature_batches.all()
    )
    features = batches[~batches.index.duplicated()].loc[rows.checksum].reset_index(drop=True)
    missing = ~np.isfinite(features).all(axis=1)
    for flag, marked in {"no_features": missing, "unvoiced": egemaps.is_unvoiced(features)}.items():
        rows.loc[marked, "flags"] = (rows["flags"] + f" {flag}").str.strip()
    return features


def _speakers(holding: Holding, rows: pd.DataFrame, extras: pd.Series) -> dict[str, Speaker]:
    def shared(values: pd.Series, otherwise: Any) -> Any:
        """A speaker's attribute is what all of their recordings agree on."""
        distinct = values.dropna().unique().tolist()
        return distinct[0] if len(distinct) == 1 else otherwise

    return {
        code: Speaker(
            holding=holding,
            code=code,
            sex=own.sex.iloc[0],
            age=shared(own.age, None),
            country=shared(own.country, ""),
            language=shared(own.language, ""),
            extra=json.loads(extras.get(code, "{}")),
        )
        for code, own in rows[rows.speaker != ""].groupby("speaker")
    }


def _insert(attempt: Attempt, objects: list[Any]) -> None:
    for first in range(0, len(objects), ROWS_AT_ONCE):
        attempt.report(first / len(objects), "Writing the recordings")
        model: type[Model] = type(objects[0])
        with attempt.holding():
            model._default_manager.bulk_create(objects[first : first + ROWS_AT_ONCE])


def _drop_holding(submission: Submission) -> None:
    """What an attempt that did not finish has left."""
    if holding := Holding.objects.filter(submission=submission).first():
        folder = f"holdings/{holding.pk}"
        holding.delete()
        submission.holding = None
        transaction.on_commit(lambda: storage.delete_folder(folder))


def _publish(submission: Submission, *, refit: bool) -> None:
    corpus, _ = Corpus.objects.select_for_update().get_or_create(slug=submission.slug)
    previous, holding, reason = corpus.current, submission.holding, submission.override_reason
    if submission.purpose == Purpose.TAKEOVER:
        corpus.owner = submission.owner
    elif submission.purpose == Purpose.VERSION:
        corpus.owner = corpus.owner or submission.owner
    if holding:
        if previous:
            replaced = Holding.objects.filter(pk=previous.holding_id or 0, ceiling=Access.OPEN)
            replaced.update(ceiling=corpus.table_access)
        corpus.audio_access, corpus.table_access = submission.audio_access, submission.table_access
        corpus.agreement, corpus.simulated = submission.agreement, submission.simulated
    elif previous and previous.holding and not corpus.withdrawn_at:
        holding = previous.holding
        if previous.obstacles == submission.report["eligibility"]["obstacles"]:
            reason = reason or previous.override_reason
    # A stranger's correction, or a reviewer's import, is no confirmation by the corpus's makers.
    confirmed = corpus.owner == submission.owner and not submission.owner.is_staff
    version = publish_version(
        corpus,
        submission.report["facts"],
        holding,
        override_reason=reason,
        compiled=bool(previous and previous.compiled and not confirmed),
        announce=refit,
    )
    submission.change(state=State.PUBLISHED, version=version)
    mail.announce(submission.record(Action.PUBLISHED, None), submission)


def failed(job: Job, submission_id: int, **_: Any) -> None:
    """The checked files stay, so a reviewer can try again."""
    submission = Submission.objects.get(pk=submission_id)
    _drop_holding(submission)
    submission.change(state=State.FAILED)
    mail.announce(submission.record(Action.FAILED, None, job.error), submission)
