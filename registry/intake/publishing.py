"""The publication of an approved submission, as a job: extract in batches, then write."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from analysis.features import egemaps, plausibility
from registry.catalog import storage
from registry.catalog.models import Access, Corpus, FeatureTable, Holding, terms_of
from registry.catalog.services import publish_version
from registry.intake import drafting, holdings, mail
from registry.intake.models import (
    PUBLISHING,
    Action,
    ConflictError,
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
        values = table.holding.recordings.values_list("checksum", "duration")
        own = pd.DataFrame(list(values), columns=["checksum", "duration"])
        if (shared := own.checksum.isin(checksums)).any():
            rows = storage.read_table(table.file.name)[shared].dropna()  # failures are tried again
            rows = rows[plausibility.row_faults(rows, own.duration[rows.index]) == ""]
            checksums -= set(own.checksum[rows.index])
            yield rows.set_axis(own.checksum[rows.index])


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
        rows = storage.read_table(submission.tables["recordings"])
        holdings.write_new(attempt, submission, rows, _features(submission, rows))
    elif submission.based_on and submission.report.get("relabelled"):
        holdings.write_relabelled(attempt, submission, submission.based_on.data)
    with attempt.finishing():
        submission.lock(State.EXTRACTING)
        _publish(submission, refit=refit)
        submission.feature_batches.all().delete()
    storage.delete_folder(f"{submission.folder}/features")


def _features(submission: Submission, rows: pd.DataFrame) -> pd.DataFrame:
    """One row per recording."""
    if submission.kind == Kind.TABLE:
        return storage.read_table(submission.tables["features"])
    batches = pd.concat(
        storage.read_table(batch.name) for batch in submission.feature_batches.all()
    )
    return batches[~batches.index.duplicated()].loc[rows.checksum].reset_index(drop=True)


def _publish(submission: Submission, *, refit: bool) -> None:
    corpus, _ = Corpus.objects.select_for_update().get_or_create(slug=submission.slug)
    if corpus.current_id != submission.based_on_id:
        raise ConflictError("Another submission was published at this address in the meantime.")
    previous, former_owner, holding = corpus.current, corpus.owner, submission.holding
    if submission.confers_ownership:
        corpus.owner = submission.owner
    if holding and previous:
        replaced = Holding.objects.filter(pk=previous.holding_id or 0, ceiling=Access.OPEN)
        replaced.update(ceiling=corpus.table_access)
    reason = submission.override_reason
    if submission.has_data:
        vars(corpus).update(terms_of(submission), simulated=submission.simulated)
    elif previous and previous.holding and not corpus.withdrawn_at:
        holding = holding or previous.holding
        if previous.fact_obstacles == submission.report["eligibility"]["obstacles"]:
            reason = reason or previous.override_reason
    # Only of someone who takes a corpus over have the reviewers verified that it is theirs.
    confirmed = submission.purpose == Purpose.TAKEOVER and not submission.submitter.is_staff
    version = publish_version(
        corpus,
        submission.report["facts"],
        holding,
        override_reason=reason,
        compiled=bool(previous and previous.compiled and not confirmed),
        announce=refit,
    )
    submission.change(state=State.PUBLISHED, version=version, corpus=corpus)
    if submission.has_data:
        drafting.follow_terms(corpus, {})
    # Its rejected first attempts hold the same voices, and close or go with it.
    attempts = submission.submitter.submissions.filter(slug=corpus.slug, state=State.REJECTED)
    attempts.update(corpus=corpus)
    mail.announce(submission.record(Action.PUBLISHED, None), submission)
    mail.tell_owner(former_owner, submission)


def failed(job: Job, submission_id: int, **_: Any) -> None:
    """The checked files stay, so a reviewer can try again."""
    submission = Submission.objects.get(pk=submission_id)
    holdings.drop_unfinished(submission)
    submission.change(state=State.FAILED)
    mail.announce(submission.record(Action.FAILED, None, job.error), submission)
